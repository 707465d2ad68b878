"""What the coordinator and a worker say to each other. The worker speaks first, and then only when spoken to.

Hello →   ← Setup   Ready →   ← Order   Reply →   ← Order   Reply or Failure →

An order with no tasks only brings the shard up to date, and is answered with Ready.
A worker on another host may be sent a Dismissal at any point. Hello and Dismissal are the same in every version.
"""

import struct
from typing import Any, NamedTuple

import msgpack
import numpy as np
import xxhash

from ..state.tables.layout import Schema
from ..state.tables.records import Grid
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
    open_doors: list[int] | None


class Tasks(NamedTuple):
    """What a tick asks for besides a step of those who are due."""

    thaws: list[tuple[int, bytes | None]]  # None for a resident who has yet to be generated
    parked: list[tuple[int, bytes]]  # in order of id
    letters: bytes  # from the queue, for those whose minute step it is
    slice: Slice | None
    chunks: list[int]  # to fill


class Order(NamedTuple):
    serial: int
    tick: int
    rosters: Grid | None  # given when the shard starts afresh
    moves: list[Grid]
    ground: TerrainChanges | None
    changes: list[Change]
    public: Grid
    tasks: Tasks | None


class Reply(NamedTuple):
    serial: int
    active: tuple[Grid, int, Grid]  # a patch, the change that it makes to the table's digest, and its moves
    background: tuple[Grid, int, Grid]
    letters: bytes
    causes: bytes
    plans: bytes
    thawed: Grid
    built: list[Stored]
    work: list[int]
    hits: list[list[int]]  # of limits
    trace: list[tuple[str, int]]
    busy_ms: float


class Failure(NamedTuple):
    """A rule failed, or with no rule named, the worker could not start. Another worker would do no better."""

    rule: str
    cause: str


Message = Hello | Dismissal | Setup | Ready | Order | Reply | Failure
_TYPES = (Hello, Dismissal, Setup, Ready, Order, Reply, Failure)
_CHECKSUM_BYTES = 8
_ARRAY = struct.Struct("<QQQ")  # its first byte, rows and columns
_OPENING = struct.Struct("<BxxxI")  # a byte that MessagePack never uses, and how many words of arrays follow
_WITH_ARRAYS = 0xC1


def encode(message: Message) -> bytes:
    """A checksum and then MessagePack. Arrays come whole between the two, so that neither end copies them again."""
    arrays, size = list[Grid](), 0

    def place(array: Grid) -> Any:
        nonlocal size
        if len(array):
            arrays.append(array)
        size += array.nbytes
        return msgpack.ExtType._make((0, _ARRAY.pack(size - array.nbytes, *array.shape)))  # which checks nothing

    fields = msgpack.Packer(default=place, buf_size=1024).pack((_TYPES.index(type(message)), message))
    parts: list[Any] = [_OPENING.pack(_WITH_ARRAYS, size // 8), *arrays, fields] if arrays else [fields]
    checksum = xxhash.xxh3_64()
    for part in parts:
        checksum.update(part)
    return b"".join([checksum.digest(), *parts])


def decode(raw: bytes | bytearray) -> Message | None:
    """None for anything that `encode` did not make. Tuples within the message come back as plain lists."""
    body = memoryview(bytearray(raw) if isinstance(raw, bytes) else raw)[_CHECKSUM_BYTES:]  # kernels need to write
    if xxhash.xxh3_64_digest(body) != raw[:_CHECKSUM_BYTES]:
        return None

    def array(_: int, where: bytes) -> Grid:
        start, *shape = _ARRAY.unpack(where)
        return np.ndarray(shape, np.int64, body, _OPENING.size + start)

    try:
        start = _OPENING.size + 8 * _OPENING.unpack_from(body)[1] if body[0] == _WITH_ARRAYS else 0
        kind, fields = msgpack.unpackb(body[start:], ext_hook=array)
        message: Message = _TYPES[kind](*fields)
    except (ValueError, TypeError, IndexError, struct.error):
        return None
    return message
