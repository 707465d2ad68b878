"""A token bucket."""

import time


class Bucket:
    def __init__(self, per_second: int, burst: int) -> None:
        self._rate, self._burst, self._level, self._filled = per_second, burst, float(burst), time.monotonic()

    def take(self) -> bool:
        if enough := not self.seconds_to_wait():
            self._level -= 1
        return enough

    def seconds_to_wait(self) -> float:
        now = time.monotonic()
        self._level, self._filled = min(self._burst, self._level + (now - self._filled) * self._rate), now
        return max(0, 1 - self._level) / self._rate
