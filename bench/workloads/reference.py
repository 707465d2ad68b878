"""The reference workload through two workers: 80 Active, 2,000 Background, 10,000 State-saved, one roaming focus."""

import gc
from statistics import fmean, median

from ...api import Belief, Map, Simulation
from ...coordinator.host import Progress
from ..timing import Figure, milliseconds, spread, work_figures
from ..yardstick import Yardstick

_SAMPLE_TICKS = 100


def reference_workload(seed: int, ticks: int, report: Progress) -> list[Figure]:
    yardstick = Yardstick(Map.generate(seed))
    tick_ms, yardstick_ms, active, beliefs = [], [], [], []
    with Simulation(seed=seed, workers=2, focus=1, progress=report) as simulation:
        gc.freeze()
        for tick in range(ticks):
            tick_ms.append(milliseconds(simulation.step))
            if tick % _SAMPLE_TICKS == 0:  # all through the run, because a machine's speed drifts
                yardstick_ms.append(min(milliseconds(yardstick) for _ in range(2)))
                active.append(simulation.tiers.active)
                beliefs.append(len(simulation.table(Belief)))
                report("Reference workload", tick, ticks)
        work, transitions = simulation.work, simulation.transitions
    times = spread(tick_ms)
    return [
        Figure("tick_ms", f"Mean tick over {ticks:,} ticks, two workers", times["mean"], " ms"),
        Figure("yardstick_ms", "Yardstick: 80 tcod fields of view", median(yardstick_ms), " ms"),
        Figure("tick_to_yardstick", "Tick against yardstick", times["mean"] / median(yardstick_ms), "×"),
        Figure("p99_tick_ms", "99th percentile tick", times["p99"], " ms"),
        Figure("p99_to_mean", "That against the mean", times["p99"] / times["mean"], "×", 3),
        Figure("active", "  Active NPCs, mean", fmean(active)),
        *work_figures("", work, ticks),
        Figure("tier_changes", "  Tier changes a tick", sum(transitions) / ticks),
        Figure("beliefs_held", "  Beliefs held in the live tiers, mean", fmean(beliefs)),
    ]
