"""One tick of a shard's Background characters: a step for those whose minute has come round."""

from ..state.layout import Batch
from ..state.mail import Mail
from ..state.records import Grid
from ..state.rules import When, Work
from ..state.runner import Runner
from ..state.table import Table


def step_background(runner: Runner, table: Table, everyone: Batch, world: Batch) -> tuple[Grid, int]:
    batch = table.borrow(table.ids[runner.due(table.ids)])
    runner.run(When.BACKGROUND_MINUTE, batch, everyone, world)
    batch.clear_rows(Mail, slice(None))
    runner.shared[Work][0].background_steps += len(batch.ids)
    return runner.commit(table, batch, When.BACKGROUND_MINUTE)
