"""Rows as stored bytes. Each blob names the schema that it was written under, so it outlives changes to the rules."""

from collections.abc import Iterable, Sequence

import msgpack
import numpy as np
import xxhash
import zstandard

from ..state.errors import RunError
from ..state.rng import purpose
from ..state.tables.components import Component
from ..state.tables.diffs import hash_rows
from ..state.tables.layout import Layout, Schema, Span
from ..state.tables.records import Array, Grid, Ints
from .stored import Kind, Stored

_TAG_BYTES = 4


def schema_record(layout: Layout) -> Stored:
    """It counts for nothing in the hash, which is of what is simulated."""
    blob = msgpack.packb(layout.schema())
    return Stored(Kind.SCHEMA, xxhash.xxh32_intdigest(blob), 0, blob)


def schema_id(blob: bytes) -> int:
    """Of the schema that a character's record was written under."""
    return int.from_bytes(blob[:_TAG_BYTES])


class Codec:
    """Packs rows of one layout, and unpacks rows of any layout whose schema it has been given."""

    def __init__(self, kind: Kind, layout: Layout, schemas: Iterable[Stored] = ()) -> None:
        self._kind, self.layout = kind, layout
        self._tag = schema_record(layout).id.to_bytes(_TAG_BYTES)
        self._schemas = {record.id.to_bytes(_TAG_BYTES): msgpack.unpackb(record.blob) for record in schemas}
        self._compress = zstandard.ZstdCompressor(level=1).compress
        self._decompress = zstandard.ZstdDecompressor().decompress

    def pack(self, ids: Ints, words: Grid) -> list[Stored]:
        digests = np.empty(len(ids), np.int64)
        hash_rows(ids, words, self.layout.salts, purpose(self._kind.name), digests)
        rows = zip(ids.tolist(), digests.tolist(), map(self._compress, words), strict=True)
        return [Stored(self._kind, who, digest, self._tag + blob) for who, digest, blob in rows]

    def unpack(self, blobs: Sequence[bytes]) -> Grid:
        rows = bytearray().join(map(self._current, blobs))
        return np.frombuffer(rows, np.int64).reshape(len(blobs), self.layout.width)

    def _current(self, blob: bytes) -> bytes:
        tag, row = blob[:_TAG_BYTES], self._decompress(blob[_TAG_BYTES:])
        if tag == self._tag:
            return row
        if tag not in self._schemas:
            raise RunError("the game's store is corrupt: a record's schema is missing; load one of its saves instead")
        return converted(np.frombuffer(row, np.int64)[np.newaxis], self._schemas[tag], self.layout).tobytes()


def spans_of(schema: Schema) -> dict[str, Span]:
    """Where each component lies in rows that were written under `schema`."""
    spans, start = {}, 0
    for name, rows, columns in schema:
        spans[name] = Span(start, np.dtype([(column, f"<i{size}") for column, size, _ in columns]), rows)
        start = spans[name].stop
    return spans


def table_rows(schema: Schema, raw: bytes | memoryview) -> tuple[Ints, Grid]:
    """The ids and words of a saved table."""
    rows = np.frombuffer(raw, "<i8").reshape(-1, 1 + max(span.stop for span in spans_of(schema).values()))
    return rows[:, 0].copy(), rows[:, 1:].copy()


def converted(words: Grid, schema: Schema, layout: Layout) -> Grid:
    """Rows of `schema` in `layout`, matched by name. Components and columns that are new hold their defaults."""
    if schema == layout.schema():
        return words
    result, spans = layout.blank(len(words)), spans_of(schema)
    for component, span in layout.spans.items():
        if (stored := spans.get(component.stored_name)) is None:
            continue
        old, new = (np.atleast_2d(rows.T).T for rows in (stored.view(words), span.view(result)))
        rows = min(old.shape[1], new.shape[1])
        copy_columns(component, old[:, :rows], new[:, :rows])
    return result


def copy_columns(component: type[Component], stored: Array, rows: Array) -> None:
    for column in component.columns:
        if column.stored_name in (stored.dtype.names or ()):
            rows[column.name] = stored[column.stored_name]


def left_out(schema: Schema, layout: Layout) -> list[str]:
    """What `converted` would drop."""
    names = {name for name, _, _ in schema}
    declared = {
        component.stored_name: (span.rows or 1, {one.stored_name: one.dtype.itemsize for one in component.columns})
        for component, span in layout.spans.items()
        if component.stored_name in names
    }
    dropped = []
    for name, rows, columns in schema:
        room, sizes = declared.get(name, (rows or 1, {}))
        dropped += [f"{name}.{column}" for column, size, _ in columns if sizes.get(column, 0) < size]
        dropped += [f"{name} beyond {room} rows"] * (room < (rows or 1))
    return dropped
