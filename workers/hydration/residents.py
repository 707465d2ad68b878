"""Residents come from the store, or from nothing."""

import numpy as np

from ...content.lookup.script import Script
from ...state.characters import Me, Presence
from ...state.rules.declaration import When
from ...state.rules.runner import Runner
from ...state.tables.layout import Batch
from ...state.tables.records import Array, Grid, as_ints
from ...storage.codec import Codec
from ...storage.stored import Kind, Stored


def hydrate(
    runner: Runner, codec: Codec, world: Batch, thaws: list[tuple[int, bytes | None]]
) -> tuple[Grid, list[Stored]]:
    """Background rows for these residents, caught up to now, and rows to park. Those without a record are born."""
    layout, ids = runner.book.background, as_ints([who for who, _ in thaws])
    unborn = np.array([blob is None for _, blob in thaws], bool)
    batch = Batch(layout, ids, layout.blank(len(ids)))
    batch[Me]["id"], batch[Presence]["since"] = ids, runner.tick
    batch.words[~unborn] = codec.unpack([blob for _, blob in thaws if blob is not None])
    before = batch.words.copy()
    in_cast = unborn & np.isin(ids, runner.shared[Script].parts["who"]) if unborn.any() else unborn
    runner.run(When.BIRTH, batch, None, world, np.flatnonzero(unborn & ~in_cast))
    parked = _bear_cast(runner, batch, world, in_cast) if in_cast.any() else []
    runner.run(When.THAW, batch, None, world)
    runner.check_writes(before, batch, When.BIRTH | When.THAW)
    if parked:
        batch[Presence]["parked"] |= np.isin(ids, [record.id for record in parked])
    return batch.words, parked


def _bear_cast(runner: Runner, batch: Batch, world: Batch, rows: Array) -> list[Stored]:
    """With whole minds, since an author may give them more to know than the Background tier holds."""
    book = runner.book
    whole = Batch(book.active, batch.ids[rows], book.tiering.widen(batch.words[rows]))
    runner.run(When.BIRTH, whole, None, world)
    batch.words[rows], overflow, overflows = book.tiering.narrow(whole.words)
    return Codec(Kind.PARKED, book.active).pack(whole.ids[overflows], overflow[overflows])
