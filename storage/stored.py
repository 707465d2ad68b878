"""What the store holds."""

from enum import IntEnum
from typing import Any, NamedTuple

import msgpack
import xxhash
import zstandard

from ..state.rng import mix
from ..state.tables.wrapping_math import MASK


class Kind(IntEnum):
    SCHEMA = 0
    FROZEN = 1
    PARKED = 2
    PLAN = 3  # a district's
    CHUNK = 4  # as it was generated, by its corner
    OPENED = 5  # marks a district whose plan is in memory
    TOMBSTONE = 6
    CAUSES = 7  # a stretch of the cause log, which is outside the hash
    NAME = 8  # what a character who joined is called
    BACKUP = 9
    DEAD = 10  # a character as they were when they last had to be restored
    REVIVED = 11  # and as they were straight after
    HISTORY = 12  # a stretch of the history, which is outside the hash too
    PLANS = 13  # and of the plan log


LIVES = Kind.BACKUP, Kind.DEAD, Kind.REVIVED  # each is a whole Active row


class Stored(NamedTuple):
    kind: int
    id: int
    digest: int  # what it adds to the state's hash, taken when it was written
    blob: bytes


def stored(kind: Kind, number: int, content: object) -> Stored:
    """A record of plain data."""
    raw = msgpack.packb(content)
    return Stored(kind, number, xxhash.xxh3_64_intdigest(raw, mix(number) ^ kind) & MASK, zstandard.compress(raw))


def content_of(blob: bytes) -> Any:
    return msgpack.unpackb(zstandard.decompress(blob))
