"""Where people can walk on a drawn floor."""

from functools import cached_property

import numpy as np

from ..state.kernels import compiled_on_demand
from ..state.records import Array, Grid, Ints, as_ints
from .schema import RESERVED_TILES, Floor, Tile, Zone


class Survey:
    def __init__(self, floor: Floor, palette: dict[str, Tile]) -> None:
        solid = {key for key, tile in (RESERVED_TILES | palette).items() if not tile.walkable}
        self._floor, self._walkable = floor, np.array([[key not in solid for key in row] for row in floor.tiles])

    def middle_of(self, zone: Zone) -> tuple[int, int] | None:
        """The walkable metre nearest to its centre."""
        return _nearest_the_middle(_covered(self._walkable, zone), zone.x, zone.y)

    def entrance(self) -> tuple[int, int]:
        """The middle of the part where people live."""
        return _nearest_the_middle(self._areas == self._main, 0, 0) or (0, 0)

    def cut_off(self, zone: Zone) -> tuple[int, int] | None:
        """A walkable metre of it to which no way leads from the rest of the floor."""
        areas = _covered(self._areas, zone)
        found = np.argwhere((areas != 0) & (areas != self._main)).tolist()
        return (zone.x + found[0][1], zone.y + found[0][0]) if found else None

    def lost_in(self, other: "Survey") -> tuple[int, int] | None:
        """A metre that is walkable here, and not there."""
        height, width = self._walkable.shape
        there = np.pad(other._walkable, [(0, height), (0, width)])[:height, :width]
        found = np.argwhere(self._walkable & ~there).tolist()
        return (found[0][1], found[0][0]) if found else None

    @cached_property
    def _areas(self) -> Array:
        """A number for each connected area; 0 where nobody can walk."""
        areas = -as_ints(np.pad(self._walkable, 1))
        _label(areas, np.empty(areas.size, np.int64))
        return areas[1:-1, 1:-1]

    @cached_property
    def _main(self) -> int:
        """The area that touches the most places, and of those the largest."""
        score = np.bincount(self._areas.ravel())
        for place in self._floor.places.values():
            score[np.unique(_covered(self._areas, place))] += self._areas.size
        score[0] = 0
        return int(score.argmax())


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
