"""One tick of a shard's Background characters: a step for those whose minute has come round."""

import numpy as np

from ...state.rules.declaration import When, Work
from ...state.rules.runner import Runner
from ...state.tables.layout import Batch
from ...state.tables.records import Array, Grid
from ...state.tables.table import Table
from ..blocks import step_in_blocks
from ..minute_step import step_minute


def step_background(runner: Runner, table: Table, everyone: Batch, world: Batch, queued: Array) -> tuple[Grid, int]:
    def step(batch: Batch) -> None:
        step_minute(runner, When.BACKGROUND_MINUTE, batch, everyone, world, np.arange(len(batch.ids)), queued)

    ids = table.ids[runner.due(table.ids)]
    runner.shared[Work][0].background_steps += len(ids)
    return step_in_blocks(runner, table, ids, When.BACKGROUND_MINUTE, step)
