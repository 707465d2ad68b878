"""The record store: everything that is state but not in memory.

Records are immutable, keyed (kind, id, tick written), and removing one writes a tombstone. So the store as of any
flushed tick is a query, and going back to that tick is deleting what came after. A tick only ever reads the disk:
its writes wait in memory until one background thread takes them. Each write also stamps the file with its tick,
so that a store which has lost its last writes is told from one in which nothing changed.
"""

import shutil
import sqlite3
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any, TypeVar

import xxhash

from ..state.child_processes import work_in_spare_time
from ..state.errors import BadInputError, RunError
from ..state.tables.wrapping_math import MASK
from .files import check_intact, sync_commits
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
_DAMAGE = sqlite3.Error, UnicodeDecodeError  # the second if SQLite's complaint quotes damaged text
_ADVICE = "load one of the game's saves instead"

_Writes = dict[tuple[int, int], Stored | None]


class Store:
    def __init__(self, file: Path | None = None) -> None:
        """Without a file it is temporary, and need not survive a power cut."""
        self.digest, self._closing, is_kept = 0, ExitStack(), bool(file)
        self.keep_from: int | None = None  # the earliest tick that anyone may go back to; None for none
        file = file or Path(self._closing.enter_context(tempfile.TemporaryDirectory(prefix="reachsim-"))) / "world.db"
        self._file = file
        self._writer = self._closing.enter_context(closing(sqlite3.connect(file, check_same_thread=False)))
        if is_kept:
            sync_commits(self._writer)
        else:
            self._writer.execute("PRAGMA synchronous = OFF")
        self._writer.executescript(_TABLES)
        self._reader = self._closing.enter_context(closing(sqlite3.connect(file, check_same_thread=False)))
        self._recent: _Writes = {}
        self._sealed: deque[tuple[int, _Writes]] = deque()
        self._thread = self._closing.enter_context(ThreadPoolExecutor(1, "reachsim-store", work_in_spare_time))

    @classmethod
    def reopened(cls, file: Path, tick: int) -> "Store":
        """A game's store as of `tick`. What was written later is dropped, once what is kept has been checked."""
        digest = sum(record.digest for record in read_records(file, tick)) & MASK
        store = cls(file)
        with store._writer:
            store._writer.execute("DELETE FROM records WHERE written > ?", (tick,))
            store._stamp(tick)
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
            with self._reading():
                rows = self._reader.execute(query, (kind, str(missing)))
                found |= {(kind, record.id): record for record in _checked(kind, rows)}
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
        with self._reading():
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
            self._stamp(tick)
        self.digest = sum(digest for (digest,) in self._writer.execute("SELECT digest FROM records")) & MASK

    def wait(self) -> None:
        """For every flush so far."""
        self._thread.submit(int).result()

    def close(self) -> None:
        self._closing.close()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as error:
            raise RunError(f"{self._file} is corrupt or cannot be read ({error}); {_ADVICE}") from None

    def _stamp(self, tick: int) -> None:
        """One more than the tick, since a store of the first release has 0."""
        self._writer.execute(f"PRAGMA user_version = {tick + 1}")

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
                self._stamp(written)
            self._sealed.popleft()
        return then(_records_at(self._writer, tick))


def read_records(file: Path, tick: int, *, from_copy: bool = False) -> Iterator[Stored]:
    """A game's records as of `tick`, without changing its store or getting in the way of a running game.

    Even a reader has SQLite write its side files. `from_copy` avoids that, for a game that is not running.
    """
    try:
        with ExitStack() as stack:
            database = None if from_copy else _open_in_place(file)
            database = stack.enter_context(closing(database or sqlite3.connect(stack.enter_context(_copied(file)))))
            database.execute("BEGIN")
            check_intact(database)
            if 0 < (stamp := database.execute("PRAGMA user_version").fetchone()[0]) <= tick:
                raise sqlite3.DatabaseError(f"it ends at tick {stamp - 1:,}, before {tick:,}")
            yield from _records_at(database, tick)
    except (*_DAMAGE, FileNotFoundError) as error:
        raise BadInputError(f"{file} is missing or corrupt ({error}); {_ADVICE}") from None
    except OSError as error:
        raise BadInputError(f"{file} cannot be read: {error.strerror}") from None


def read_only_uri(file: PurePath) -> str:
    """SQLite takes no host in a URI, so the server of a UNC path has to be part of the path."""
    uri = file.as_uri()
    return f"{uri if uri.startswith('file:///') else uri.replace('file://', 'file:////', 1)}?mode=ro"


def _open_in_place(file: Path) -> sqlite3.Connection | None:
    """None where SQLite cannot, as in a folder that is read-only."""
    with ExitStack() as undo, suppress(sqlite3.OperationalError):
        database = undo.enter_context(closing(sqlite3.connect(read_only_uri(file.resolve()), uri=True)))
        database.execute("PRAGMA user_version")
        undo.pop_all()
        return database
    return None


@contextmanager
def _copied(file: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="reachsim-") as folder:
        if (recent := file.with_name(f"{file.name}-wal")).exists():
            shutil.copyfile(recent, Path(folder, recent.name))
        yield shutil.copyfile(file, Path(folder, file.name))


def _row(record: Stored, tick: int) -> tuple[int | bytes, ...]:
    return record.kind, record.id, tick, record.digest, record.blob, xxhash.xxh32_intdigest(record.blob)


def _records_at(database: sqlite3.Connection, tick: int) -> Iterator[Stored]:
    for kind in Kind:
        yield from _latest(database, kind, tick)


def _latest(database: sqlite3.Connection, kind: Kind, tick: int) -> Iterator[Stored]:
    return _checked(kind, database.execute(_LATEST.format("written <= ?"), (kind, tick)))


def _checked(kind: Kind, rows: Iterable[tuple[Any, ...]]) -> Iterator[Stored]:
    for number, digest, blob, checksum, _ in rows:
        if (digest, blob, checksum) == (0, None, 0):
            continue  # a tombstone
        if not isinstance(blob, bytes) or not isinstance(digest, int) or xxhash.xxh32_intdigest(blob) != checksum:
            raise sqlite3.DatabaseError(f"the {kind.name.lower()} record {number} fails its checksum")
        yield Stored(int(kind), number, digest, blob)
