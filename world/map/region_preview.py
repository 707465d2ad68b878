"""One region, apart from any game, for tools. Its floors are worked out as they are asked for."""

from functools import cached_property

import numpy as np

from ...content.lookup.walkable_areas import connected
from ...content.schema.drawn_maps import Passage, Use
from ...state.compiling.kernels import compiled_on_demand
from ...state.spots import on_floor, shifted, x_of, y_of, z_of
from ...state.tables.records import Array, Ints, as_ints
from ..navigation.waypoints import trace
from .atlas import Atlas
from .landscape import Landscape
from .loaded_map import Chunks, LoadedMap, cut_up

Cell = tuple[int, int, int]  # of a metre, in `tiles`


class RegionPreview:
    def __init__(self, landscape: Landscape, number: int, kept: Chunks) -> None:
        self.landscape, self.region, self.floors = landscape, landscape.region(number), landscape.floors(number)
        self._kept, self._geography = kept, LoadedMap(landscape.palette)
        self._metres: dict[int, Array] = {}
        self._whole: set[int] = set()
        self._corner = int(self.region.places["corner"][0])
        self._geography.add([self.region])

    def floor(self, z: int) -> Array:
        """Palette numbers, [y, x] in metres."""
        if z not in self._metres:
            self._metres[z] = self.landscape.floor(self.region.number, z, self._kept)
        return self._metres[z]

    @cached_property
    def tiles(self) -> Array:
        """Every floor, from the lowest."""
        return np.stack([self.floor(z) for z in self.floors])

    def where(self, **wanted: object) -> Array:
        """Which of `tiles` have all these properties."""
        kinds = [
            all(getattr(tile, name) == value for name, value in wanted.items()) for tile in self.landscape.palette.tiles
        ]
        found: Array = np.array(kinds)[self.tiles]
        return found

    def cell(self, spot: int) -> Cell:
        return (
            z_of(spot) - self.floors[0],
            (y_of(spot) - y_of(self._corner)) // 2,
            (x_of(spot) - x_of(self._corner)) // 2,
        )

    def spot(self, cell: Cell) -> int:
        level, y, x = map(int, cell)
        return on_floor(shifted(self._corner, 2 * x, 2 * y), self.floors[level])

    def atlas_for(self, *spots: int) -> Atlas:
        """With the floors of these spots loaded."""
        for z in {z_of(spot) for spot in spots} - self._whole:
            self._geography.change(cut_up(on_floor(self._corner, z), self.floor(z)))
            self._whole.add(z)
        return self._geography.atlas

    def route(self, start: int, goal: int) -> list[int] | None:
        self.atlas_for(start, goal, self._corner)
        ends = [z_of(spot) for spot in (start, goal, self._corner)]
        for z in set(range(min(ends), max(ends)) if len(self.region.setting) else self.floors) - self._whole:
            chunks, costs = cut_up(on_floor(self._corner, z), self.floor(z)), self.landscape.palette.types["cost"]
            self._geography.change({corner: tiles for corner, tiles in chunks.items() if costs[tiles].any()})
        return trace(self._geography.atlas, self._geography.router, start, goal)

    def steps_from(self, starts: Array, barred: Array | None = None) -> Array:
        """How many metres' walk each of `tiles` is from the nearest of `starts`, by stairs and lifts too; or -1."""
        ways = self._ways if barred is None else self._ways * np.pad(~barred, 1)
        steps, queue = np.full(ways.shape, -1, np.int64), np.empty(np.count_nonzero(ways), np.int64)
        first = np.flatnonzero(np.pad(starts, 1) & (ways > 0))
        queue[: len(first)], steps.ravel()[first] = first, 0
        _spread(ways.ravel(), steps.ravel(), queue, len(first), ways.shape[2], ways[0].size)
        return steps[1:-1, 1:-1, 1:-1]

    @cached_property
    def streets(self) -> Array:
        """The largest stretch of street, or for a drawn map, its entrance."""
        streets, level = np.zeros(self.tiles.shape, bool), self.cell(self._corner)[0]
        areas = connected(self.where(use=Use.STREET, walkable=True)[level])
        if areas.any() and len(self.region.setting):
            streets[level] = areas == np.bincount(areas[areas > 0]).argmax()
        else:
            streets[self.cell(int(self.region.places["entrance"][0]))] = True
        return streets

    @cached_property
    def steps(self) -> Array:
        return self.steps_from(self.streets)

    @cached_property
    def reachable(self) -> Array:
        return self.steps >= 0

    @cached_property
    def _ways(self) -> Array:
        """With a rim: 0 where nobody can walk, and else 1 more than its kind of passage."""
        types = self.landscape.palette.types
        ways: Array = np.pad(as_ints((types["cost"] > 0) * (1 + types["passage"]))[self.tiles], 1)
        return ways


@compiled_on_demand
def _spread(ways: Ints, steps: Ints, queue: Ints, count: int, row: int, floor: int) -> None:
    for head in range(len(queue)):
        if head == count:
            return
        here = queue[head]
        for stride in (-1, 1, -row, row, -floor, floor):
            there = here + stride
            climbs = ways[there] == ways[here] and 1 < ways[here] < 1 + Passage.GATE.value
            if ways[there] and steps[there] < 0 and (abs(stride) < floor or climbs):
                steps[there], queue[count] = steps[here] + 1, there
                count += 1
