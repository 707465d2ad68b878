"""Hydration: residents come from the store or from nothing, districts are planned, and chunks are filled."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from ..content.script import Script
from ..state.characters import Me, Presence
from ..state.layout import Batch
from ..state.records import Array, Grid, as_ints
from ..state.rules import When
from ..state.runner import Runner
from ..storage.codec import Codec
from ..storage.regions import chunk_record, plan_record
from ..storage.stored import Kind, Stored
from ..world.generator.districts import planning
from ..world.plans import Region
from ..world.regions import region_at
from .messages import Slice
from .stage import Stage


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
    runner.run(When.BIRTH, batch, {}, world, np.flatnonzero(unborn & ~in_cast))
    parked = _bear_cast(runner, batch, world, in_cast) if in_cast.any() else []
    runner.run(When.THAW, batch, {}, world)
    runner.check_writes(before, batch, When.BIRTH | When.THAW)
    if parked:
        batch[Presence]["parked"] |= np.isin(ids, [record.id for record in parked])
    return batch.words, parked


def _bear_cast(runner: Runner, batch: Batch, world: Batch, rows: Array) -> list[Stored]:
    """With whole minds, since an author may give them more to know than the Background tier holds."""
    book = runner.book
    whole = Batch(book.active, batch.ids[rows], book.tiering.widen(batch.words[rows]))
    runner.run(When.BIRTH, whole, {}, world)
    batch.words[rows], overflow, overflows = book.tiering.narrow(whole.words)
    return Codec(Kind.PARKED, book.active).pack(whole.ids[overflows], overflow[overflows])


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
