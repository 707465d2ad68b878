"""The tick, as a list."""

from functools import partial

import numpy as np

from ..state.characters import Control
from ..state.clock import LAST_TICK
from ..state.errors import RunError
from ..state.features.inputs import Input
from ..state.rules.declaration import Work
from ..workers.messages import Setup
from .authority import Authority
from .cluster.dispatch import Dispatcher
from .cluster.merge import is_sound, merge
from .cluster.orders import Jobs, Orders
from .inputs.resolve import resolve
from .inputs.types import Join, Leave, Refusal, Release, SetBudgets, Tag, Take
from .limit_counts import LimitCounts
from .stopwatch import Stopwatch
from .terrain.chunk_streaming import chunks_to_fill, load_for_foci
from .terrain.district_planning import begin_district, next_slice
from .tiers.active import returning_rows, review_active
from .tiers.anchors import find_anchors
from .tiers.background import review_background
from .views.player_memory import update_player_memory

_RETIERING = Join, Take, Release, Leave, Tag, SetBudgets


class Coordinator:
    def __init__(self, authority: Authority, dispatcher: Dispatcher) -> None:
        self.authority, self.dispatcher, self._orders = authority, dispatcher, Orders(authority)
        self.work, self.stopwatch = np.zeros(len(Work.columns), np.int64), Stopwatch()
        self.limits = LimitCounts()
        tables = {name: table.layout.schema() for name, table in authority.tables.items()}
        rules, traced = [rule.digest for rule in authority.book.rules], authority.book.trace is not None
        setup = Setup(
            0,
            rules,
            list(authority.book.features.modules),
            authority.context.seed,
            authority.pack_data,
            tables,
            authority.schemas,
            traced,
        )
        dispatcher.serve(setup, self._orders, partial(is_sound, authority))

    def step(self, inputs: list[Input]) -> list[Refusal]:
        """If this raises, the state is half-way through a tick and must be dropped."""
        authority, stopwatch = self.authority, self.stopwatch
        if authority.tick >= LAST_TICK:
            raise RunError(f"a game ends at tick {LAST_TICK:,}")
        stopwatch.start()
        authority.runner.begin(authority.tick + 1)
        refusals = resolve(authority, inputs)
        stopwatch.lap("resolve")
        self._orders.prepare(self._retier(hurried=_is_hurried(authority, inputs)))
        stopwatch.lap("retier")
        replies = self.dispatcher.exchange(authority.tick)
        stopwatch.lap("dispatch")
        stopwatch.workers_ms = [reply.busy_ms for reply in replies]
        merge(authority, replies)
        update_player_memory(authority)
        self.work += sum((reply.work for reply in replies), authority.runner.take_work())
        for hits in authority.runner.take_hits(), *(reply.hits for reply in replies):
            self.limits.add(hits, authority.tick)
        authority.tidy()
        stopwatch.lap("merge")
        return refusals

    def _retier(self, *, hurried: bool) -> Jobs:
        """The tiers and the loaded ground are reviewed every few ticks, and at once when hurried."""
        authority, ledger, tick = self.authority, self.authority.ledger, self.authority.tick
        every = authority.tiers.review_ticks
        active_due = hurried or tick % every == every // 2  # so that no tick bears both
        background_due = hurried or ledger.unsettled or tick % (2 * every) == 0
        thaws: list[tuple[int, bytes | None]] = []
        if hurried:
            load_for_foci(authority)
        if active_due or background_due:
            anchors = find_anchors(authority)
            if active_due:
                review_active(authority, anchors)
            if background_due:
                thaws, frontier_tiles = review_background(authority, anchors)
                begin_district(authority, anchors, frontier_tiles)
        streaming, planning = active_due or ledger.unfilled, ledger.planning
        chunks, job = chunks_to_fill(authority) if streaming else [], next_slice(authority) if planning else None
        if background_due or streaming or planning:
            authority.world.commit()
        return Jobs(thaws, returning_rows(authority), authority.mail_queue.take_due(), job, chunks)


def _is_hurried(authority: Authority, inputs: list[Input]) -> bool:
    """Whether what the tiers gather around has changed at a stroke."""
    return any(isinstance(item, _RETIERING) for item in inputs) or bool(
        (authority.active.column(Control)["landed"] == authority.tick).any()
    )
