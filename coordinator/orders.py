"""A tick's orders. Each worker is told of the changes to its own shard, and given its share of the hydration jobs."""

from typing import NamedTuple

import numpy as np

from ..state.chance import mix
from ..state.kernels import compiled
from ..state.records import Grid
from ..state.table import Change, Edit
from ..workers.messages import Order, Slice
from .authority import Authority


class Jobs(NamedTuple):
    thaws: list[tuple[int, bytes | None]]
    parked: list[tuple[int, bytes]]
    slice: Slice | None
    chunks: list[int]


class Orders:
    def __init__(self, authority: Authority) -> None:
        self._authority, layout = authority, authority.book.active
        self._public_words = layout.mask(authority.book.public.spans).nonzero()[0]
        self._jobs, self._public = Jobs([], [], None, []), authority.book.public.blank(0)

    def prepare(self, jobs: Jobs) -> None:
        active = self._authority.active
        self._jobs, self._public = jobs, active.words_of(active.sorted_ids, self._public_words)

    def order(self, serial: int, shard: int, shards: int, *, fresh: bool) -> Order:
        """With `fresh`, the worker drops what it holds and is sent its whole shard."""
        authority, jobs = self._authority, self._jobs
        changes = self._everything() if fresh else authority.changes
        if shards > 1:
            changes = [part for change in changes if len((part := _share(change, shard, shards)).rows)]
        return Order(
            serial,
            authority.tick,
            authority.stage.rosters.pairs if fresh else None,
            [] if fresh else authority.moves,
            authority.ground.tidings(whole=fresh),
            changes,
            self._public,
            jobs.thaws[shard::shards],
            [job for job in jobs.parked if mix(job[0]) % shards == shard],
            jobs.slice if jobs.slice and jobs.slice.region % shards == shard else None,
            jobs.chunks[shard::shards],
        )

    def _everything(self) -> list[Change]:
        return [Change(table.name, Edit.INSERT, table.rows()) for table in self._authority.tables.shared]


def _share(change: Change, shard: int, shards: int) -> Change:
    if change.table == "world":
        return change
    rows = np.empty_like(change.rows)
    return Change(change.table, change.edit, rows[: _rows_of_shard(change.rows, shard, shards, rows)])


@compiled
def _rows_of_shard(rows: Grid, shard: int, shards: int, chosen: Grid) -> int:
    count = 0
    for row in range(len(rows)):
        if mix(rows[row, 0]) % shards == shard:
            for column in range(rows.shape[1]):
                chosen[count, column] = rows[row, column]
            count += 1
    return count
