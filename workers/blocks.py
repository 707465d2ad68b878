"""Rows are stepped a block at a time, so that the copy, every rule and the diff find them in the processor's cache.

No rule sees another character's own rows, so this changes as little as sharding does.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..state.characters import Whereabouts
from ..state.compiling.kernels import compiled
from ..state.rules.declaration import When
from ..state.rules.runner import Runner
from ..state.tables.layout import Batch
from ..state.tables.records import Grid, Ints
from ..state.tables.table import NO_PATCH, Table
from ..state.tables.wrapping_math import MASK

_BLOCK_WORDS = 260_000  # smaller ones fit a nearer cache, but each pays for a call of every rule


class Diff(NamedTuple):
    patch: Grid
    change: int  # that it makes to the table's digest
    moves: Grid  # (id, place left, place entered)


def step_in_blocks(runner: Runner, table: Table, ids: Ints, when: When, step: Callable[[Batch], None]) -> Diff:
    if not len(ids):
        return Diff(NO_PATCH, 0, NO_PATCH)
    blocks, place = -(-len(ids) * table.layout.width // _BLOCK_WORDS), table.layout.spans[Whereabouts].start
    rows, patches, change = -(-len(ids) // blocks), [], 0
    moves, moved = np.empty((len(ids), 3), np.int64), 0
    for start in range(0, len(ids), rows):
        batch = table.borrow(ids[start : start + rows])
        places = batch.words[:, place].copy()
        step(batch)
        moved = _note_moves(batch.ids, places, batch.words, place, moves, moved)
        patch, more = runner.commit(table, batch, when)
        patches.append(patch)
        change += more
    return Diff(patches[0] if len(patches) == 1 else np.concatenate(patches), change & MASK, moves[:moved])


@compiled
def _note_moves(ids: Ints, before: Ints, words: Grid, place: int, moves: Grid, count: int) -> int:
    for row in range(len(ids)):
        if words[row, place] != before[row]:
            moves[count, 0], moves[count, 1], moves[count, 2] = ids[row], before[row], words[row, place]
            count += 1
    return count
