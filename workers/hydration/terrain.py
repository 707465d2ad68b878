"""Districts are planned, a slice at a time, and chunks are filled."""

from collections.abc import Iterator
from itertools import islice

from ...storage.regions import chunk_record, plan_record
from ...storage.stored import Stored
from ...world.generator.districts import planning
from ...world.map.plans import Region
from ...world.map.regions import region_at
from ..context import Context
from ..messages import Slice


def fill(context: Context, corners: list[int]) -> list[Stored]:
    regions = context.loaded_map.regions
    return [chunk_record(corner, context.filler.chunk(regions[region_at(corner)], corner)) for corner in corners]


class Planner:
    """It keeps its place between slices only to save time. A worker that takes over does the earlier ones again."""

    def __init__(self, context: Context) -> None:
        self._context, self._next = context, Slice(0, 0)
        self._work: Iterator[Region | None] = iter(())

    def plan(self, job: Slice) -> list[Stored]:
        """Empty for all but the last slice."""
        if job != self._next:
            self._work = islice(planning(self._context.pack, self._context.seed, job.region), job.number, None)
        self._next, plan = job._replace(number=job.number + 1), next(self._work)
        return [plan_record(plan)] if plan else []
