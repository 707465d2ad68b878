"""A city: 1,000 Active, 100,000 Background, 1,000,000 State-saved and 16 foci, through its morning rush."""

import gc
import time
from collections import Counter
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from typing import Any

from ...api import Simulation
from ...api.simulation import stopwatch_of, wait_until_started
from ...client import LocalServer, Operator
from ...coordinator.host import Progress
from ..timing import Figure, highest, milliseconds, spread, work_figures

_TPS, _TURN_TICKS = 10, 50
_CHECKPOINT = 400  # ticks apart, so that one is written while the rest go by


def cost_of_a_city(seed: int, ticks: int, report: Progress) -> list[Figure]:
    with TemporaryDirectory(prefix="reachsim-") as folder:
        save, began = Path(folder) / "city.sav", time.monotonic()
        with Simulation(seed=seed, active=1000, background=100_000, saved=1_000_000, focus=16, progress=report) as city:
            made = Figure("city_genesis_s", "Making a city of 1,101,000", time.monotonic() - began, " s")
            city.save(save).result()
            shared = _on_two_workers_and_one(city, ticks, report)
        del city
        gc.unfreeze()
        return [made, *_served(save, ticks, report), *shared]


def _served(save: Path, ticks: int, report: Progress) -> list[Figure]:
    """By a real server, with its journal and checkpoints."""
    rows, seconds, memory = _serve(save, ticks, _TPS, report)
    tick_ms = [row["tick_ms"] for row in rows]
    times = spread(tick_ms)
    # Against the like ticks before it, since the same reviews fall on every tenth.
    stalls = [
        max(tick_ms[at : at + 10]) - median(tick_ms[at % 10 : at : 10])
        for at in range(_CHECKPOINT - 1, ticks, _CHECKPOINT)
    ]

    def holds(tps: int) -> bool:
        tried = rows if tps == _TPS else _serve(save, ticks, tps, report)[0]
        return 100 * fmean(row["overran"] for row in tried) < 1

    return [
        Figure("city_tps", f"Ticks a second over {ticks:,}, served with two workers", ticks / seconds, at_least=9.9),
        Figure("city_overruns", "Overruns", 100 * sum(row["overran"] for row in rows) / ticks, "%", 1),
        *(Figure(f"city_{name}_ms", f"Tick, {name}", ms, " ms") for name, ms in times.items()),
        Figure("city_checkpoint_stall_ms", "Longest stall at a checkpoint", max(stalls, default=0), " ms", 50),
        Figure("city_memory_mb", "Memory of all its processes, peak", memory / 1e6, " MB", 1700),
        Figure("city_highest_tps", "The highest rate with under 1% overruns", highest(holds, _TPS)),
        *(
            Figure(f"city_{tier}", f"  {tier.replace('_', ' ').capitalize()} at the end", count)
            for tier, count in rows[-1]["tiers"].items()
        ),
    ]


def _serve(save: Path, ticks: int, tps: int, report: Progress) -> tuple[list[dict[str, Any]], float, int]:
    """A row for each tick, the seconds that they took, and the peak of memory."""
    rows, memory = [], [0]
    with TemporaryDirectory(prefix="reachsim-") as folder:
        options = "--load", save, "--workers", 2, "--tps", tps, "--saves-dir", folder, "--log-file", Path(folder, "log")
        with (
            LocalServer(*options, "--autosave-ticks", 0, "--checkpoint-ticks", _CHECKPOINT) as server,
            Operator(server.address, server.operator_token) as operator,
        ):
            operator.subscribe("ticks")
            operator.set_speed("normal", hold=True)
            began = time.monotonic()
            for done in range(ticks):
                report(f"Serving the city at {tps} ticks a second", done, ticks)
                rows += operator.next_event()["rows"]
                if done % _TPS == 0:
                    memory.append(sum(row["memory_bytes"] for row in operator.query("processes")))
            return rows, time.monotonic() - began, max(memory)


def _on_two_workers_and_one(city: Simulation, ticks: int, report: Progress) -> list[Figure]:
    """They take turns. The ticks on which the workers change, and the next, are left out."""
    tick_ms, serial_ms, timed = Counter[int](), Counter[int](), Counter[int]()
    gc.freeze()
    for turn in range(4 * max(1, ticks // (4 * _TURN_TICKS))):
        report("The city on two workers and on one", turn * _TURN_TICKS, ticks)
        workers = (2, 1, 1, 2)[turn % 4]  # so that neither gets more of the rush
        city.set_workers(workers)
        wait_until_started(city)
        city.step(2)
        for _ in range(min(_TURN_TICKS, ticks)):
            spent = milliseconds(city.step)
            tick_ms.update({workers: spent})
            serial_ms.update({workers: spent - max(stopwatch_of(city).workers_ms)})
            timed[workers] += 1
    one, two = (tick_ms[workers] / timed[workers] for workers in (1, 2))
    return [
        Figure("city_one_worker_ms", "Unpaced tick on one worker", one, " ms"),
        Figure("city_two_workers_ms", "On two", two, " ms"),
        Figure("city_speedup", "Ticks a second, two against one", one / two, "×", at_least=1.7),
        Figure("city_serial_ms", "Of the tick on one, outside the worker", serial_ms[1] / timed[1], " ms"),
        Figure("city_serial_share", "That is the coordinator's serial share", 100 * serial_ms[1] / tick_ms[1], "%", 10),
        Figure("city_serial_share_of_two", "The same on two workers", 100 * serial_ms[2] / tick_ms[2], "%"),
        *work_figures("city_", city.work, city.tick),
    ]
