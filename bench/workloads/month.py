"""The reference workload, unpaced and with a game folder, for thirty game-days."""

import gc
from contextlib import suppress
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ...api import Map, Simulation
from ...coordinator.host import Progress
from ...server.usage import Usage
from ..timing import Figure, milliseconds, work_figures
from ..yardstick import Yardstick

DAYS, _SAMPLE_TICKS = 30, 100
DISK_BYTES, DISK_BYTES_EACH = 100_000_000, 10_000  # the bound that the manual states


class _Day(NamedTuple):
    tick_ms: float
    yardstick_ms: float
    memory_mb: float
    disk_mb: float
    work: dict[str, int]


def cost_of_a_month(seed: int, day_ticks: int, report: Progress) -> list[Figure]:
    yardstick, days = Yardstick(Map.generate(seed)), []
    with (
        TemporaryDirectory(prefix="reachsim-") as folder,
        Simulation(seed=seed, workers=2, focus=1, game=folder) as game,
    ):
        gc.freeze()
        for day in range(DAYS):
            report("A month", day, DAYS)
            days.append(_live_a_day(game, Path(folder), day_ticks, yardstick))
        people = sum(game.tiers[:3])
    third, last = days[2], days[-1]
    drift = last.tick_ms / last.yardstick_ms / (third.tick_ms / third.yardstick_ms)
    bound_mb = (DISK_BYTES + DISK_BYTES_EACH * people) / 1e6
    return [
        Figure("month_third_ms", "Mean tick on the third day", third.tick_ms, " ms"),
        *work_figures("month_third_", third.work, day_ticks),
        Figure("month_last_ms", f"On day {DAYS}", last.tick_ms, " ms"),
        *work_figures("month_last_", last.work, day_ticks),
        Figure("month_tick_growth", "Last against third, each in its day's yardsticks", drift, "×", 1.1),
        Figure("month_memory_mb", "Memory of all processes on the third day", third.memory_mb, " MB"),
        Figure("month_memory_growth", "Last against third", last.memory_mb / third.memory_mb, "×", 1.1),
        Figure("month_third_disk_mb", "The game folder on the third day", third.disk_mb, " MB"),
        Figure(
            "month_disk_mb", f"At its largest, for {people:,} people", max(day.disk_mb for day in days), " MB", bound_mb
        ),
    ]


def _live_a_day(game: Simulation, folder: Path, ticks: int, yardstick: Yardstick) -> _Day:
    usage, before, total_ms, yardstick_ms, memory, disk = Usage(), game.work, 0.0, [], [], 0
    for tick in range(ticks):
        total_ms += milliseconds(game.step)
        if tick % _SAMPLE_TICKS == 0:
            yardstick_ms.append(min(milliseconds(yardstick) for _ in range(2)))
            memory.append(sum(row["memory_bytes"] for row in usage.rows()))
            with suppress(FileNotFoundError):  # a checkpoint has just been pruned
                disk = max(disk, sum(file.stat().st_size for file in folder.rglob("*")))
    work = {name: done - before[name] for name, done in game.work.items()}
    return _Day(total_ms / ticks, median(yardstick_ms), fmean(memory) / 1e6, disk / 1e6, work)
