"""What a pack costs: it and the reference workload take turns at the same ticks, each through two workers."""

import gc
from pathlib import Path

from ...api import Simulation
from ...coordinator.host import Progress
from ..timing import Figure, milliseconds

_TURN_TICKS = 50


def cost_of_pack(pack: Path, at_most: float | None, seed: int, ticks: int, report: Progress) -> list[Figure]:
    with (
        Simulation(seed=seed, workers=2, focus=1, progress=report) as reference,
        Simulation(seed=seed, workers=2, focus=1, pack=pack, progress=report) as own,
    ):
        gc.freeze()
        plain_ms = own_ms = 0.0
        for done in range(0, ticks, _TURN_TICKS):
            turn = range(min(_TURN_TICKS, ticks - done))
            plain_ms += sum(milliseconds(reference.step) for _ in turn)
            own_ms += sum(milliseconds(own.step) for _ in turn)
            report("Taking turns", done, ticks)
        sightings = own.work["sightings"] / max(1, reference.work["sightings"])
    return [
        Figure("tick_ms", f"Mean reference tick over {ticks:,} ticks", plain_ms / ticks, " ms"),
        Figure("pack_tick_ms", "Mean tick with the pack", own_ms / ticks, " ms"),
        Figure("pack_percent", "The pack adds", 100 * (own_ms / plain_ms - 1), "%", at_most),
        Figure("sightings_ratio", "Sightings with the pack, against without", sightings, "×"),
    ]
