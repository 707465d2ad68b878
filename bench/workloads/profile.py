"""Where a tick goes: by phase through two workers, and by rule in one process."""

import gc
from collections import defaultdict
from pathlib import Path

from ...api import Simulation
from ...api.simulation import stopwatch_of
from ...api.view import authority_of
from ...coordinator.host import Progress
from ..timing import Figure, milliseconds, work_figures

_TURN_TICKS = 100
_LEAST_PERCENT = 1  # of a tick, for a rule to get a line of its own


def timed_rules(simulation: Simulation) -> dict[str, float]:
    """The seconds that each rule takes in this process from now on, by name. It must not have stepped yet."""
    authority_of(simulation).book.seconds = seconds = defaultdict[str, float](float)
    return seconds


def profile(seed: int, ticks: int, report: Progress, pack: Path | None = None) -> list[Figure]:
    """The three take turns. Timing each rule slows the tick, so the engine's share comes from one that does not."""
    phases: dict[str, float] = defaultdict(float)
    shared_ms = alone_ms = timed_ms = 0.0
    with (
        Simulation(seed=seed, pack=pack, workers=2, focus=1, progress=report) as shared,
        Simulation(seed=seed, pack=pack, focus=1) as alone,
        Simulation(seed=seed, pack=pack, focus=1) as timed,
    ):
        runner, rules = authority_of(alone).runner, timed_rules(timed)
        before = runner.rule_seconds
        gc.freeze()
        for done in range(0, ticks, _TURN_TICKS):
            report("Taking turns", done, ticks)
            turn = range(min(_TURN_TICKS, ticks - done))
            for _ in turn:
                shared_ms += milliseconds(shared.step)
                stopwatch = stopwatch_of(shared)
                for phase, ms in (stopwatch.phases_ms | {"slower_worker": max(stopwatch.workers_ms)}).items():
                    phases[phase] += ms / ticks
            timed_ms += sum(milliseconds(timed.step) for _ in turn)
            alone_ms += sum(milliseconds(alone.step) for _ in turn)
        work, rules_percent = shared.work, 100_000 * (runner.rule_seconds - before) / alone_ms
    shares = {name: 100_000 * rules[name] / timed_ms for name in sorted(rules, key=lambda name: -rules[name])}
    slower, is_reference = phases.pop("slower_worker"), pack is None
    return [
        Figure("profile_tick_ms", f"Mean of {ticks:,} ticks, two workers", shared_ms / ticks, " ms"),
        *(Figure(f"phase_{phase}_ms", f"  Phase: {phase}", ms, " ms") for phase, ms in phases.items()),
        Figure("phase_worker_ms", "  Of dispatch, in the slower worker", slower, " ms"),
        *work_figures("profile_", work, ticks),
        Figure("profile_alone_ms", "The same ticks in one process", alone_ms / ticks, " ms"),
        Figure(
            "two_to_none",
            "Ticks a second, two workers against none",
            alone_ms / shared_ms,
            "×",
            at_least=1.15 if is_reference else None,
        ),
        Figure("rule_engine_percent", "In the engine", 100 - rules_percent, "%", 45 if is_reference else None),
        *(
            Figure(f"rule_{name}_percent", f"  In {name}", share, "%")
            for name, share in shares.items()
            if share >= _LEAST_PERCENT
        ),
        Figure(
            "rule_other_rules_percent",
            "  In other rules",
            sum(share for share in shares.values() if share < _LEAST_PERCENT),
            "%",
        ),
    ]
