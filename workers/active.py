"""One tick of a shard's Active characters."""

import numpy as np

from ..state.layout import Batch
from ..state.mail import Mail
from ..state.records import Grid, Ints
from ..state.rules import When
from ..state.runner import Runner
from ..state.table import Table

ACTIVE = When.ACTIVE_TICK | When.ACTIVE_MINUTE


def step_active(
    runner: Runner, table: Table, everyone: Batch, world: Batch, returning: tuple[Ints, Grid] | None
) -> tuple[Grid, int]:
    """`returning` holds the rows that were parked for some of them. Returns the patch and its change in the digest."""
    batch = table.borrow(table.sorted_ids)
    if returning:
        ids, overflow = returning
        rows = np.searchsorted(batch.ids, ids)
        words = batch.words[rows]
        runner.book.tiering.restore(words, overflow)
        batch.words[rows] = words
    due = runner.due(batch.ids)
    runner.run(When.ACTIVE_MINUTE, batch, everyone, world, due)
    batch.clear_rows(Mail, due)
    runner.run(When.ACTIVE_TICK, batch, everyone, world)
    return runner.commit(table, batch, ACTIVE)
