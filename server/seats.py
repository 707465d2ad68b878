"""Who may take which character back. It is kept beside a game's saves, where no load rewinds it.

All seats are held in memory, so a file that is locked or full stops nothing but the making of new ones.
"""

import hashlib
import json
import logging
import secrets
import sqlite3
import time
from collections.abc import Container, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, NamedTuple

import xxhash

from ..state.errors import BadInputError, RunError
from ..storage.files import check_intact, check_writable, sync_commits

FORMAT = 2
_LOCK_WAIT_S = 2  # when opening; a running game never waits
_TABLE = """
    CREATE TABLE seats (character INTEGER PRIMARY KEY, name TEXT, start TEXT, appearance TEXT, ack INTEGER,
    token_hash BLOB UNIQUE, is_confirmed INTEGER, played_ms INTEGER, seen_at_ms INTEGER, checksum INTEGER)
"""

log = logging.getLogger("reachsim")


class Seat(NamedTuple):
    character: int
    name: str | None = None
    start: str | None = None
    appearance: dict[str, str] | None = None
    ack: int = 0  # as a file of format 1 had it. It stands until the journal has another
    token_hash: bytes = b""
    is_confirmed: bool = False  # whether the token is known to have reached its player
    played_ms: int = 0
    seen_at_ms: int = 0  # by the wall clock


class Seats:
    def __init__(self, game: Path) -> None:
        self.file = file = game / "seats.sqlite"
        self._seats: dict[int, Seat] = {}
        self._unsaved: set[int] = set()
        self._is_failing = False
        check_writable(file)
        try:
            with ExitStack() as undo:
                self._db = undo.enter_context(closing(sqlite3.connect(file, timeout=_LOCK_WAIT_S)))
                self._read()
                undo.pop_all()
        except (sqlite3.Error, ValueError, TypeError) as error:
            if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                raise BadInputError(f"{file} is locked by another program; close that, and start again") from None
            advice = "Put a backup in its place, or delete it, which voids the players' tokens"
            raise BadInputError(f"{file} is corrupt or cannot be used: {error}. {advice}") from None

    def __len__(self) -> int:
        return len(self._seats)

    def __iter__(self) -> Iterator[int]:
        return iter(self._seats)

    def of(self, character: int) -> Seat | None:
        return self._seats.get(character)

    def for_token(self, token: str) -> Seat | None:
        wanted = _hashed(token)
        return next((seat for seat in self._seats.values() if seat.token_hash == wanted), None)

    def least_missed(self, playing: Container[int]) -> Seat | None:
        """One whose token may never have arrived, or else whoever has been away longest for the time they played."""
        now = _now_ms()
        return max(
            (seat for seat in self._seats.values() if seat.character not in playing),
            key=lambda seat: (not seat.is_confirmed, (now - seat.seen_at_ms) / (seat.played_ms + 1000)),
            default=None,
        )

    def issue(self, seat: Seat) -> str:
        """A new token, which voids any other for the character. Its hash is on the disk when this returns."""
        token = secrets.token_urlsafe(24)
        seat = seat._replace(token_hash=_hashed(token), seen_at_ms=_now_ms())
        try:
            self._write({seat.character: seat})
        except sqlite3.Error as error:
            raise RunError(f"{self.file} cannot be written: {error}") from None
        self._seats[seat.character] = seat
        return token

    def confirm(self, character: int) -> None:
        if (seat := self.of(character)) and not seat.is_confirmed:
            self._change(seat._replace(is_confirmed=True))

    def note_play(self, character: int, seconds: float) -> None:
        if seat := self.of(character):
            self._change(seat._replace(played_ms=seat.played_ms + int(1000 * seconds), seen_at_ms=_now_ms()))

    def give_up(self, character: int) -> None:
        self._seats.pop(character, None)
        self._unsaved.add(character)
        self.save()

    def save(self) -> None:
        """Write what has changed. What cannot be written waits for the next call."""
        try:
            if self._unsaved:
                self._write({})
        except sqlite3.Error as error:
            if not self._is_failing:
                log.warning("%s cannot be written for now: %s", self.file, error)
            self._is_failing = True

    def close(self) -> None:
        self._is_failing = False
        self.save()
        self._db.close()

    def _change(self, seat: Seat) -> None:
        self._seats[seat.character] = seat
        self._unsaved.add(seat.character)

    def _read(self) -> None:
        database = self._db
        if (form := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
            raise BadInputError(f"{self.file} was written by a newer reachsim")
        check_intact(database)
        database.execute("PRAGMA journal_mode = WAL")
        sync_commits(database)
        database.execute("BEGIN IMMEDIATE")
        for row in database.execute("SELECT * FROM seats").fetchall() if form else ():
            self._seats[row[0]] = _seat_in(row) if form == FORMAT else _seat_in_format_1(row)
        if form < FORMAT:
            if form:
                database.execute("DROP TABLE seats")
            database.execute(_TABLE)
            database.execute(f"PRAGMA user_version = {FORMAT}")
            self._unsaved = set(self._seats)
        self._write({})
        database.execute("PRAGMA busy_timeout = 0")

    def _write(self, new: dict[int, Seat]) -> None:
        changes = {who: self.of(who) for who in self._unsaved} | new
        rows = [_row(seat) for seat in changes.values() if seat]
        with self._db:
            self._db.executemany("DELETE FROM seats WHERE character = ?", [(who,) for who in changes])
            self._db.executemany("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
        self._unsaved, self._is_failing = set(), False


def _row(seat: Seat) -> tuple[Any, ...]:
    row = (*seat[:3], json.dumps(seat.appearance), seat.ack, seat.token_hash, int(seat.is_confirmed), *seat[7:])
    return (*row, xxhash.xxh32_intdigest(ascii(row).encode()))


def _seat_in(row: tuple[Any, ...]) -> Seat:
    seat = Seat._make((*row[:3], json.loads(row[3]), *row[4:6], bool(row[6]), *row[7:9]))
    if _row(seat) != row:
        raise ValueError(f"the seat of character {seat.character} fails its checksum")
    return seat


def _seat_in_format_1(row: tuple[Any, ...]) -> Seat:
    """It kept no times, so each input counts as a second of play."""
    character, name, start, appearance, ack, token_hash = row
    return Seat(character, name, start, json.loads(appearance), ack, token_hash, True, 1000 * ack, _now_ms())


def _hashed(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()


def _now_ms() -> int:
    return time.time_ns() // 1_000_000
