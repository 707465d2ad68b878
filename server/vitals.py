"""Where the server's time goes."""

import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..coordinator.stopwatch import Stopwatch
from ..gateway.link import TICK_BUCKETS_MS
from .overload import Overload
from .usage import Usage


class Vitals:
    """Totals since the server started."""

    def __init__(self, min_active: int | None) -> None:
        self.overload, self.usage = Overload(min_active), Usage()
        self.ticks = self.overruns = 0
        self.ticks_ms, self.histogram = 0.0, [0] * (len(TICK_BUCKETS_MS) + 1)
        self.phases_ms: Counter[str] = Counter()
        self.workers_ms: Counter[int] = Counter()  # by shard

    def add_tick(self, stopwatch: Stopwatch) -> None:
        self.ticks += 1
        self.phases_ms.update(stopwatch.phases_ms)
        self.workers_ms.update(dict(enumerate(stopwatch.workers_ms)))

    def add_turn(self, spent_ms: float, *, overran: bool) -> None:
        """A tick, with the snapshots and feeds that followed it."""
        self.ticks_ms, self.overruns = self.ticks_ms + spent_ms, self.overruns + overran
        self.histogram[bisect_left(TICK_BUCKETS_MS, spent_ms)] += 1

    @contextmanager
    def spending(self, phase: str) -> Iterator[None]:
        began = time.perf_counter()
        yield
        self.phases_ms.update({phase: 1000 * (time.perf_counter() - began)})


class Gauge:
    """Means for each tick since it was last read."""

    def __init__(self, vitals: Vitals) -> None:
        self._vitals = vitals
        self._note()

    def read(self) -> dict[str, Any]:
        vitals, ticks = self._vitals, self._vitals.ticks - self._ticks
        phases, workers = vitals.phases_ms - self._phases_ms, vitals.workers_ms - self._workers_ms
        self._note()
        return {
            "ticks": ticks,
            "phases_ms": {phase: round(ms / ticks, 3) for phase, ms in phases.items() if ticks},
            "workers_ms": [round(ms / ticks, 3) for ms in workers.values()],
        }

    def _note(self) -> None:
        vitals = self._vitals
        self._ticks, self._phases_ms, self._workers_ms = vitals.ticks, vitals.phases_ms.copy(), vitals.workers_ms.copy()
