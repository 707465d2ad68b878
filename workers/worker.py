"""A worker: bytes in, bytes out. It holds a copy of its shard and owns nothing, so losing it loses nothing."""

import time
from typing import get_args, get_type_hints

import numpy as np

from ..content.schema.pack import pack_model
from ..state.causes import CauseLog
from ..state.compiling.digests import engine_version
from ..state.errors import RuleError
from ..state.features.feature import Features
from ..state.mail.letters import Letter, Outbox
from ..state.rosters import Rosters, after_moves
from ..state.rules.rulebook import Rulebook
from ..state.rules.tracing import Trace
from ..state.tables.layout import Batch
from ..state.tables.live import WORLD_ID, Tables
from ..state.tables.records import as_ints, rows_in_bytes
from ..state.tables.table import Change
from ..storage.codec import Codec
from ..storage.stored import Kind, Stored
from ..world.map.atlas import CHUNK_METRES
from ..world.map.passages import Gates, gates_between
from ..world.map.plans import PARTS, Region
from .active.step import step_active
from .background.step import step_background
from .context import Context
from .hydration.residents import hydrate
from .hydration.terrain import Planner, fill
from .messages import Failure, Hello, Message, Order, Ready, Reply, Setup, Slice, TerrainChanges, decode, encode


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

    def answer(self, raw: bytes) -> bytes | None:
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
        self._context = Context(
            book, pack_model(book.features, unread=setup.pack).model_validate(setup.pack), setup.seed
        )
        self._tables, self._planner = Tables(book), Planner(self._context)
        schemas = [Stored(*record) for record in setup.schemas]
        self._frozen, self._parked = (
            Codec(Kind.FROZEN, book.background, schemas),
            Codec(Kind.PARKED, book.active, schemas),
        )
        self._nobody = book.background.blank(0)

    def obey(self, order: Order) -> Reply:
        context, runner, began = self._context, self._context.runner, time.perf_counter()
        self._catch_up(order)
        runner.begin(order.tick)
        everyone, world = Batch(context.book.public, WORLD_ID, order.public), self._world
        returning = None
        if order.parked:
            ids, blobs = zip(*order.parked, strict=True)
            returning = as_ints(ids), self._parked.unpack(blobs)
        queued = rows_in_bytes(order.letters, Letter)
        active = step_active(runner, self._tables.active, everyone, world, returning, queued)
        background = step_background(runner, self._tables.background, everyone, world, queued)
        thawed, built = hydrate(runner, self._frozen, world, order.thaws) if order.thaws else (self._nobody, [])
        built += fill(context, order.chunks) + (self._planner.plan(Slice(*order.slice)) if order.slice else [])
        letters, causes = runner.take(Outbox), runner.take(CauseLog)
        trace = context.book.trace.take() if context.book.trace else []
        work, hits, busy_ms = runner.take_work(), runner.take_hits(), 1000 * (time.perf_counter() - began)
        return Reply(order.serial, active, background, letters, causes, thawed, built, work, hits, trace, busy_ms)

    def _catch_up(self, order: Order) -> None:
        context = self._context
        if order.rosters is not None:
            self._tables, context.rosters = Tables(context.book), Rosters(order.rosters)
        for moves in order.moves:
            context.rosters = after_moves(context.rosters, moves)
        if order.ground:
            _take_in(context, TerrainChanges(*order.ground), whole=order.rosters is not None)
        for name, edit, rows in order.changes:
            self._tables[name].repeat(Change(name, edit, rows))
            if name == "world":
                self._world = self._tables.world.checkout(WORLD_ID)


def _take_in(context: Context, changes: TerrainChanges, *, whole: bool) -> None:
    regions = [Region(*map(rows_in_bytes, parts, PARTS)) for parts in changes.regions]
    chunks = dict.fromkeys(context.loaded_map.rows if whole else ()) | {
        corner: None if raw is None else np.frombuffer(raw, np.int16).reshape(CHUNK_METRES, CHUNK_METRES)
        for corner, raw in changes.chunks
    }
    context.reshape(regions, chunks)
    if changes.gates is not None:
        context.shared[Gates] = gates_between(changes.gates)
    for kind in context.book.lookups:
        if (arrays := changes.lookups.get(kind.__name__)) is not None:
            records = (get_args(hint)[0] for hint in get_type_hints(kind).values())
            context.shared[kind] = kind(*map(rows_in_bytes, arrays, records))
