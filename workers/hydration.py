"""Hydration: residents come from the store or from nothing, and districts are built a slice at a time."""

import numpy as np

from ..state.characters import Me, Presence
from ..state.layout import Batch
from ..state.records import Grid, as_ints
from ..state.rules import When
from ..state.runner import Runner
from ..storage.codec import Codec
from ..storage.regions import patch_record, places_in, plan_record
from ..storage.stored import Stored
from ..world.building import build_block
from ..world.districts import plan_district
from .messages import Slice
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


def build_slice(stage: Stage, job: Slice) -> Stored:
    if job.plan is None:
        return plan_record(job.region, plan_district(stage.pack, stage.seed, job.region))
    patch = build_block(stage.pack, stage.geography.palette, stage.seed, places_in(job.plan), job.block)
    return patch_record(job.region, job.block, patch)
