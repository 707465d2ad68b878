"""The tick, as a list."""

from functools import partial

from ..state.clock import LAST_TICK
from ..state.errors import RunError
from ..state.features.inputs import Input
from ..state.rules.declaration import Work
from ..workers.messages import Reply, Setup
from .authority import Authority
from .cluster.dispatch import Dispatcher
from .cluster.merge import is_sound, merge
from .cluster.orders import Orders
from .inputs.resolve import resolve
from .inputs.types import Refusal
from .limit_counts import LimitCounts
from .stopwatch import Stopwatch
from .tiers.review import retier
from .views.memory_updates import update_player_memory


class Coordinator:
    def __init__(self, authority: Authority, dispatcher: Dispatcher) -> None:
        self.authority, self.dispatcher, self._orders = authority, dispatcher, Orders(authority)
        self.work, self.stopwatch = [0] * len(Work.columns), Stopwatch()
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
            authority.characters.schemas,
            traced,
        )
        dispatcher.serve(setup, self._orders, partial(is_sound, authority))

    def step(self, inputs: list[Input]) -> list[Refusal]:
        """If this raises, the state is half-way through a tick and must be dropped."""
        authority, stopwatch = self.authority, self.stopwatch
        characters, ground, post = authority.characters, authority.ground, authority.post
        if authority.tick >= LAST_TICK:
            raise RunError(f"a game ends at tick {LAST_TICK:,}")
        stopwatch.start()
        authority.runner.begin(authority.tick + 1)

        refusals = resolve(authority, inputs)  # inputs, and then world rules
        stopwatch.lap("resolve")

        self._orders.prepare(retier(characters, ground, post, inputs))  # promote, demote, freeze, thaw
        stopwatch.lap("retier")

        replies = self.dispatcher.exchange(authority.tick)  # each worker steps its shard
        stopwatch.lap("dispatch")

        merge(authority, replies)  # diffs, and then mail
        update_player_memory(characters, post, authority.memory)
        self._count(replies)
        authority.tidy()
        stopwatch.lap("merge")
        return refusals

    def _count(self, replies: list[Reply]) -> None:
        runner = self.authority.runner
        self.stopwatch.workers_ms = [reply.busy_ms for reply in replies]
        self.work = [*map(sum, zip(self.work, runner.take_work(), *(reply.work for reply in replies), strict=True))]
        for hits in runner.take_hits(), *(reply.hits for reply in replies):
            self.limits.add(hits, runner.tick)
