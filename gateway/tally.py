"""Counts what goes wrong, and logs it so that no stranger can fill the log."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

QUIET_SECONDS = 60


@dataclass
class _Repeats:
    logged_at: float
    count: int = 0
    latest: str = ""


class Tally:
    """The first of a kind is logged at once. After that, each kind gets one line a minute, with a count."""

    def __init__(self, log: Callable[[str], object]) -> None:
        self.counts: Counter[str] = Counter()
        self._log, self._lock = log, threading.Lock()
        self._repeats: dict[str, _Repeats] = {}

    def note(self, kind: str, text: str) -> None:
        """Kinds are ours and few. Only `text` may depend on a client."""
        with self._lock:
            self.counts[kind] += 1
            if repeats := self._repeats.get(kind):
                repeats.count, repeats.latest = repeats.count + 1, text
                return
            self._repeats[kind] = _Repeats(time.monotonic())
        self._log(text)

    def flush(self, after_seconds: float = QUIET_SECONDS) -> None:
        """To be called about once a second, and with 0 at the end."""
        now, lines = time.monotonic(), []
        with self._lock:
            for kind, repeats in list(self._repeats.items()):
                if now - repeats.logged_at < after_seconds:
                    continue
                if repeats.count:
                    lines.append(f"{repeats.count:,} more of {kind}; the latest: {repeats.latest}")
                    self._repeats[kind] = _Repeats(now)
                else:
                    del self._repeats[kind]
        for line in lines:
            self._log(line)
