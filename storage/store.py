"""The record store: everything that is state but not in memory.

Records are immutable, keyed (kind, id, tick written), and removing one writes a tombstone. So the store as of any
flushed tick is a query, and going back to that tick is deleting what came after. A tick only ever reads the disk:
its writes wait in memory until one background thread takes them.
"""

import sqlite3
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TypeVar

import xxhash

from ..state.errors import BadInputError
from ..state.wrapping import MASK
from .stored import Kind, Stored

T = TypeVar("T")

_TABLES = """
    PRAGMA journal_mode = WAL;
    CREATE TABLE IF NOT EXISTS records (kind INT, id INT, written INT, digest INT, blob BLOB, checksum INT);
    CREATE UNIQUE INDEX IF NOT EXISTS versions ON records (kind, id, written);
"""
_LATEST = "SELECT id, digest, blob, checksum, max(written) FROM records WHERE kind = ? AND {} GROUP BY id"
_INSERT = "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?)"
_COLLECT = """
    DELETE FROM records WHERE kind = ?1 AND id = ?2
    AND written < (SELECT max(written) FROM records WHERE kind = ?1 AND id = ?2 AND written <= ?3)
"""


_Writes = dict[tuple[int, int], Stored | None]


class Store:
    def __init__(self, file: Path | None = None) -> None:
        """Without a file it is temporary, and need not survive a power cut."""
        self.digest, self._closing, sync = 0, ExitStack(), "FULL" if file else "OFF"
        self.keep_from: int | None = None  # the earliest tick that anyone may go back to; None for none
        file = file or Path(self._closing.enter_context(tempfile.TemporaryDirectory(prefix="reachsim-"))) / "world.db"
        self._writer = self._closing.enter_context(closing(sqlite3.connect(file, check_same_thread=False)))
        self._writer.executescript(f"PRAGMA synchronous = {sync}; {_TABLES}")
        self._reader = self._closing.enter_context(closing(sqlite3.connect(file, check_same_thread=False)))
        self._recent: _Writes = {}
        self._sealed: deque[tuple[int, _Writes]] = deque()
        self._thread = self._closing.enter_context(ThreadPoolExecutor(1, "reachsim-store"))

    @classmethod
    def reopened(cls, file: Path, tick: int) -> "Store":
        """A game's store as of `tick`. What was written later is dropped, once what is kept has been checked."""
        digest = sum(record.digest for record in read_records(file, tick)) & MASK
        store = cls(file)
        with store._writer:
            store._writer.execute("DELETE FROM records WHERE written > ?", (tick,))
        store.digest = digest
        return store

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
            for number, digest, blob, *_ in self._reader.execute(query, (kind, str(missing))):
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
            self._writer.executemany(_INSERT, (_row(record, tick) for record in records))
        self.digest = sum(digest for (digest,) in self._writer.execute("SELECT digest FROM records")) & MASK

    def wait(self) -> None:
        """For every flush so far."""
        self._thread.submit(int).result()

    def close(self) -> None:
        self._closing.close()

    def _layers(self) -> list[_Writes]:
        return [*(writes for _, writes in self._sealed.copy()), self._recent]

    def _in_memory(self, keys: list[tuple[int, int]]) -> _Writes:
        return {key: writes[key] for writes in self._layers() for key in keys if key in writes}

    def _write(self, tick: int, then: Callable[[Iterator[Stored]], T]) -> T:
        while self._sealed and self._sealed[0][0] <= tick:
            written, writes = self._sealed[0]
            keep_from = written if self.keep_from is None else self.keep_from
            rows = (_row(record, written) if record else (*key, written, 0, None, 0) for key, record in writes.items())
            with self._writer:
                self._writer.executemany(_INSERT, rows)
                self._writer.executemany(_COLLECT, ((*key, keep_from) for key in writes))
            self._sealed.popleft()
        return then(_records_at(self._writer, tick))


def read_records(file: Path, tick: int) -> Iterator[Stored]:
    """A game's records as of `tick`, without changing its store or getting in the way of a running game."""
    try:
        with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as database:
            database.execute("BEGIN")
            yield from _records_at(database, tick)
    except sqlite3.Error as error:
        raise BadInputError(f"{file} is missing or corrupt ({error}); load one of the game's saves instead") from None


def _row(record: Stored, tick: int) -> tuple[int | bytes, ...]:
    return record.kind, record.id, tick, record.digest, record.blob, xxhash.xxh32_intdigest(record.blob)


def _records_at(database: sqlite3.Connection, tick: int) -> Iterator[Stored]:
    for kind in Kind:
        yield from _latest(database, kind, tick)


def _latest(database: sqlite3.Connection, kind: Kind, tick: int) -> Iterator[Stored]:
    for number, digest, blob, checksum, _ in database.execute(_LATEST.format("written <= ?"), (kind, tick)):
        if blob is None:
            continue
        if not isinstance(blob, bytes) or xxhash.xxh32_intdigest(blob) != checksum:
            raise sqlite3.DatabaseError(f"the {kind.name.lower()} record {number} fails its checksum")
        yield Stored(int(kind), number, digest, blob)
