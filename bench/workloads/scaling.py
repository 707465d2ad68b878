"""Ten times each tier, in turns with the reference workload, through two workers."""

import gc
from typing import Any

from ...api import Simulation
from ...api.simulation import REFERENCE
from ...coordinator.host import Progress
from ..timing import Figure, milliseconds, work_figures

_TARGETS = {"saved": 1.1, "background": 11, "active": 11}
_TURN_TICKS = 25


def cost_of_scale(seed: int, ticks: int, report: Progress) -> list[Figure]:
    return [figure for tier in _TARGETS for figure in _tenfold(tier, seed, ticks, report)]


def _tenfold(tier: str, seed: int, ticks: int, report: Progress) -> list[Figure]:
    more: dict[str, Any] = {tier: 10 * REFERENCE[tier]}
    with (
        Simulation(seed=seed, workers=2, focus=1) as plain,
        Simulation(seed=seed, workers=2, focus=1, progress=report, **more) as large,
    ):
        gc.freeze()
        plain_ms = large_ms = 0.0
        for done in range(0, ticks, _TURN_TICKS):
            report(f"Ten times the {tier}", done, ticks)
            turn = range(min(_TURN_TICKS, ticks - done))
            plain_ms += sum(milliseconds(plain.step) for _ in turn)
            large_ms += sum(milliseconds(large.step) for _ in turn)
        title = f"With {more[tier]:,} {tier}, against the reference tick"
        return [
            Figure(f"tenfold_{tier}", title, large_ms / plain_ms, "×", _TARGETS[tier]),
            *work_figures(f"tenfold_{tier}_", large.work, ticks),
        ]
