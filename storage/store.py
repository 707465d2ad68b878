"""The record store: everything that is state but not in memory.

Records are immutable, keyed (kind, id, tick written), and removing one writes a tombstone. So the store as of any
flushed tick is a query, and going back to that tick is deleting what came after. A tick only ever reads the disk:
its writes wait in memory until one background thread takes them.
"""

import sqlite3
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from ..state.wrapping import MASK
from .stored import Kind, Stored

T = TypeVar("T")

_TABLES = """
    PRAGMA journal_mode = WAL;
    CREATE TABLE IF NOT EXISTS records (kind INTEGER, id INTEGER, written INTEGER, digest INTEGER, blob BLOB);
    CREATE UNIQUE INDEX IF NOT EXISTS versions ON records (kind, id, written);
"""
_LATEST = "SELECT id, digest, blob, max(written) FROM records WHERE kind = ? AND {} GROUP BY id"
_COLLECT = """
    DELETE FROM records WHERE kind = ?1 AND id = ?2
    AND written < (SELECT max(written) FROM records WHERE kind = ?1 AND id = ?2 AND written <= ?3)
"""


_Writes = dict[tuple[int, int], Stored | None]


class Store:
    def __init__(self, file: Path, *, durable: bool) -> None:
        self.file, self.digest = file, 0
        self.keep_from: int | None = None  # the earliest tick that anyone may go back to; None for none
        self._writer = sqlite3.connect(file, check_same_thread=False)
        self._writer.executescript(f"PRAGMA synchronous = {'FULL' if durable else 'OFF'}; {_TABLES}")
        self._reader = sqlite3.connect(file, check_same_thread=False)
        self._recent: _Writes = {}
        self._sealed: deque[tuple[int, _Writes]] = deque()
        self._thread = ThreadPoolExecutor(1, "reachsim-store")

    @property
    def unflushed(self) -> int:
        return len(self._recent)

    def add(self, records: Iterable[Stored]) -> None:
        """Add records that the store does not hold."""
        for record in records:
            self._recent[record.kind, record.id] = record
            self.digest = (self.digest + record.digest) & MASK

    def get(self, kind: Kind, ids: list[int]) -> list[Stored | None]:
        found = self._in_memory([(kind, number) for number in ids])
        if missing := [number for number in ids if (kind, number) not in found]:
            query = _LATEST.format("id IN (SELECT value FROM json_each(?))")
            for number, digest, blob, _ in self._reader.execute(query, (kind, str(missing))):
                found[kind, number] = None if blob is None else Stored(kind, number, digest, blob)
        return [found.get((kind, number)) for number in ids]

    def take(self, kind: Kind, ids: list[int]) -> list[Stored | None]:
        """Like `get`, and what is found is removed."""
        records = self.get(kind, ids)
        for record in filter(None, records):
            self._recent[kind, record.id] = None
            self.digest = (self.digest - record.digest) & MASK
        return records

    def all_of(self, kind: Kind) -> Iterator[Stored]:
        """Every record of one kind, in order of id."""
        waiting = {key: record for writes in self._layers() for key, record in writes.items() if key[0] == kind}
        found = {(int(kind), record.id): record for record in _latest(self._reader, kind, 1 << 62)} | waiting
        return (record for key in sorted(found) if (record := found[key]))

    def flush(self, tick: int, then: Callable[[Iterator[Stored]], T]) -> Future[T]:
        """Write everything so far as of `tick`, in the background, and then hand that tick's records to `then`.

        If the disk refuses, the writes stay in memory and go with the next flush.
        """
        self._sealed.append((tick, self._recent))
        self._recent = {}
        return self._thread.submit(self._write, tick, then)

    def load(self, records: Iterable[Stored], tick: int) -> None:
        """Fill an empty store."""
        with self._writer:
            rows = ((kind, number, tick, digest, blob) for kind, number, digest, blob in records)
            self._writer.executemany("INSERT INTO records VALUES (?, ?, ?, ?, ?)", rows)
        self.rewind(tick)

    def rewind(self, tick: int) -> None:
        """Drop whatever was written after `tick`. For a store that has just been opened."""
        with self._writer:
            self._writer.execute("DELETE FROM records WHERE written > ?", (tick,))
        self.digest = sum(record.digest for record in records_at(self._writer, tick)) & MASK

    def close(self) -> None:
        self._thread.shutdown()
        self._reader.close()
        self._writer.close()

    def _layers(self) -> list[_Writes]:
        return [*(writes for _, writes in self._sealed.copy()), self._recent]

    def _in_memory(self, keys: list[tuple[int, int]]) -> _Writes:
        return {key: writes[key] for writes in self._layers() for key in keys if key in writes}

    def _write(self, tick: int, then: Callable[[Iterator[Stored]], T]) -> T:
        while self._sealed and self._sealed[0][0] <= tick:
            written, writes = self._sealed[0]
            keep_from = written if self.keep_from is None else self.keep_from
            rows = ((*key, written, *(record[2:] if record else (0, None))) for key, record in writes.items())
            with self._writer:
                self._writer.executemany("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?)", rows)
                self._writer.executemany(_COLLECT, ((*key, keep_from) for key in writes))
            self._sealed.popleft()
        return then(records_at(self._writer, tick))


def records_at(database: sqlite3.Connection, tick: int) -> Iterator[Stored]:
    for kind in Kind:
        yield from _latest(database, kind, tick)


def _latest(database: sqlite3.Connection, kind: Kind, tick: int) -> Iterator[Stored]:
    for number, digest, blob, _ in database.execute(_LATEST.format("written <= ?"), (kind, tick)):
        if blob is not None:
            yield Stored(int(kind), number, digest, blob)
