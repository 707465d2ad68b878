"""The authoritative state: the live tables, the store and the map, with a note of what the workers have yet to hear."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import Any, TypeVar

import numpy as np

from ..content.loader import pack_as_data
from ..content.schema.pack import Pack
from ..state.characters import Ledger
from ..state.features.inputs import Input
from ..state.mail.letters import Letter
from ..state.rng import mix
from ..state.rosters import after_moves
from ..state.rules.rulebook import Rulebook
from ..state.rules.tuning import SightTuning, TierTuning
from ..state.tables.hash_map import index_of
from ..state.tables.layout import Batch
from ..state.tables.live import WORLD_ID, Tables
from ..state.tables.records import Grid, Ints, as_ints
from ..state.tables.table import Change
from ..state.tables.wrapping_math import MASK
from ..storage.codec import Codec, schema_record
from ..storage.store import Store
from ..storage.stored import LIVES, Kind, Stored
from ..workers.active.snapshots.percept import FieldOfView
from ..workers.context import Context
from .mail.queue import MailQueue
from .persistence.cause_log import CauseStore
from .terrain.ground import Ground
from .world_rows import WorldRows

T = TypeVar("T")
_UNFLUSHED_RECORDS = 4096


class Authority:
    def __init__(self, book: Rulebook, pack: Pack, seed: int, store: Store) -> None:
        self.book, self.context = book, Context(book, pack, seed)
        self.runner, self.pack_data = self.context.runner, pack_as_data(pack)
        self.cast_names = {member.resident: member.name for member in pack.cast.values() if member.resident}
        self.waiting: list[Input] = []  # for the next tick: saved, but outside the hash
        self.began_with: dict[str, int] = {}
        self.hash_when_saved = 0  # columns added since then give a loaded state another
        self.tiers: TierTuning = self.context.shared[TierTuning][0]
        self.sight: SightTuning = self.context.shared[SightTuning][0]

        self.fields_of_view: dict[int, FieldOfView] = {}  # a cache
        self.scene: tuple[tuple[int, ...], Any] | None = None  # another, with what it was made from
        self.letters = Letter.array(0)  # of the last tick, for whoever is watching
        self.changes: list[Change] = []
        self.moves: list[Grid] = []
        self.tables = Tables(book, self.changes)
        self.ground = Ground(self.context, self.tables, store)
        self.active, self.background = self.tables.active, self.tables.background
        self.tables.world.insert(WORLD_ID, book.world.blank(1))
        self.world = WorldRows(self.tables)
        self.ledger: Ledger = self.world[Ledger][0]
        self.mail_queue = MailQueue(self.tables, self.ledger, self.runner)

        self.schemas = list(store.all_of(Kind.SCHEMA))
        self.frozen = Codec(Kind.FROZEN, book.background, self.schemas)
        self.parked = Codec(Kind.PARKED, book.active, self.schemas)
        self.lives = {kind: Codec(kind, book.active, self.schemas) for kind in LIVES}
        self.tombstones = Codec(Kind.TOMBSTONE, book.background)
        self.departed = index_of(as_ints([record.id for record in store.all_of(Kind.TOMBSTONE)]))
        self.causes = CauseStore(store)
        store.add({schema_record(book.background), schema_record(book.active)} - set(self.schemas))

    @property
    def store(self) -> Store:
        return self.ground.store

    @property
    def tick(self) -> int:
        return self.runner.tick

    @property
    def hash(self) -> int:
        return state_hash(
            self.context.seed, self.tick, sum(table.digest for table in self.tables.values()) + self.store.digest
        )

    def hash_from_scratch(self) -> int:
        stored = sum(record.digest for kind in Kind for record in self.store.all_of(kind))
        return state_hash(
            self.context.seed, self.tick, sum(table.digest_from_scratch() for table in self.tables.values()) + stored
        )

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

    def flush(self, then: Callable[[Iterator[Stored]], T]) -> Future[T]:
        """Write the store as of this tick in the background, and then hand its records to `then`."""
        self.causes.seal(self.store, self.tick)
        return self.store.flush(self.tick, then)

    def tidy(self) -> None:
        """Between ticks: keep the store's unwritten records, and the cause log, within bounds."""
        if self.causes.is_overgrown:
            live = [table.checkout(table.ids.copy()) for table in self.tables.values()]
            layouts = dict.fromkeys((Kind.PARKED, *LIVES), self.book.active) | {Kind.FROZEN: self.book.background}
            codecs = {int(kind): Codec(kind, layout, self.schemas) for kind, layout in layouts.items()}
            self.causes.collect(self.store, self.tick, live, codecs)
        elif self.store.unflushed > _UNFLUSHED_RECORDS:
            self.flush(lambda _: None)

    def move(self, ids: Ints, left: Any, entered: Any) -> None:
        """Keep the rosters in step. The place 0 is outside the live tiers."""
        moves = np.empty((len(ids), 3), np.int64)
        moves[:, 0], moves[:, 1], moves[:, 2] = ids, left, entered
        self.moves.append(moves)
        self.context.rosters = after_moves(self.context.rosters, moves)


def state_hash(seed: int, tick: int, digests: int) -> int:
    """`digests` is the sum of those of every table and record."""
    return (mix(mix(seed) ^ tick) + digests) & MASK
