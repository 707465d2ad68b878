"""Hydration: residents come from the store or from nothing, districts are planned, and chunks are filled."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from ..state.characters import Me, Presence
from ..state.layout import Batch
from ..state.records import Grid, as_ints
from ..state.rules import When
from ..state.runner import Runner
from ..storage.codec import Codec
from ..storage.regions import chunk_record, plan_record
from ..storage.stored import Stored
from ..world.generator.districts import planning
from ..world.plans import Region
from ..world.regions import region_at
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


def fill(stage: Stage, corners: list[int]) -> list[Stored]:
    regions = stage.geography.regions
    return [chunk_record(corner, stage.filler.chunk(regions[region_at(corner)], corner)) for corner in corners]


class Planner:
    """It keeps its place between slices only to save time. A worker that takes over does the earlier ones again."""

    def __init__(self, stage: Stage) -> None:
        self._stage, self._next = stage, Slice(0, 0)
        self._work: Iterator[Region | None] = iter(())

    def plan(self, job: Slice) -> list[Stored]:
        """Empty for all but the last slice."""
        if job != self._next:
            self._work = islice(planning(self._stage.pack, self._stage.seed, job.region), job.number, None)
        self._next, plan = job._replace(number=job.number + 1), next(self._work)
        return [plan_record(plan)] if plan else []
