"""What it costs to lose nothing, on the reference workload through two workers.

Twin simulations take turns at the same ticks, so that each cost is a difference between them within one run.
"""

import gc
import logging
import tempfile
from pathlib import Path

import psutil

from ...api import Direction, Move, RunError, Simulation
from ...coordinator.host import Progress
from ..timing import Figure, milliseconds

_TURN_TICKS = 75
_SAVES = 5


class _Twins:
    def __init__(self, plain: Simulation, kept: Simulation) -> None:
        self.plain, self.kept = plain, kept
        self._player = {plain.join(), kept.join()}.pop()
        # Checkpoints then fall early in a turn, so that the other twin does not pay for their writing.
        plain.step(_TURN_TICKS - 5)
        kept.step(_TURN_TICKS - 5)

    def tick(self, simulation: Simulation) -> None:
        simulation.submit(Move(self._player, Direction(simulation.tick // 40 % 4 * 2)))
        simulation.step()

    def catch_up(self) -> list[float]:
        """Bring the plain twin level, and return how long the same ticks took it."""
        return [self.time_tick(self.plain) for _ in range(self.kept.tick - self.plain.tick)]

    def time_tick(self, simulation: Simulation) -> float:
        return milliseconds(lambda: self.tick(simulation))


def cost_of_durability(seed: int, ticks: int, report: Progress) -> list[Figure]:
    with tempfile.TemporaryDirectory(prefix="reachsim-") as folder, Simulation(seed=seed, workers=2, focus=1) as plain:
        others = set(psutil.Process().children())
        with Simulation(seed=seed, workers=2, focus=1, game=Path(folder)) as kept:
            gc.freeze()
            twins, plain_ms, kept_ms = _Twins(plain, kept), 0.0, 0.0
            for done in range(0, ticks, _TURN_TICKS):
                report("With and without a journal", done, ticks)
                kept_ms += sum(twins.time_tick(kept) for _ in range(_TURN_TICKS))
                plain_ms += sum(twins.catch_up())
            stall_ms = max(_longest_stall(twins) for _ in range(_SAVES))
            save_mb = kept.quicksave().result().stat().st_size / 1e6
            longest_ms, lost_ms = _lose_a_worker(twins, (set(psutil.Process().children()) - others).pop())
            if plain.hash != kept.hash:
                raise RunError("the twin simulations of the benchmark have diverged")
    return [
        Figure("journal_percent", "Journal, checkpoints and autosaves add", 100 * (kept_ms / plain_ms - 1), "%", 15),
        Figure("save_stall_ms", f"Longest stall of a tick during {_SAVES} saves", stall_ms, " ms", 20),
        Figure("save_mb", "Size of a save", save_mb, " MB"),
        Figure("killed_worker_tick_ms", "Longest tick after a worker is killed", longest_ms, " ms", 1000),
        Figure("killed_worker_ms", "Time lost until its replacement has joined", lost_ms, " ms", 1000),
    ]


def _longest_stall(twins: _Twins) -> float:
    saving = []
    times = [milliseconds(lambda: saving.append(twins.kept.quicksave())) + twins.time_tick(twins.kept)]
    while not saving[0].done():
        times.append(twins.time_tick(twins.kept))
    saving[0].result()
    return max(busy - free for busy, free in zip(times, twins.catch_up(), strict=True))


def _lose_a_worker(twins: _Twins, worker: psutil.Process) -> tuple[float, float]:
    logging.getLogger("reachsim").warning("the benchmark now kills a worker")
    worker.kill()
    times = [twins.time_tick(twins.kept)]
    while twins.kept.workers < 2:
        times.append(twins.time_tick(twins.kept))
    return max(times), sum(times) - sum(twins.catch_up())
