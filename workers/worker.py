"""A worker: bytes in, bytes out. It holds a copy of its shard and owns nothing, so losing it loses nothing."""

import time
from typing import get_args, get_type_hints

import numpy as np

from ..content.schema.pack import pack_model
from ..state.compiling.digests import engine_version
from ..state.errors import RuleError
from ..state.features.feature import Features
from ..state.rosters import Rosters, after_moves
from ..state.rules.rulebook import Rulebook
from ..state.rules.tracing import Trace
from ..state.tables.layout import Batch
from ..state.tables.live import WORLD_ID, Tables
from ..state.tables.records import rows_in_bytes
from ..storage.codec import Codec
from ..storage.stored import Kind, Stored
from ..world.map.atlas import CHUNK_METRES
from ..world.map.passages import Gates, gates_between
from ..world.map.plans import PARTS, Region
from .context import Context
from .messages import Failure, Hello, Message, Order, Ready, Reply, Setup, Tasks, TerrainChanges, decode, encode
from .stepper import Stepper


class Worker:
    def __init__(self, book: Rulebook, spare: Features | None = None) -> None:
        """It can run any game whose rules and features are among those of `book` and `spare`."""
        spare = spare or Features()
        self._features = {**spare.modules, **book.features.modules}
        self._book, self._stock = book, {rule.digest: rule for rule in (*spare.rules, *book.rules)}
        self._shard: _Shard | None = None
        self._serial = 0

    def hello(self) -> bytes:
        return encode(Hello(engine_version(), [*self._stock, *self._features]))

    def answer(self, raw: bytes | bytearray) -> bytes | None:
        return self.answer_to(decode(raw))

    def answer_to(self, message: Message | None) -> bytes | None:
        """None for a message that is damaged or has been heard before. The coordinator's deadline sees to the rest."""
        if not isinstance(message, Setup | Order) or message.serial <= self._serial:
            return None
        self._serial = message.serial
        if isinstance(message, Setup):
            if (message.rules, message.features) != (
                [rule.digest for rule in self._book.rules],
                [*self._book.features.modules],
            ):
                features = Features({name: self._features[name] for name in message.features})
                self._book = Rulebook((self._stock[digest] for digest in message.rules), features)
            if message.traced and self._book.trace is None:
                self._book.trace = Trace()
            self._shard = _Shard(self._book.keeping(message.tables), message)
            return encode(Ready(message.serial))
        assert self._shard
        try:
            return encode(self._shard.obey(message))
        except RuleError as error:
            return encode(Failure(error.rule, error.cause))


class _Shard:
    def __init__(self, book: Rulebook, setup: Setup) -> None:
        pack = pack_model(book.features, unread=setup.pack).model_validate(setup.pack)
        self._context, self._tables = Context(book, pack, setup.seed), Tables(book)
        schemas = [Stored(*record) for record in setup.schemas]
        frozen, parked = Codec(Kind.FROZEN, book.background, schemas), Codec(Kind.PARKED, book.active, schemas)
        self._stepper, self._world = (
            Stepper(self._context, frozen, parked),
            Batch(book.world, WORLD_ID, book.world.blank(1)),
        )

    def obey(self, order: Order) -> Reply | Ready:
        began = time.perf_counter()
        self._catch_up(order)
        if order.tasks is None:
            return Ready(order.serial)
        self._context.runner.begin(order.tick)
        return self._stepper.step(order.serial, began, self._tables, self._world, order.public, Tasks(*order.tasks))

    def _catch_up(self, order: Order) -> None:
        context = self._context
        if order.rosters is not None:
            self._tables, context.rosters = Tables(context.book), Rosters(order.rosters)
        for moves in order.moves:
            context.rosters = after_moves(context.rosters, moves)
        if order.ground:
            _take_in(context, TerrainChanges(*order.ground), whole=order.rosters is not None)
        for name, edit, rows in order.changes:
            self._tables[name].repeat(edit, rows)
            if name == "world":
                self._world.words[:] = self._tables.world.words


def _take_in(context: Context, changes: TerrainChanges, *, whole: bool) -> None:
    regions = [Region(*map(rows_in_bytes, parts, PARTS)) for parts in changes.regions]
    chunks = dict.fromkeys(context.loaded_map.rows if whole else ()) | {
        corner: None if raw is None else np.frombuffer(raw, np.int16).reshape(CHUNK_METRES, CHUNK_METRES)
        for corner, raw in changes.chunks
    }
    if changes.open_doors is not None:
        context.loaded_map.swing_doors(frozenset(changes.open_doors))
    if regions or chunks or whole:
        context.reshape(regions, chunks)
    if changes.gates is not None:
        context.shared[Gates] = gates_between(changes.gates)
    for kind in context.book.lookups:
        if (arrays := changes.lookups.get(kind.__name__)) is not None:
            records = (get_args(hint)[0] for hint in get_type_hints(kind).values())
            context.shared[kind] = kind(*map(rows_in_bytes, arrays, records))
