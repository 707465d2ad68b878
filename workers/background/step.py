"""One tick of a shard's Background characters: a step for those whose minute has come round."""

import numpy as np

from ...state.rules.declaration import When
from ...state.rules.runner import Runner
from ...state.tables.layout import Batch
from ...state.tables.records import Array
from ...state.tables.table import Table
from ..blocks import Diff, step_in_blocks
from ..minute_step import step_minute


def step_background(runner: Runner, table: Table, everyone: Batch, world: Batch, queued: Array) -> Diff:
    def step(batch: Batch) -> None:
        step_minute(runner, When.BACKGROUND_MINUTE, batch, everyone, world, np.arange(len(batch.ids)), queued)

    ids = table.ids.take(runner.due(table.ids))
    runner.count_background_steps(len(ids))
    return step_in_blocks(runner, table, ids, When.BACKGROUND_MINUTE, step)
