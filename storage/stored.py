"""What the store holds."""

from enum import IntEnum
from typing import NamedTuple


class Kind(IntEnum):
    SCHEMA = 0
    FROZEN = 1
    PARKED = 2
    PLAN = 3  # a region's places
    PATCH = 4  # some of its tiles
    BUILT = 5  # marks a region that has all of its tiles
    TOMBSTONE = 6
    CAUSES = 7  # a stretch of the cause log, which is outside the hash


class Stored(NamedTuple):
    kind: int
    id: int
    digest: int  # what it adds to the state's hash, taken when it was written
    blob: bytes
