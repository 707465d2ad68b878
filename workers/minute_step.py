"""The once-a-minute step, in either live tier. It reads all of a character's mail, and empties their inbox."""

import numpy as np

from ..state.mail.inboxes import widen_inboxes
from ..state.mail.letters import INBOX_LETTERS, Mail
from ..state.rules.declaration import When
from ..state.rules.runner import Runner
from ..state.tables.layout import Batch
from ..state.tables.records import Array, Ints

# Those with queued letters get one of these, chosen by their own mail alone, so that no shard-mate has a say in it.
_WIDE_INBOXES = np.array([64, 512, 4096])


def step_minute(
    runner: Runner, when: When, batch: Batch, everyone: Batch, world: Batch, rows: Ints, queued: Array
) -> None:
    """`queued` is sorted by recipient."""
    if not len(queued):
        runner.run(when, batch, everyone, world, rows)
    else:
        ids, recipients = batch.ids[rows], queued["recipient"]
        counts = np.searchsorted(recipients, ids, "right") - np.searchsorted(recipients, ids)
        runner.run(when, batch, everyone, world, rows[counts == 0])
        widths = _WIDE_INBOXES[np.searchsorted(_WIDE_INBOXES, counts + INBOX_LETTERS)] * (counts > 0)
        for width in np.unique(widths[counts > 0]).tolist():
            busy = rows[widths == width]
            busy = busy[np.argsort(batch.ids[busy])]
            copy = Batch(batch.layout, batch.ids[busy], batch.words[busy])
            inboxes = copy[Mail]
            copy.keep_apart(Mail, np.zeros((len(busy), width), Mail.dtype))
            widen_inboxes(inboxes, copy.ids, queued, copy[Mail])
            runner.run(when, copy, everyone, world)
            batch.words[busy] = copy.words
    batch.clear_rows(Mail, rows)
