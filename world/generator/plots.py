"""Finds room for buildings along streets. A plot faces its street, and a path is kept clear from its door."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...state.spots import Direction
from ...state.tables.records import Array
from ..map.plans import BLOCK, BLOCKS, METRES
from .noise import Window
from .streets import PAVEMENT, Point

_SETBACKS = 3  # tried for each plot


class Frontage(NamedTuple):
    """One side of a straight piece of street. `along` is x for a street that runs east and west, and else y."""

    front: Direction  # the way that its buildings face
    start: int
    stop: int
    first: int  # where the street's middle is, across, at `start`
    last: int
    verge: int  # from there to the nearest wall
    main: bool

    @property
    def is_level(self) -> bool:
        return self.front in (Direction.N, Direction.S)

    @property
    def away(self) -> int:
        """The way across, from the street to its buildings."""
        return 1 if self.front in (Direction.N, Direction.W) else -1

    @property
    def opposite(self) -> "Frontage":
        return self._replace(front=Direction(self.front ^ 4))

    def middle(self, along: int) -> int:
        done = min(max(along, self.start), self.stop) - self.start
        return self.first + (2 * (self.last - self.first) * done + self.stop - self.start) // (
            2 * (self.stop - self.start)
        )

    def kerb(self, along: int) -> int:
        """The first metre across that could be a wall."""
        return self.middle(along) + self.away * self.verge - (self.away < 0)

    def window(self, along: int, across: int, wide: int, deep: int) -> Window:
        return Window(along, across, wide, deep) if self.is_level else Window(across, along, deep, wide)

    def block(self, along: int) -> Point:
        x, y, *_ = self.window(along, self.kerb(along) + 8 * self.away, 1, 1)
        return min(max(x // BLOCK, 0), BLOCKS - 1), min(max(y // BLOCK, 0), BLOCKS - 1)


class Plot(NamedTuple):
    area: Window
    front: Direction
    door: int
    path: Window


def frontages(streets: Array) -> Iterator[Frontage]:
    for x0, y0, x1, y1, width, main in streets.tolist():
        level = abs(x1 - x0) >= abs(y1 - y0)
        (start, first), (stop, last) = sorted([(x0, y0), (x1, y1)] if level else [(y0, x0), (y1, x1)])
        for front in (Direction.N, Direction.S) if level else (Direction.W, Direction.E):
            yield Frontage(front, start, stop, first, last, (width + 1) // 2 + PAVEMENT, bool(main))


class Plots:
    def __init__(self, paved: Array, barred: Array) -> None:
        self.paved = paved > 0
        self._solid = barred & ~self.paved  # what no path may cross
        self._kept = barred | self.paved  # what no building may cover; a wall may be shared, so it is not kept

    def is_free(self, area: Window) -> bool:
        return _is_inside(area) and not np.count_nonzero(self._kept[_cells(area)])

    def is_passable(self, area: Window) -> bool:
        return _is_inside(area) and not np.count_nonzero(self._solid[_cells(area)])

    def keep(self, area: Window) -> None:
        self._kept[_cells(area)] = True

    def block(self, area: Window) -> None:
        self._kept[_cells(area)] = self._solid[_cells(area)] = True

    def room_along(self, frontage: Frontage, along: int, most: int) -> tuple[int, int]:
        """The next free stretch behind the kerb, from `along` on: where it begins, and how long it is."""
        across = frontage.kerb(along) + 4 * frontage.away
        if not 0 <= across < METRES:
            return frontage.stop, 0
        line = (self._kept[across] if frontage.is_level else self._kept[:, across]).tobytes()
        start = line.find(0, along)
        if start < 0:
            return frontage.stop, 0
        return start, min(most, (line + b"\1").find(1, start) - start)

    def fit(self, frontage: Frontage, along: int, wide: int, deep: int, door: int, setback: int = 0) -> Plot | None:
        if not frontage.start <= along + door < frontage.stop:
            return None
        away, kerb = frontage.away, frontage.kerb(along + door)
        nearest = away * max(away * frontage.kerb(along), away * frontage.kerb(along + wide)) + away * setback
        for near in range(nearest, nearest + away * _SETBACKS, away):
            area = frontage.window(along, near if away > 0 else near - deep + 1, wide, deep)
            if self.is_free(area):
                # From within the pavement, which a slanting street leaves ragged.
                path = frontage.window(along + door, kerb - 2 if away > 0 else near + 1, 1, abs(near - kerb) + 2)
                return Plot(area, frontage.front, door, path) if self.is_passable(path) else None
        return None

    def take(self, plot: Plot) -> None:
        x, y, width, height = plot.area
        self._solid[_cells(plot.area)] = True
        self.keep(Window(x + 1, y + 1, width - 2, height - 2))
        self.keep(plot.path)


def _is_inside(area: Window) -> bool:
    return area.x >= 0 and area.y >= 0 and area.x + area.width <= METRES and area.y + area.height <= METRES


def _cells(area: Window) -> tuple[slice, slice]:
    return slice(area.y, area.y + area.height), slice(area.x, area.x + area.width)
