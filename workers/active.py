"""One tick of a shard's Active characters."""

import numpy as np

from ..state.layout import Batch
from ..state.mail import Mail
from ..state.records import Grid, Ints
from ..state.rules import When
from ..state.runner import Runner
from ..state.table import Table
from .blocks import step_in_blocks

ACTIVE = When.ACTIVE_TICK | When.ACTIVE_MINUTE


def step_active(
    runner: Runner, table: Table, everyone: Batch, world: Batch, returning: tuple[Ints, Grid] | None
) -> tuple[Grid, int]:
    """`returning` holds the rows that were parked for some of them. Returns the patch and its change in the digest."""

    def step(batch: Batch) -> None:
        if returning and (here := np.isin(returning[0], batch.ids)).any():
            rows = np.searchsorted(batch.ids, returning[0][here])
            words = batch.words[rows]
            runner.book.tiering.restore(words, returning[1][here])
            batch.words[rows] = words
        due = runner.due(batch.ids)
        runner.run(When.ACTIVE_MINUTE, batch, everyone, world, due)
        batch.clear_rows(Mail, due)
        runner.run(When.ACTIVE_TICK, batch, everyone, world)

    return step_in_blocks(runner, table, table.sorted_ids, ACTIVE, step)
