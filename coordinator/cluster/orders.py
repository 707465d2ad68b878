"""A tick's orders. Each worker is told of the changes to its own shard, and given its share of the hydration jobs."""

from typing import NamedTuple

import numpy as np

from ...state.compiling.kernels import compiled
from ...state.mail.letters import Letter
from ...state.tables.records import Array, Grid, Ints, take_rows
from ...state.tables.table import Change, Edit
from ...workers.messages import Order, Slice
from ..authority import Authority
from .balance import BUCKETS, Balance, bucket_of


class ExtraWork(NamedTuple):
    thaws: list[tuple[int, bytes | None]]
    parked: list[tuple[int, bytes]]
    letters: Array  # from the queue
    slice: Slice | None
    chunks: list[int]


class Orders:
    def __init__(self, authority: Authority) -> None:
        self._authority, layout = authority, authority.book.active
        self._public_words = layout.mask(authority.book.public.spans).nonzero()[0]
        self._work, self._public = ExtraWork([], [], Letter.array(0), None, []), authority.book.public.blank(0)

    def prepare(self, work: ExtraWork) -> None:
        active = self._authority.characters.active
        self._work, self._public = work, active.words_of(active.sorted_ids, self._public_words)

    def order(self, serial: int, shard: int, balance: Balance, *, fresh: bool) -> Order:
        """With `fresh`, the worker drops what it holds and is sent its whole shard."""
        authority, work, shards = self._authority, self._work, balance.shards
        return Order(
            serial,
            authority.tick,
            authority.context.rosters.pairs if fresh else None,
            [] if fresh else authority.characters.moves,
            authority.ground.changes_for_workers(whole=fresh),
            self._whole_shard(shard, balance) if fresh else self._changes(shard, balance),
            self._public,
            work.thaws[shard::shards],
            [job for job in work.parked if balance.owners[bucket_of(job[0])] == shard],
            _letters_of_shard(work.letters, shard, balance.owners),
            work.slice if work.slice and work.slice.region % shards == shard else None,
            work.chunks[shard::shards],
        )

    def _whole_shard(self, shard: int, balance: Balance) -> list[Change]:
        world, nobody = self._authority.tables.world, np.full(BUCKETS, -1)
        return [*self._handover(shard, nobody, balance.owners), Change(world.name, Edit.INSERT, world.rows())]

    def _changes(self, shard: int, balance: Balance) -> list[Change]:
        changes = self._authority.changes
        if balance.shards > 1:
            changes = [part for change in changes if len((part := _share(change, shard, balance.told)).rows)]
        if balance.told is not balance.owners:
            changes = changes + self._handover(shard, balance.told, balance.owners)
        return changes

    def _handover(self, shard: int, before: Ints, after: Ints) -> list[Change]:
        changes, moved = [], before != after
        for table in self._authority.characters.active, self._authority.characters.background:
            ids = table.ids[:, np.newaxis].copy()
            lost, gained = (_of_shard(ids, shard, np.where(moved, owners, -1)) for owners in (before, after))
            rows = np.column_stack((gained, table.checkout(gained[:, 0].copy()).words))
            changes += [Change(table.name, Edit.REMOVE, lost), Change(table.name, Edit.INSERT, rows)]
        return changes


def _share(change: Change, shard: int, owners: Ints) -> Change:
    return (
        change if change.table == "world" else Change(change.table, change.edit, _of_shard(change.rows, shard, owners))
    )


def _letters_of_shard(letters: Array, shard: int, owners: Ints) -> bytes:
    if not len(letters):
        return b""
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
