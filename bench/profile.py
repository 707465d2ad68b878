"""Where a tick goes: by phase through two workers, and by rule in one process."""

import gc
from collections import defaultdict
from pathlib import Path

from ..api import Simulation
from ..api.simulation import stopwatch_of
from ..api.view import authority_of
from ..coordinator.host import Progress
from .timing import Figure, milliseconds, work_figures

_LEAST_SHARE = 0.005  # of a tick, for a rule to get a line of its own


def timed_rules(simulation: Simulation) -> dict[str, float]:
    """The seconds that each rule takes in this process from now on, by name. It must not have stepped yet."""
    authority_of(simulation).book.seconds = seconds = defaultdict[str, float](float)
    return seconds


def profile(seed: int, ticks: int, report: Progress, pack: Path | None = None) -> list[Figure]:
    phases: dict[str, float] = defaultdict(float)
    with Simulation(seed=seed, pack=pack, workers=2, focus=1, progress=report) as simulation:
        gc.freeze()
        for tick in range(ticks):
            report("By phase", tick, ticks)
            simulation.step()
            stopwatch = stopwatch_of(simulation)
            for phase, ms in (stopwatch.phases_ms | {"slower_worker": max(stopwatch.workers_ms)}).items():
                phases[phase] += ms / ticks
        work = simulation.work
    with Simulation(seed=seed, pack=pack, focus=1) as alone, timing(authority_of(alone).book.rules) as rules:
        report("By rule", 0, 1)
        whole_ms = milliseconds(lambda: alone.step(ticks))
    largest = sorted((name for name in rules if rules[name] >= _LEAST_SHARE * whole_ms), key=lambda name: -rules[name])
    shares = {name: rules[name] for name in largest}
    shares |= {"other_rules": sum(rules.values()) - sum(shares.values()), "engine": whole_ms - sum(rules.values())}
    slower = phases.pop("slower_worker")
    return [
        Figure("profile_tick_ms", f"Mean of {ticks:,} ticks, two workers", sum(phases.values()), " ms"),
        *(Figure(f"phase_{phase}_ms", f"  Phase: {phase}", ms, " ms") for phase, ms in phases.items()),
        Figure("phase_worker_ms", "  Of dispatch, in the slower worker", slower, " ms"),
        *work_figures("profile_", work, ticks),
        Figure("profile_alone_ms", "The same ticks in one process", whole_ms / ticks, " ms"),
        *(Figure(f"rule_{name}_percent", f"  In {name}", 100 * ms / whole_ms, "%") for name, ms in shares.items()),
    ]
