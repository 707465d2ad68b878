"""The save file. It holds data and never code. A checkpoint is the same file without the store's records.

    "REACHSIM"  format (u16)  heading length (u32)  heading  body  XXH3-64 of all before it

The heading is MessagePack. The body is a zstd stream of MessagePack items: the pack, the live tables, the inputs
that were waiting, the players' acks, then batches of records. Numbers in the frame are big-endian, and those in tables
little-endian. Format 1 has no acks, and its heading ends at `has_records`.
"""

import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import msgpack
import xxhash
import zstandard

from ..state.errors import BadInputError
from ..state.tables.copies import TableCopy
from ..state.tables.layout import Schema
from ..state.versions import FIRST_SIMULATION_VERSION, SIMULATION_VERSION
from .stamps import check_simulation_version
from .stored import Stored

FORMAT = 2
MAX_ITEM_BYTES = 1 << 30
_MAGIC = b"REACHSIM"
_FRAME = struct.Struct(">8sHI")
_BINARY = struct.Struct(">BI")
_CHECKSUM_BYTES, _MAX_HEADING_BYTES, _PIECE_BYTES, _BATCH = 8, 1 << 16, 1 << 20, 256


class Heading(NamedTuple):
    seed: int
    tick: int
    clock: str
    hash: int
    rules: str  # their digest
    began_with: dict[str, int]
    has_records: bool
    simulation: int = SIMULATION_VERSION
    without_rules: Sequence[str] = ()  # those that were switched off; only a checkpoint says


class SavedState(NamedTuple):
    """The live state as of one tick."""

    heading: Heading
    pack: dict[str, Any]
    tables: Mapping[str, tuple[Schema, bytes | memoryview]]  # each row is an id and then its words
    waiting: list[Any]  # inputs for the next tick
    acks: Sequence[tuple[int, int]] = ()  # (character, seq); only a checkpoint has them, since no load rewinds them


class StateCopy(NamedTuple):
    """The same, of a game that goes on while it is written. It can be written once."""

    heading: Heading
    pack: dict[str, Any]
    tables: Mapping[str, tuple[Schema, TableCopy]]
    waiting: list[Any]
    acks: Sequence[tuple[int, int]] = ()


def write_save(stream: BinaryIO, state: SavedState | StateCopy, records: Iterator[Stored] | None) -> None:
    checksum, compressor = xxhash.xxh3_64(), zstandard.ZstdCompressor(level=3).compressobj()

    def write(piece: bytes) -> None:
        checksum.update(piece)
        stream.write(piece)

    heading = msgpack.packb(state.heading._replace(has_records=records is not None)._asdict())
    write(_FRAME.pack(_MAGIC, FORMAT, len(heading)) + heading)
    pack, waiting, acks = map(msgpack.packb, (state.pack, state.waiting, state.acks))
    for piece in chain([pack], _table_pieces(state), [waiting, acks]):
        write(compressor.compress(piece))
    while batch := list(islice(records or (), _BATCH)):
        write(compressor.compress(msgpack.packb(batch)))
    write(compressor.flush())
    stream.write(checksum.digest())


def _table_pieces(state: SavedState | StateCopy) -> Iterator[bytes | memoryview]:
    """What packing the tables would give, without a copy of their rows, which would hold up the tick's thread."""
    packer = msgpack.Packer()
    yield packer.pack_map_header(len(state.tables))
    for name, (schema, rows) in state.tables.items():
        size = rows.nbytes if isinstance(rows, TableCopy) else len(rows)
        yield packer.pack(name) + packer.pack_array_header(2) + packer.pack(schema) + _BINARY.pack(0xC6, size)
        yield from (piece.data for piece in rows.pieces()) if isinstance(rows, TableCopy) else [rows]


def may_be_replaced(file: Path) -> bool:
    """Whether it is, was or was going to be a save."""
    with opened(file) as stream:
        return file.suffix == ".sav" or _MAGIC.startswith(stream.read(len(_MAGIC)))


def read_heading(stream: BinaryIO, name: str) -> Heading:
    """Quick, and unchecked beyond the heading itself."""
    _, heading = _read_start(stream, name)
    check_simulation_version(name, heading.simulation)
    return heading


def read_save(stream: BinaryIO, name: str) -> tuple[SavedState, Iterator[Stored]]:
    """The whole file is checked before any of it is believed. The records are read from `stream` as they are taken."""
    (form, heading), start = _read_start(stream, name), stream.tell()
    left, checksum = stream.seek(0, 2) - _CHECKSUM_BYTES, xxhash.xxh3_64()
    stream.seek(0)
    while piece := stream.read(min(left, _PIECE_BYTES)):
        checksum.update(piece)
        left -= len(piece)
    if checksum.digest() != stream.read():
        raise BadInputError(f"{name} is truncated or corrupt: its checksum does not match")
    check_simulation_version(name, heading.simulation)
    body = _Body(stream, stream.seek(0, 2) - _CHECKSUM_BYTES - stream.seek(start))
    items = msgpack.Unpacker(zstandard.ZstdDecompressor().stream_reader(body), max_buffer_size=MAX_ITEM_BYTES)  # type: ignore[arg-type]
    with _damage_in(name):
        pack, tables, waiting = islice(items, 3)
        return SavedState(heading, pack, tables, waiting, next(items) if form > 1 else ()), _records(items, name)


@contextmanager
def opened(file: Path) -> Iterator[BinaryIO]:
    try:
        stream = file.open("rb")
    except OSError as error:
        raise BadInputError(f"{file} cannot be read: {error.strerror}") from None
    with stream:
        yield stream


def _read_start(stream: BinaryIO, name: str) -> tuple[int, Heading]:
    """The format and the heading."""
    frame = stream.read(_FRAME.size)
    if not frame or not _MAGIC.startswith(frame[: len(_MAGIC)]):
        raise BadInputError(f"{name} is {'not a reachsim save' if frame else 'empty, so it is not a save'}")
    with _damage_in(name):
        _, form, length = _FRAME.unpack(frame)
        if form > FORMAT:
            raise BadInputError(f"{name} was written by a newer reachsim: it is format {form}, and this reads {FORMAT}")
        fields = msgpack.unpackb(stream.read(min(length, _MAX_HEADING_BYTES)))
        if form == 1:
            fields = {"simulation": FIRST_SIMULATION_VERSION, "without_rules": ()} | fields
        heading = Heading(*(fields[field] for field in Heading._fields))
        if [*map(type, (heading.seed, heading.tick, heading.simulation, heading.clock))] != [int, int, int, str]:
            raise TypeError
        return form, heading


class _Body:
    """A stream that ends before the checksum."""

    def __init__(self, stream: BinaryIO, length: int) -> None:
        self._stream, self._left = stream, length

    def read(self, size: int) -> bytes:
        piece = self._stream.read(min(size, self._left))
        self._left -= len(piece)
        return piece


def _records(batches: Iterable[list[Any]], name: str) -> Iterator[Stored]:
    with _damage_in(name):
        for batch in batches:
            yield from map(Stored._make, batch)


@contextmanager
def _damage_in(name: str) -> Iterator[None]:
    try:
        yield
    except (struct.error, ValueError, TypeError, KeyError, StopIteration, msgpack.UnpackException, zstandard.ZstdError):
        raise BadInputError(f"{name} is truncated or corrupt") from None
