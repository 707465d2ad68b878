"""Rows are stepped a block at a time, so that the copy, every rule and the diff find them in the processor's cache.

No rule sees another character's own rows, so this changes as little as sharding does.
"""

from collections.abc import Callable

import numpy as np

from ..state.rules.declaration import When
from ..state.rules.runner import Runner
from ..state.tables.layout import Batch
from ..state.tables.records import Grid, Ints
from ..state.tables.table import Table
from ..state.tables.wrapping_math import MASK

_WORDS_A_RULE, _MOST_WORDS = 11_000, 280_000  # each block costs a call of every rule, so with more they are larger


def step_in_blocks(
    runner: Runner, table: Table, ids: Ints, when: When, step: Callable[[Batch], None]
) -> tuple[Grid, int]:
    """Returns the patch, and the change that it makes to the table's digest."""
    words = min(_WORDS_A_RULE * (1 + len(runner.book.at(when))), _MOST_WORDS)
    rows, patches, change = max(1, words // table.layout.width), [], 0
    for start in range(0, max(1, len(ids)), rows):
        step(batch := table.borrow(ids[start : start + rows]))
        patch, more = runner.commit(table, batch, when)
        patches.append(patch)
        change += more
    return patches[0] if len(patches) == 1 else np.concatenate(patches), change & MASK
