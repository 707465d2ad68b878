"""Every character, in every tier: the live tables, the records in the store, and the world's rows that rules see."""

from typing import Any

import numpy as np

from ..state.characters import Ledger
from ..state.rosters import after_moves
from ..state.tables.hash_map import index_of
from ..state.tables.layout import Batch
from ..state.tables.live import Tables
from ..state.tables.records import Grid, Ints, as_ints
from ..storage.codec import Codec, schema_record
from ..storage.store import Store
from ..storage.stored import LIVES, Kind
from ..workers.context import Context
from .authority_part import Part
from .tiers.census import Census
from .world_rows import WorldRows


class Characters(Part):
    def __init__(self, context: Context, tables: Tables, world: WorldRows, store: Store) -> None:
        super().__init__(context)
        book, self.store, self.world = context.book, store, world
        self.active, self.background, self.absentees = tables.active, tables.background, tables.absentees
        self.census = Census(tables.active, tables.background)
        self.ledger: Ledger = world[Ledger][0]
        self.cast_names = {member.resident: member.name for member in context.pack.cast.values() if member.resident}
        self.moves: list[Grid] = []  # between places, that the workers have yet to hear of
        self.schemas = list(store.all_of(Kind.SCHEMA))
        self.frozen = Codec(Kind.FROZEN, book.background, self.schemas)
        self.parked = Codec(Kind.PARKED, book.active, self.schemas)
        self.lives = {kind: Codec(kind, book.active, self.schemas) for kind in LIVES}
        self.tombstones = Codec(Kind.TOMBSTONE, book.background)
        self.departed = index_of(as_ints([record.id for record in store.all_of(Kind.TOMBSTONE)]))
        store.add({schema_record(book.background), schema_record(book.active)} - set(self.schemas))

    def everyone(self) -> Batch:
        """The Active characters, without their minds, until the next call."""
        return self.active.borrow(self.active.sorted_ids, minds=False)

    def find(self, who: int) -> Batch | None:
        """A copy of someone's row from any tier, or from their tombstone."""
        ids = as_ints([who if 0 < who < 1 << 63 else 0])
        for table in self.active, self.background:
            if table.holds(ids)[0]:
                return table.checkout(ids)
        for kind in Kind.FROZEN, Kind.TOMBSTONE:
            if record := self.store.get(kind, ids.tolist())[0]:
                return Batch(self.frozen.layout, ids, self.frozen.unpack([record.blob]))
        return None

    def move(self, ids: Ints, left: Any, entered: Any) -> None:
        """Keep the rosters in step. The place 0 is outside the live tiers."""
        moves = np.empty((len(ids), 3), np.int64)
        moves[:, 0], moves[:, 1], moves[:, 2] = ids, left, entered
        self.apply_moves(moves)

    def apply_moves(self, moves: Grid) -> None:
        self.moves.append(moves)
        self.context.rosters = after_moves(self.context.rosters, moves)
