"""Where people can walk on a drawn map."""

from collections import Counter
from functools import cached_property

import numpy as np

from ...state.compiling.kernels import compiled_on_demand
from ...state.tables.records import Array, Grid, Ints, as_ints
from ..schema.drawn_maps import RESERVED_TILES, Floor, Location, Passage, Tile, Zone

Point = tuple[int, int]


class Survey:
    """Of one floor."""

    def __init__(self, floor: Floor, palette: dict[str, Tile], shut: Array | None = None) -> None:
        self._floor, self._palette = floor, RESERVED_TILES | palette
        solid = {key for key, tile in self._palette.items() if not tile.walkable}
        self._walkable = np.array([[key not in solid for key in row] for row in floor.tiles])
        if shut is not None:
            self._walkable &= ~shut

    def middle_of(self, zone: Zone) -> Point | None:
        """The walkable metre nearest to its centre."""
        return _nearest_the_middle(_covered(self._walkable, zone), zone.x, zone.y)

    def entrance(self) -> Point:
        """The middle of the part where people live."""
        return _nearest_the_middle(self.areas == self.main, 0, 0) or (0, 0)

    def passages(self, *kinds: Passage) -> dict[Point, Passage]:
        keys = {key: tile.passage for key, tile in self._palette.items() if tile.passage in kinds and tile.walkable}
        rows = ((y, row) for y, row in enumerate(self._floor.tiles) if not keys.keys().isdisjoint(row))
        return {(x, y): keys[key] for y, row in rows for x, key in enumerate(row) if key in keys}

    def lost_in(self, other: "Survey") -> Point | None:
        """A metre that is walkable here, and not there."""
        height, width = self._walkable.shape
        there = np.pad(other._walkable, [(0, height), (0, width)])[:height, :width]
        found = np.argwhere(self._walkable & ~there).tolist()
        return (found[0][1], found[0][0]) if found else None

    @cached_property
    def areas(self) -> Array:
        return connected(self._walkable)

    @cached_property
    def main(self) -> int:
        """The area that touches the most places, and of those the largest."""
        score = np.bincount(self.areas.ravel())
        for place in self._floor.places.values():
            score[np.unique(_covered(self.areas, place))] += self.areas.size
        score[0] = 0
        return int(score.argmax())


class Surveys(dict[int, Survey]):
    """Of every floor of a location, by z. A wing is all that can be reached from one spot, by stairs and lifts too."""

    def __init__(self, location: Location, shared: dict[str, Tile], shut: dict[int, Array] | None = None) -> None:
        """`shut` marks, for each floor, metres to take for solid."""
        palette = shared | location.palette
        super().__init__({z: Survey(floor, palette, (shut or {}).get(z)) for z, floor in location.levels.items()})
        self._z = location.z

    def wing_at(self, z: int, point: Point) -> int:
        return self._wings[z, int(self[z].areas[point[1], point[0]])]

    def cut_off(self, z: int, zone: Zone) -> Point | None:
        """A walkable metre of it to which no way leads from the rest of its floor, or of the location's own."""
        reached = self._wings[z, self[z].main], self._wings[self._z, self[self._z].main]
        areas = _covered(self[z].areas, zone)
        apart = [area for area in np.unique(areas).tolist() if area and self._wings[z, area] not in reached]
        found = np.argwhere(np.isin(areas, apart)).tolist()
        return (zone.x + found[0][1], zone.y + found[0][0]) if found else None

    @cached_property
    def _wings(self) -> dict[tuple[int, int], int]:
        """For each area of each floor."""
        joined = {(z, area): (z, area) for z, survey in self.items() for area in range(int(survey.areas.max()) + 1)}

        def root(area: tuple[int, int]) -> tuple[int, int]:
            while joined[area] != area:
                joined[area] = joined[joined[area]]
                area = joined[area]
            return area

        shafts = {z: survey.passages(Passage.STAIRS, Passage.LIFT) for z, survey in self.items()}
        for z, ends in shafts.items():
            for (x, y), _ in sorted(ends.items() & shafts.get(z + 1, {}).items()):
                joined[root((z, int(self[z].areas[y, x])))] = root((z + 1, int(self[z + 1].areas[y, x])))
        numbers = {root((self._z, self[self._z].main)): 0}
        return {area: numbers.setdefault(root(area), len(numbers)) for area in joined}


def squared(location: Location) -> Location:
    """With ragged rows squared off, so that the rest can be checked too."""

    def rows(floor: Floor) -> dict[str, list[str]]:
        width = max(1, width_of(floor))
        return {"tiles": [row[:width].ljust(width, "F") for row in floor.tiles]}

    floors = {z: floor.model_copy(update=rows(floor)) for z, floor in location.floors.items() if z != location.z}
    return location.model_copy(update=rows(location) | {"floors": floors})


def width_of(floor: Floor) -> int:
    """Of most of its rows."""
    return Counter(map(len, floor.tiles)).most_common(1)[0][0]


def connected(walkable: Array) -> Array:
    """A number for each connected area; 0 where nobody can walk."""
    areas = -as_ints(np.pad(walkable, 1))
    _label(areas, np.empty(areas.size, np.int64))
    return areas[1:-1, 1:-1]


def _covered(grid: Array, zone: Zone) -> Array:
    return grid[zone.y : zone.y + zone.height, zone.x : zone.x + zone.width]


def _nearest_the_middle(chosen: Array, x: int, y: int) -> tuple[int, int] | None:
    if not len(tiles := np.argwhere(chosen)):
        return None
    south, east = tiles[np.abs(2 * tiles - np.subtract(chosen.shape, 1)).sum(axis=1).argmin()].tolist()
    return x + east, y + south


@compiled_on_demand
def _label(areas: Grid, stack: Ints) -> None:
    width, label = areas.shape[1], 0
    for start in range(areas.size):
        if areas[start // width, start % width] >= 0:
            continue
        label += 1
        areas[start // width, start % width], stack[0], waiting = label, start, 1
        while waiting:
            waiting -= 1
            here = stack[waiting]
            for there in (here - 1, here + 1, here - width, here + width):
                if areas[there // width, there % width] < 0:
                    areas[there // width, there % width], stack[waiting] = label, there
                    waiting += 1
