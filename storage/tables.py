"""The live tables of a save, read into whatever the rules declare today. Everything is matched by its stored name."""

from collections.abc import Iterator, Mapping

import numpy as np

from ..state.rng import purpose
from ..state.rules.rulebook import GROWING, Rulebook
from ..state.tables.components import Component
from ..state.tables.diffs import hash_rows
from ..state.tables.layout import Batch, Layout, Schema, salts_of
from ..state.tables.live import Tables
from ..state.tables.records import Array, as_ints
from .codec import converted, copy_columns, left_out, spans_of, table_rows

StoredTables = Mapping[str, tuple[Schema, bytes | memoryview]]


def read_tables(book: Rulebook, stored: StoredTables) -> Iterator[tuple[str, Batch]]:
    """A table that the save lacks is empty."""
    tables = Tables(book)
    growing = {table.name: component for component, table in tables.growing.items()}
    for name, table in tables.items():
        if name in growing:
            yield name, _pages(growing[name], table.layout, _world_rows(stored, growing[name]))
        elif name in stored:
            ids, words = table_rows(*stored[name])
            batch = Batch(table.layout, ids, converted(words, stored[name][0], table.layout))
            if table is tables.world:
                _take_in_grown(batch, stored)
            yield name, batch
        else:
            yield name, Batch(table.layout, as_ints([]), table.layout.blank(0))


def as_stored(batch: Batch) -> tuple[Schema, bytes]:
    return batch.layout.schema(), np.column_stack((batch.ids, batch.words)).tobytes()


def stored_digest(stored: StoredTables) -> int:
    """What the tables added to the state's hash when they were saved."""
    total = 0
    for table, (schema, raw) in stored.items():
        salts = [salt for name, span in spans_of(schema).items() for salt in salts_of(name, span.stop - span.start)]
        ids, words = table_rows(schema, raw)
        total += hash_rows(ids, words, as_ints(salts), purpose(table), np.empty_like(ids))
    return total


def not_read(book: Rulebook, stored: StoredTables) -> list[str]:
    """What `read_tables` drops or narrows."""
    layouts = {name: table.layout for name, table in Tables(book).items()}
    lost: set[str] = set()
    for table, (schema, _) in stored.items():
        for name, rows, columns in schema:
            if table == "world" or table.startswith(GROWING):
                layout = layouts.get(GROWING + name, book.world)
                (component,) = (one for one in layout.spans if one.stored_name == name)
                rows = rows and (1 if component.max_rows else len(_world_rows(stored, component)))
            else:
                layout = layouts[table]
            lost.update(left_out([[name, rows, columns]], layout))
    replaced = {f"{one.component.stored_name}.{column}" for one in book.migrations for column in one.replaces}
    return sorted(lost - replaced)


def _world_rows(stored: StoredTables, component: type[Component]) -> Array:
    """From its own table, or from the world's row if it did not grow then. Those after the last in use may be cut."""
    for schema, raw in (stored[name] for name in (GROWING + component.stored_name, "world") if name in stored):
        if span := spans_of(schema).get(component.stored_name):
            ids, words = table_rows(schema, raw)
            old = span.view(words[np.argsort(ids)]).reshape(-1)
            copy_columns(component, old, rows := component.array(len(old)))
            used = np.flatnonzero(rows[component.columns[0].name])
            return rows if component.max_rows else rows[: used.max(initial=0) + 1]
    return component.array(0)


def _pages(component: type[Component], layout: Layout, rows: Array) -> Batch:
    count = max(1, -(-len(rows) // (component.owned_rows or 1)))
    batch = Batch(layout, np.arange(count) + 1, layout.blank(count))
    batch.words.reshape(-1).view(component.dtype)[: len(rows)] = rows
    return batch


def _take_in_grown(world: Batch, stored: StoredTables) -> None:
    """For a component that grew when it was saved, and no longer does."""
    for component in world.layout.spans:
        if GROWING + component.stored_name in stored:
            rows = _world_rows(stored, component)[: component.owned_rows or 1]
            world[component].reshape(-1)[: len(rows)] = rows
