"""Brings a state from an older simulation version up to today's, one version at a time.

New components and columns need no migration: they are read with their defaults. One is for rows that today's rules
would take wrongly as they are. It sees them by their stored names, never through today's declarations, so it goes on
working however those change.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice
from typing import Any, NamedTuple

import msgpack

from ..state.errors import BadInputError
from ..state.features.feature import Migration
from ..state.tables.components import stand_in
from ..state.tables.layout import Batch, Layout, Schema
from ..state.tables.records import Array, Grid, Ints, as_ints
from ..state.versions import SIMULATION_VERSION
from .codec import Codec, converted, schema_id, schema_record, table_rows
from .saves import SavedState
from .stored import LIVES, Kind, Stored
from .tables import as_stored

_CHARACTERS = Kind.FROZEN, Kind.PARKED, Kind.TOMBSTONE, *LIVES
_AT_ONCE = 512


class _Step(NamedTuple):
    """`edit` is given the rows of every table and record that has these components, without these columns."""

    columns: dict[str, list[list[Any]]]  # to add to each first, as [name, bytes, default]
    edit: Callable[[dict[str, Array]], None]

    def applies_to(self, schema: Schema) -> bool:
        saved = {name: {column for column, *_ in columns} for name, _, columns in schema}
        return all(
            name in saved and saved[name].isdisjoint(column for column, *_ in new) for name, new in self.columns.items()
        )

    def layout_after(self, schema: Schema) -> Layout:
        return Layout(stand_in(name, old + self.columns.get(name, []), rows=rows) for name, rows, old in schema)

    def apply(self, layout: Layout, ids: Ints, words: Grid) -> Batch:
        batch = Batch(layout, ids, words)
        self.edit({component.stored_name: batch[component] for component in layout.spans})
        return batch


def _mark_who_joined(rows: dict[str, Array]) -> None:
    """So that they freeze while their player is away."""
    rows["control"]["joined"] = (rows["control"]["owned"] != 0) & (rows["me"]["id"] < 500_000)


# By the version that each leads to.
MIGRATIONS = {2: _Step({"control": [["joined", 1, 0]], "me": []}, _mark_who_joined)}


def migrated(
    state: SavedState, records: Iterator[Stored], of_features: Iterable[Migration]
) -> tuple[SavedState, Iterator[Stored]]:
    versions = range(state.heading.simulation + 1, SIMULATION_VERSION + 1)
    for step in *filter(None, map(MIGRATIONS.get, versions)), *map(_step_for, of_features):
        if any(step.applies_to(schema) for schema, _ in state.tables.values()):
            tables = {name: _table(step, *table) for name, table in state.tables.items()}
            state, records = state._replace(tables=tables), _records(step, records)
    return state._replace(heading=state.heading._replace(simulation=SIMULATION_VERSION)), records


def _step_for(migration: Migration) -> _Step:
    name, columns = migration.component.stored_name, {column.name: column for column in migration.component.columns}
    if (new := columns.get(migration.column)) is None:
        raise BadInputError(
            f"a migration fills {migration.component.__name__}.{migration.column}, which is not declared"
        )
    return _Step({name: [[new.stored_name, new.dtype.itemsize, new.default]]}, lambda rows: migration.fill(rows[name]))


def _table(migration: _Step, schema: Schema, raw: bytes | memoryview) -> tuple[Schema, bytes | memoryview]:
    if not migration.applies_to(schema):
        return schema, raw
    (ids, words), layout = table_rows(schema, raw), migration.layout_after(schema)
    return as_stored(migration.apply(layout, ids, converted(words, schema, layout)))


def _records(migration: _Step, records: Iterable[Stored]) -> Iterator[Stored]:
    """Schemas come first, in a save as in a store."""
    schemas, layouts = list[Stored](), dict[int, Layout]()
    for (kind, tag), group in groupby(records, lambda one: (one.kind, one.kind in _CHARACTERS and schema_id(one.blob))):
        if kind == Kind.SCHEMA:
            schemas += group
            stored = {record.id: msgpack.unpackb(record.blob) for record in schemas}
            layouts = {
                old: migration.layout_after(schema) for old, schema in stored.items() if migration.applies_to(schema)
            }
            yield from {*schemas, *map(schema_record, layouts.values())}
        elif tag in layouts:
            codec = Codec(Kind(kind), layouts[tag], schemas)
            while some := list(islice(group, _AT_ONCE)):
                ids, words = as_ints([one.id for one in some]), codec.unpack([one.blob for one in some])
                yield from codec.pack(ids, migration.apply(codec.layout, ids, words).words)
        else:
            yield from group
