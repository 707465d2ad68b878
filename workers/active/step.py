"""One tick of a shard's Active characters."""

import numpy as np

from ...state.rules.declaration import When
from ...state.rules.runner import Runner
from ...state.tables.layout import Batch
from ...state.tables.records import Array, Grid, Ints
from ...state.tables.table import Table
from ..blocks import Diff, step_in_blocks
from ..minute_step import step_minute

ACTIVE = When.ACTIVE_TICK | When.ACTIVE_MINUTE


def step_active(
    runner: Runner, table: Table, everyone: Batch, world: Batch, returning: tuple[Ints, Grid] | None, queued: Array
) -> Diff:
    """`returning` holds the rows that were parked for some of them, in order of id."""

    def step(batch: Batch) -> None:
        here = slice(*returning[0].searchsorted((batch.ids[0], batch.ids[-1] + 1))) if returning else slice(0, 0)
        if returning and here.stop > here.start:
            rows = np.searchsorted(batch.ids, returning[0][here])
            words = batch.words[rows]
            runner.book.tiering.restore(words, returning[1][here])
            batch.words[rows] = words
        step_minute(runner, When.ACTIVE_MINUTE, batch, everyone, world, runner.due(batch.ids), queued)
        runner.run(When.ACTIVE_TICK, batch, everyone, world)

    return step_in_blocks(runner, table, table.sorted_ids, ACTIVE, step)
