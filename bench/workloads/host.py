"""A host that drives 80 bodies, in turns with the reference workload."""

import gc
from functools import partial

import numpy as np

from ...api import Body, HandBack, RelocateAll, Simulation, Tier
from ...coordinator.host import Progress
from ...state.tables.records import Grid
from ..timing import Figure, milliseconds

BODIES, _TURN_TICKS = 80, 50


def cost_of_a_host(seed: int, ticks: int, report: Progress) -> list[Figure]:
    """The host takes over everyone, and puts each where the reference run has them. So both towns live much alike."""
    with (
        Simulation(seed=seed, workers=2, focus=1, progress=report) as reference,
        Simulation(seed=seed, workers=2, focus=1, progress=report) as hosted,
    ):
        view, plain_ms, hosted_ms, update_ms, moved = hosted.host_view(), 0.0, 0.0, 0.0, 0
        hosted.submit(RelocateAll(_bodies(hosted)))  # which compiles it
        for town in reference, hosted:
            town.step()
        gc.freeze()
        for done in range(0, ticks, _TURN_TICKS):
            report("A host", done, ticks)
            batches = []
            for _ in range(min(_TURN_TICKS, ticks - done)):
                plain_ms += milliseconds(reference.step)
                batches.append(_bodies(reference).tolist())
            for rows in batches:
                driven = hosted.table("control", Tier.ACTIVE)
                gone = sorted({*driven["id"][driven["driven"] != 0].tolist()} - {row[0] for row in rows})
                hosted_ms += milliseconds(partial(_drive, hosted, rows, gone))
                update_ms += milliseconds(view.update)
                moved += len(rows)
    return [
        Figure("host_share", "What driving them adds to the tick", 100 * (hosted_ms / plain_ms - 1), "%", 10),
        Figure("host_update_share", "What telling the host adds", 100 * update_ms / plain_ms, "%"),
        Figure("host_bodies", "Bodies driven a tick", moved / ticks),
    ]


def _drive(town: Simulation, rows: list[list[int]], gone: list[int]) -> None:
    town.submit(RelocateAll(rows), *map(HandBack, gone))
    town.step()


def _bodies(town: Simulation) -> Grid:
    bodies = town.table(Body, Tier.ACTIVE)[:BODIES]
    return np.column_stack([bodies[name].astype(np.int64) for name in ("id", "at_x", "at_y", "at_z", "facing")])
