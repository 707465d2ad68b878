"""One tick of a shard's Background characters: a step for those whose minute has come round."""

from ..state.layout import Batch
from ..state.mail import Mail
from ..state.records import Grid
from ..state.rules import When, Work
from ..state.runner import Runner
from ..state.table import Table
from .blocks import step_in_blocks


def step_background(runner: Runner, table: Table, everyone: Batch, world: Batch) -> tuple[Grid, int]:
    def step(batch: Batch) -> None:
        runner.run(When.BACKGROUND_MINUTE, batch, everyone, world)
        batch.clear_rows(Mail, slice(None))

    ids = table.ids[runner.due(table.ids)]
    runner.shared[Work][0].background_steps += len(ids)
    return step_in_blocks(runner, table, ids, When.BACKGROUND_MINUTE, step)
