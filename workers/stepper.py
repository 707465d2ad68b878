"""The three jobs of a tick, on a worker's copy of its shard or, with no workers, on the coordinator's own tables."""

import time

from ..state.causes import CauseLog
from ..state.mail.letters import Letter, Outbox
from ..state.plan_log import PlanLog
from ..state.tables.layout import Batch
from ..state.tables.live import WORLD_ID, Tables
from ..state.tables.records import Grid, as_ints, rows_in_bytes
from ..storage.codec import Codec
from .active.step import step_active
from .background.step import step_background
from .context import Context
from .hydration.residents import hydrate
from .hydration.terrain import Planner, fill
from .messages import Reply, Slice, Tasks


class Stepper:
    def __init__(self, context: Context, frozen: Codec, parked: Codec) -> None:
        self._context, self._frozen, self._parked, self._planner = context, frozen, parked, Planner(context)
        self._nobody, self._no_letters = context.book.background.blank(0), Letter.array(0)

    def step(self, serial: int, began: float, tables: Tables, world: Batch, public: Grid, tasks: Tasks) -> Reply:
        context, runner = self._context, self._context.runner
        everyone, returning = Batch(context.book.public, WORLD_ID, public), None
        if tasks.parked:
            ids, blobs = zip(*tasks.parked, strict=True)
            returning = as_ints(ids), self._parked.unpack(blobs)
        queued = rows_in_bytes(tasks.letters, Letter) if tasks.letters else self._no_letters
        active = step_active(runner, tables.active, everyone, world, returning, queued)
        background = step_background(runner, tables.background, everyone, world, queued)
        thawed, built = hydrate(runner, self._frozen, world, tasks.thaws) if tasks.thaws else (self._nobody, [])
        built += fill(context, tasks.chunks) + (self._planner.plan(Slice(*tasks.slice)) if tasks.slice else [])
        letters, causes, plans = runner.take(Outbox), runner.take(CauseLog), runner.take(PlanLog)
        trace = context.book.trace.take() if context.book.trace else []
        work, hits, busy_ms = runner.take_work(), runner.take_hits(), 1000 * (time.perf_counter() - began)
        return Reply(serial, active, background, letters, causes, plans, thawed, built, work, hits, trace, busy_ms)
