"""Who may take which character back. It is kept beside a game's saves, where no load rewinds it."""

import hashlib
import json
import secrets
import sqlite3
from pathlib import Path
from typing import NamedTuple

from ..state.errors import BadInputError

FORMAT = 1


class Seat(NamedTuple):
    character: int
    name: str | None = None
    start: str | None = None
    appearance: dict[str, str] | None = None
    ack: int = 0


class Seats:
    def __init__(self, game: Path) -> None:
        file = game / "seats.sqlite"
        try:
            self._db = sqlite3.connect(file)
            if self._db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                raise BadInputError(f"{file} was written by a newer reachsim")
            self._db.executescript(
                f"""PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA user_version = {FORMAT};
                CREATE TABLE IF NOT EXISTS seats
                (character INTEGER PRIMARY KEY, name TEXT, start TEXT, appearance TEXT, ack INTEGER,
                token_hash BLOB UNIQUE)"""
            )
        except sqlite3.Error as error:
            raise BadInputError(f"{file} cannot be used: {error}. Deleting it voids the players' tokens") from None

    def __len__(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM seats").fetchone()[0])

    def of(self, character: int) -> Seat | None:
        return self._find("character", character)

    def for_token(self, token: str) -> Seat | None:
        return self._find("token_hash", _hashed(token))

    def issue(self, seat: Seat) -> str:
        """A new token, which voids any other for the character. Only its hash is kept."""
        token, row = secrets.token_urlsafe(24), (*seat[:3], json.dumps(seat.appearance), seat.ack)
        with self._db:
            self._db.execute("REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?)", (*row, _hashed(token)))
        return token

    def acknowledge(self, acks: dict[int, int]) -> None:
        with self._db:
            self._db.executemany("UPDATE seats SET ack = ? WHERE character = ?", [(n, who) for who, n in acks.items()])

    def give_up(self, character: int) -> None:
        with self._db:
            self._db.execute("DELETE FROM seats WHERE character = ?", (character,))

    def close(self) -> None:
        self._db.close()

    def _find(self, column: str, value: int | bytes) -> Seat | None:
        row = self._db.execute(f"SELECT * FROM seats WHERE {column} = ?", (value,)).fetchone()
        return Seat(row[0], row[1], row[2], json.loads(row[3]), row[4]) if row else None


def _hashed(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()
