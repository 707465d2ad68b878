"""The authoritative state, whole: for the tick, and for saving and reading it. Other code is handed only its parts."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import Any, TypeVar

from ..content.loader import pack_as_data
from ..content.schema.pack import Pack
from ..state.features.inputs import Input
from ..state.rng import mix
from ..state.rules.rulebook import Rulebook
from ..state.tables.live import WORLD_ID, Tables
from ..state.tables.table import ChangeLog
from ..state.tables.wrapping_math import MASK
from ..storage.codec import Codec
from ..storage.regions import plan_in
from ..storage.store import Store
from ..storage.stored import LIVES, Kind, Stored
from ..workers.context import Context
from ..world.map.place_names import PlaceNames
from ..world.map.plans import Region
from .characters import Characters
from .mail.queue import PostOffice
from .persistence.cause_log import CauseStore
from .persistence.plan_log import PlanStore
from .terrain.ground import Ground
from .views.player_memory import PlayerMemory
from .world_rows import WorldRows

T = TypeVar("T")
_UNFLUSHED_RECORDS = 4096


class Authority:
    def __init__(self, book: Rulebook, pack: Pack, seed: int, store: Store) -> None:
        self.book, self.context = book, Context(book, pack, seed)
        self.runner, self.pack_data = self.context.runner, pack_as_data(pack)
        self.waiting: list[Input] = []  # for the next tick: saved, but outside the hash
        self.began_with: dict[str, int] = {}
        self.hash_when_saved = 0  # columns added since then give a loaded state another
        self.scene: tuple[tuple[int, ...], Any] | None = None  # a cache, with what it was made from
        self.changes = ChangeLog()  # that the workers have yet to hear of
        self.tables = tables = Tables(book, self.changes)
        tables.world.insert(WORLD_ID, book.world.blank(1))
        self.world, self.causes = WorldRows(tables), CauseStore(store)
        self.plan_log, self.place_names = PlanStore(store), PlaceNames(pack, self._region)
        self.characters = Characters(self.context, tables, self.world, store)
        self.ground = Ground(self.context, tables, store)
        self.post = PostOffice(self.context, tables, self.characters.ledger)
        self.memory = PlayerMemory(self.context, tables)
        self.parts = {type(part): part for part in (self.context, self.characters, self.ground, self.post, self.memory)}

    @property
    def store(self) -> Store:
        return self.characters.store

    @store.setter
    def store(self, store: Store) -> None:
        self.characters.store = self.ground.store = store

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

    def flush(self, then: Callable[[Iterator[Stored]], T]) -> Future[T]:
        """Write the store as of this tick in the background, and then hand its records to `then`."""
        self.causes.seal(self.store, self.tick)
        self.plan_log.seal(self.store, self.runner)
        return self.store.flush(self.tick, then)

    def _region(self, number: int) -> Region | None:
        """The plan of a district where all are frozen is only in the store."""
        if number in self.context.loaded_map.regions:
            return self.context.loaded_map.regions[number]
        return plan_in(record.blob) if (record := self.store.get(Kind.PLAN, [number])[0]) else None

    def tidy(self) -> None:
        """Between ticks: keep the store's unwritten records, and the cause log, within bounds."""
        if self.causes.is_overgrown(self.characters.ledger.saved + len(self.tables.background)):
            live = [(table.layout, table.copy()) for table in self.tables.values()]
            layouts = dict.fromkeys((Kind.PARKED, *LIVES), self.book.active) | {Kind.FROZEN: self.book.background}
            codecs = {int(kind): Codec(kind, layout, self.characters.schemas) for kind, layout in layouts.items()}
            self.causes.collect(self.store, self.tick, live, codecs)
        elif self.store.unflushed > _UNFLUSHED_RECORDS:
            self.flush(lambda _: None)


def state_hash(seed: int, tick: int, digests: int) -> int:
    """`digests` is the sum of those of every table and record."""
    return (mix(mix(seed) ^ tick) + digests) & MASK
