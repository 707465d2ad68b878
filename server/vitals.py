"""Where the server's time goes."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..coordinator.stopwatch import Stopwatch


class Vitals:
    """Totals since the server started."""

    def __init__(self) -> None:
        self.ticks = 0
        self.phases_ms: Counter[str] = Counter()
        self.workers_ms: Counter[int] = Counter()  # by shard

    def add_tick(self, stopwatch: Stopwatch) -> None:
        self.ticks += 1
        self.phases_ms.update(stopwatch.phases_ms)
        self.workers_ms.update(dict(enumerate(stopwatch.workers_ms)))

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
