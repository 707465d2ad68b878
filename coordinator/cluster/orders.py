"""A tick's orders. Each worker is told of the changes to its own shard, and given its share of the hydration tasks."""

import time

import numpy as np

from ...state.compiling.kernels import compiled
from ...state.mail.letters import Letter
from ...state.tables.records import Grid, Ints, take_rows
from ...state.tables.table import NO_PATCH, Change, Edit
from ...workers.messages import Order, Reply, Tasks
from ...workers.stepper import Stepper
from ..authority import Authority
from .balance import BUCKETS, NOBODY, Balance, bucket_of

_HANDED_OVER_WORDS = 1 << 20  # on one tick, unless a worker has gone


class Orders:
    def __init__(self, authority: Authority) -> None:
        self._authority, characters = authority, authority.characters
        self._public_words = authority.book.active.mask(authority.book.public.spans).nonzero()[0]
        self._stepper = Stepper(authority.context, characters.frozen, characters.parked)
        self._tasks: Tasks | None = None
        self._public = NO_PATCH

    @property
    def buckets_at_once(self) -> int:
        """As many as can change hands without holding a tick up."""
        tables = self._authority.tables
        return max(1, _HANDED_OVER_WORDS * BUCKETS // max(1, tables.active.words.size + tables.background.words.size))

    def prepare(self, tasks: Tasks | None) -> None:
        """With None, the orders only bring the shards up to date."""
        active = self._authority.characters.active
        self._tasks, self._public = tasks, active.words_of(active.sorted_ids, self._public_words)

    def order(self, serial: int, shard: int, balance: Balance, *, fresh: bool) -> Order:
        """With `fresh`, the worker drops all that it holds."""
        authority = self._authority
        authority.changes.is_kept = True
        return Order(
            serial,
            authority.tick,
            authority.context.rosters.pairs if fresh else None,
            [] if fresh else authority.characters.moves,
            authority.ground.changes_for_workers(whole=fresh),
            self._changes(shard, balance, fresh),
            self._public,
            self._tasks and _tasks_of_shard(self._tasks, shard, balance),
        )

    def sent(self) -> None:
        self._authority.changes.clear()
        self._authority.characters.moves.clear()
        self._authority.ground.told()

    def carry_out(self) -> Reply:
        """On the tables themselves, while there is no worker. So the reply has nothing to patch."""
        authority, began = self._authority, time.perf_counter()
        assert self._tasks
        authority.changes.is_kept = False
        self.sent()
        reply = self._stepper.step(0, began, authority.tables, authority.world, self._public, self._tasks)
        return Reply(0, (NO_PATCH, 0, reply.active[2]), (NO_PATCH, 0, reply.background[2]), *reply[3:])

    def _changes(self, shard: int, balance: Balance, fresh: bool) -> list[Change]:
        changes, world = list(self._authority.changes), self._authority.tables.world
        if fresh:
            changes = [Change(world.name, Edit.INSERT, np.column_stack((world.ids, world.words)))]
        elif balance.shards > 1 or balance.told is not balance.owners:
            changes = [part for change in changes if len((part := _share(change, shard, balance.told)).rows)]
        if balance.told is not balance.owners:
            changes += self._handover(shard, balance.told, balance.owners)
        return changes

    def _handover(self, shard: int, before: Ints, after: Ints) -> list[Change]:
        changes, moved = [], before != after
        for table in self._authority.characters.active, self._authority.characters.background:
            ids = table.ids[:, np.newaxis].copy()
            lost, gained = (_of_shard(ids, shard, np.where(moved, owners, NOBODY)) for owners in (before, after))
            rows = np.concatenate((gained, table.checkout(gained[:, 0].copy()).words), axis=1)
            changes += [Change(table.name, Edit.REMOVE, lost), Change(table.name, Edit.INSERT, rows)]
        return changes


def _tasks_of_shard(tasks: Tasks, shard: int, balance: Balance) -> Tasks:
    if not any(tasks):
        return tasks
    return Tasks(
        tasks.thaws[shard :: balance.shards],
        [job for job in tasks.parked if balance.owners[bucket_of(job[0])] == shard],
        tasks.letters and _letters_of_shard(tasks.letters, shard, balance.owners),
        tasks.slice if tasks.slice and tasks.slice.region % balance.shards == shard else None,
        tasks.chunks[shard :: balance.shards],
    )


def _share(change: Change, shard: int, owners: Ints) -> Change:
    return (
        change if change.table == "world" else Change(change.table, change.edit, _of_shard(change.rows, shard, owners))
    )


def _letters_of_shard(raw: bytes, shard: int, owners: Ints) -> bytes:
    letters = np.frombuffer(raw, Letter.dtype)
    numbered = np.column_stack((letters["recipient"], np.arange(len(letters))))
    return take_rows(letters, _of_shard(numbered, shard, owners)[:, 1]).tobytes()


def _of_shard(rows: Grid, shard: int, owners: Ints) -> Grid:
    chosen = np.empty_like(rows)
    return chosen[: _choose(rows, shard, owners, chosen)]


@compiled
def _choose(rows: Grid, shard: int, owners: Ints, chosen: Grid) -> int:
    count = 0
    for row in range(len(rows)):
        if owners[bucket_of(rows[row, 0])] == shard:
            for column in range(rows.shape[1]):
                chosen[count, column] = rows[row, column]
            count += 1
    return count
