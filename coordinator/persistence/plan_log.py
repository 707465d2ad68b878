"""Keeps the plan log in stretches in the store, and drops the oldest."""

from collections import deque

import numpy as np
import zstandard

from ...state.clock import MINUTES_PER_DAY
from ...state.limits import Limit, Policy
from ...state.plan_log import PlanEntry
from ...state.rules.runner import Runner
from ...state.tables.records import Array
from ...storage.store import Store
from ...storage.stored import Kind, Stored

KEPT_DAYS = 8
PLAN_LOG = Limit("plan_log", Policy.KEEP_BEST, "the log of people's days keeps the last 8 days, or 16 MB of them")
_MOST_BYTES, _STRETCH_BYTES = 1 << 24, 1 << 16


class PlanStore:
    def __init__(self, store: Store) -> None:
        self._unsealed = bytearray()
        self._stretches = deque(sorted((one.id, len(one.blob)) for one in store.all_of(Kind.PLANS)))
        self._bytes = sum(size for _, size in self._stretches)

    def add(self, entries: bytes, store: Store, runner: Runner) -> None:
        self._unsealed += entries
        if len(self._unsealed) > _STRETCH_BYTES:
            self.seal(store, runner)

    def seal(self, store: Store, runner: Runner) -> None:
        """Move what has been added into the store, under this tick. Comes before any flush."""
        if not self._unsealed:
            return
        number = max(runner.tick, self._stretches[-1][0] + 1 if self._stretches else 0)  # a new game seals several
        store.add([Stored(Kind.PLANS, number, 0, blob := zstandard.compress(self._unsealed, 1))])
        self._stretches.append((number, len(blob)))
        self._unsealed, self._bytes = bytearray(), self._bytes + len(blob)
        oldest = runner.tick - KEPT_DAYS * MINUTES_PER_DAY * runner.ticks_per_minute
        while self._stretches and (self._bytes > _MOST_BYTES or self._stretches[0][0] < oldest):
            tick, size = self._stretches.popleft()
            runner.count_hit(PLAN_LOG, tick >= oldest)
            store.take(Kind.PLANS, [tick])
            self._bytes -= size

    def entries(self, store: Store, since: int = 0) -> Array:
        """At least those from a tick on, in order of person and time."""
        stretches = sorted(one for one in store.all_of(Kind.PLANS) if one.id >= since)
        raw = b"".join([*(zstandard.decompress(one.blob) for one in stretches), self._unsealed])
        entries = np.frombuffer(raw, PlanEntry.dtype)
        return entries[np.lexsort((entries["tick"], entries["who"]))]
