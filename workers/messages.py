"""What the coordinator and a worker say to each other. The worker speaks first, and then only when spoken to.

Hello →   ← Setup   Ready →   ← Order   Reply →   ← Order   Reply or Failure →

A worker on another host may be sent a Dismissal at any point. Hello and Dismissal are the same in every version.
"""

from typing import Any, NamedTuple

import msgpack
import numpy as np
import xxhash

from ..state.tables.layout import Schema
from ..state.tables.records import Grid, Ints
from ..state.tables.table import Change
from ..storage.stored import Stored


class Hello(NamedTuple):
    version: str
    rules: list[str]  # the digests of those that the worker has, and the names of its features


class Dismissal(NamedTuple):
    reason: str
    final: bool  # or else it may come back


class Setup(NamedTuple):
    serial: int
    rules: list[str]  # the digests of those to run, in order
    features: list[str]
    seed: int
    pack: dict[str, Any]
    tables: dict[str, Schema]
    schemas: list[Stored]  # of stored records
    traced: bool


class Ready(NamedTuple):
    serial: int


class Slice(NamedTuple):
    """One part of planning a district."""

    region: int
    number: int


class TerrainChanges(NamedTuple):
    """How the ground has changed. Whatever is None has not."""

    regions: list[list[bytes]]  # the arrays of each that is new or has other places
    chunks: list[tuple[int, bytes | None]]  # None for one that is unloaded
    gates: Grid | None
    lookups: dict[str, list[bytes]]  # the arrays of each that has been published


class Order(NamedTuple):
    serial: int
    tick: int
    rosters: Grid | None  # given when the shard starts afresh, and then `changes` insert all of it
    moves: list[Grid]
    ground: TerrainChanges | None
    changes: list[Change]
    public: Grid
    thaws: list[tuple[int, bytes | None]]  # None for a resident who has yet to be generated
    parked: list[tuple[int, bytes]]
    letters: bytes  # from the queue, for those whose minute step it is
    slice: Slice | None
    chunks: list[int]  # to fill


class Reply(NamedTuple):
    serial: int
    active: tuple[Grid, int]  # a patch, and the change that it makes to the table's digest
    background: tuple[Grid, int]
    letters: bytes
    causes: bytes
    thawed: Grid
    built: list[Stored]
    work: Ints
    hits: Grid  # of limits
    trace: list[tuple[str, int]]
    busy_ms: float


class Failure(NamedTuple):
    """A rule failed, or with no rule named, the worker could not start. Another worker would do no better."""

    rule: str
    cause: str


Message = Hello | Dismissal | Setup | Ready | Order | Reply | Failure
_TYPES = (Hello, Dismissal, Setup, Ready, Order, Reply, Failure)
_CHECKSUM_BYTES = 8


def encode(message: Message) -> bytes:
    body: bytes = msgpack.packb((_TYPES.index(type(message)), message), default=_pack_array)
    return xxhash.xxh3_64_digest(body) + body


def decode(raw: bytes) -> Message | None:
    """None for anything that `encode` did not make. Tuples within the message come back as plain lists."""
    body = memoryview(raw)[_CHECKSUM_BYTES:]
    if xxhash.xxh3_64_digest(body) != raw[:_CHECKSUM_BYTES]:
        return None
    try:
        kind, fields = msgpack.unpackb(body, ext_hook=_unpack_array)
        message: Message = _TYPES[kind](*fields)
    except (ValueError, TypeError, IndexError):
        return None
    return message


def _pack_array(array: Grid) -> Any:
    return msgpack.ExtType(array.ndim, array.shape[-1].to_bytes(8) + array.tobytes())


def _unpack_array(axes: int, raw: bytes) -> Grid:
    words = np.frombuffer(raw, np.int64, offset=8).copy()  # kernels need it aligned and writable
    return words if axes == 1 else words.reshape(-1, int.from_bytes(raw[:8]))
