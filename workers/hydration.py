"""Hydration: residents come from the store or from nothing, districts are planned, and chunks are filled."""

import numpy as np

from ..state.characters import Me, Presence
from ..state.layout import Batch
from ..state.records import Grid, as_ints
from ..state.rules import When
from ..state.runner import Runner
from ..storage.codec import Codec
from ..storage.regions import chunk_record, plan_record
from ..storage.stored import Stored
from ..world.generator.districts import plan_district
from ..world.regions import region_at
from .stage import Stage


def hydrate(runner: Runner, codec: Codec, world: Batch, thaws: list[tuple[int, bytes | None]]) -> Grid:
    """Background rows for these residents, caught up to now. Those without a record are born."""
    layout, ids = runner.book.background, as_ints([who for who, _ in thaws])
    unborn = np.array([blob is None for _, blob in thaws], bool)
    batch = Batch(layout, ids, layout.blank(len(ids)))
    batch[Me]["id"], batch[Presence]["since"] = ids, runner.tick
    batch.words[~unborn] = codec.unpack([blob for _, blob in thaws if blob is not None])
    before = batch.words.copy()
    runner.run(When.BIRTH, batch, {}, world, np.flatnonzero(unborn))
    runner.run(When.THAW, batch, {}, world)
    runner.check_writes(before, batch, When.BIRTH | When.THAW)
    return batch.words


def build(stage: Stage, districts: list[int], chunks: list[int]) -> list[Stored]:
    plans, regions = (plan_district(stage.pack, stage.seed, number) for number in districts), stage.geography.regions
    tiles = {corner: stage.filler.chunk(regions[region_at(corner)], corner) for corner in chunks}
    return [*map(plan_record, plans), *map(chunk_record, tiles, tiles.values())]
