"""Whether the work of a tick follows what changes, or the population. It counts, and times nothing.

The large town has ten times the people, in minutes that are ten times as long. So as many are due on each tick.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from ...api import Simulation
from ...api.simulation import host_of
from ...coordinator.host import Progress
from ..timing import Figure

_MOST_GROWTH = {
    "words_changed": None,
    "words_compared": 1.25,
    "bytes_sent": 1.25,
    "rows_scanned": 5,  # reviews look at the edge of a tier, which does grow, though by under half as much
}


def growth_of_work(seed: int, ticks: int, report: Progress) -> list[Figure]:
    report("Counting work", 0, 1)
    small, large = _counts(seed, ticks, 1), _counts(seed, ticks, 10)
    titles = {name: f"{name.replace('_', ' ')} a tick, from {small[name]:,.0f}".capitalize() for name in small}
    return [
        Figure(f"{name}_growth", titles[name], large[name] / small[name], "×", most)
        for name, most in _MOST_GROWTH.items()
    ]


def _counts(seed: int, ticks: int, times: int) -> dict[str, float]:
    """In this process, where the tables can be asked, and then through a worker."""
    with TemporaryDirectory(prefix="reachsim-") as pack:
        Path(pack, "pack.yaml").write_text(f"extends: default\ntime: {{ticks_per_minute: {10 * times}}}\n")
        with Simulation(seed=seed, pack=pack, active=40, background=2000 * times, saved=500 * times) as town:
            town.step(town.ticks_per_minute)  # everyone's first step writes much that no later one does
            before = _totals(town)
            town.step(ticks)
            counts = {name: total - before[name] for name, total in _totals(town).items()}
            town.set_workers(1)
            (dispatcher := host_of(town).dispatcher).wait_for_all()
            handed_over = dispatcher.bytes_sent
            town.step(ticks)
            counts["bytes_sent"] = dispatcher.bytes_sent - handed_over
    return {name: count / ticks for name, count in counts.items()}


def _totals(town: Simulation) -> dict[str, int]:
    authority = host_of(town).authority
    return {
        "words_changed": sum(table.words_changed for table in authority.tables.values()),
        "words_compared": sum(table.words_compared for table in authority.tables.values()),
        "rows_scanned": authority.characters.census.rows_scanned,
    }
