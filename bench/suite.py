"""Every benchmark, by name. Each is given a seed, the ticks of a game-day or fewer, and somewhere to report."""

from collections.abc import Callable

from ..coordinator.host import Progress
from .timing import Figure
from .workloads.brawl import cost_of_a_brawl
from .workloads.city import cost_of_a_city
from .workloads.counted_work import growth_of_work
from .workloads.crowd import cost_of_a_crowd, largest_crowd
from .workloads.durability import cost_of_durability
from .workloads.host import cost_of_a_host
from .workloads.inspector import cost_of_inspecting
from .workloads.journey import cost_of_a_journey
from .workloads.machines import against_mesa
from .workloads.memory import memory_of_a_run
from .workloads.minds import cost_of_knowledge
from .workloads.month import cost_of_a_month
from .workloads.network import cost_of_playing
from .workloads.profile import profile
from .workloads.reference import reference_workload
from .workloads.scaling import cost_of_scale
from .workloads.start import cost_of_starting
from .workloads.thaw import cost_of_thawing

HOUR = 600  # a game begins at a quarter to eight, so its first is the morning rush

Benchmark = Callable[[int, int, Progress], list[Figure]]


def _for(most_ticks: int, benchmark: Benchmark) -> Benchmark:
    return lambda seed, ticks, report: benchmark(seed, min(ticks, most_ticks), report)


SUITE: dict[str, Benchmark] = {
    "reference": reference_workload,
    "profile": _for(5 * HOUR, profile),
    "memory": memory_of_a_run,
    "mesa": _for(HOUR, against_mesa),
    "thaw": lambda seed, ticks, report: cost_of_thawing(seed, report),
    "scale": _for(HOUR, cost_of_scale),
    "work": _for(HOUR // 3, growth_of_work),
    "city": _for(HOUR, cost_of_a_city),
    "crowd": _for(HOUR, cost_of_a_crowd),
    "bots": _for(HOUR // 2, largest_crowd),
    "journey": lambda seed, ticks, report: cost_of_a_journey(seed, min(ticks // 720, 20), report),
    "brawl": _for(HOUR, cost_of_a_brawl),
    "host": _for(5 * HOUR, cost_of_a_host),
    "durability": _for(10 * HOUR, cost_of_durability),
    "knowledge": _for(5 * HOUR, cost_of_knowledge),
    "play": lambda seed, ticks, report: cost_of_playing(seed, min(max(ticks, 100), 2 * HOUR), report),
    "inspector": lambda seed, ticks, report: cost_of_inspecting(seed, min(ticks, 8 * HOUR), min(ticks, HOUR), report),
    "start": lambda seed, ticks, report: cost_of_starting(seed, report),
    "month": cost_of_a_month,
}
