"""Where a tick's time went. It is for people to read, and nothing that is simulated depends on it."""

import time


class Stopwatch:
    def __init__(self) -> None:
        self.phases_ms: dict[str, float] = {}
        self.workers_ms: list[float] = []  # how long each shard's worker was busy
        self._last = 0.0

    def start(self) -> None:
        self.phases_ms, self._last = {}, time.perf_counter()

    def lap(self, phase: str) -> None:
        began, self._last = self._last, time.perf_counter()
        self.phases_ms[phase] = 1000 * (self._last - began)
