"""Finds room for buildings along streets. A plot faces its street, and a path is kept clear from its door."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

import numpy as np

from ...state.compiling.kernels import kernel
from ...state.spots import Direction
from ...state.tables.records import Array, Shape
from ..map.plans import BLOCK, BLOCKS, METRES
from .noise import Window
from .streets import PAVEMENT, Point

_SETBACKS = 3  # tried for each plot


Cells = Annotated[Array, Shape(np.int8, 2)]  # [y, x] in metres


class Frontage(NamedTuple):
    """One side of a straight piece of street. `along` is x for a street that runs east and west, and else y."""

    front: int  # the `Direction` that its buildings face
    start: int
    stop: int
    first: int  # where the street's middle is, across, at `start`
    last: int
    verge: int  # from there to the nearest wall
    main: int


class Plot(NamedTuple):
    area: Window
    front: int
    door: int
    path: Window


class Plots(NamedTuple):
    solid: Cells  # what no path may cross
    kept: Cells  # what no building may cover; a wall may be shared, so it is not kept


def frontages(streets: Array) -> Iterator[Frontage]:
    for x0, y0, x1, y1, width, main in streets.tolist():
        level = abs(x1 - x0) >= abs(y1 - y0)
        (start, first), (stop, last) = sorted([(x0, y0), (x1, y1)] if level else [(y0, x0), (y1, x1)])
        for front in (Direction.N, Direction.S) if level else (Direction.W, Direction.E):
            yield Frontage(front.value, start, stop, first, last, (width + 1) // 2 + PAVEMENT, main)


def new_plots(paved: Array, barred: Array) -> Plots:
    return Plots((barred & ~paved).view(np.int8), (barred | paved).view(np.int8))


def whole_side(front: int) -> Frontage:
    """For measuring along and across the district itself."""
    return Frontage(int(front), 0, METRES, 0, 0, 0, 0)


def opposite(side: Frontage) -> Frontage:
    return side._replace(front=side.front ^ 4)


@kernel
def is_level(side: Frontage) -> bool:
    return side.front % 4 == 0  # north or south


@kernel
def away_from(side: Frontage) -> int:
    """The way across, from the street to its buildings."""
    return 1 if side.front % 6 == 0 else -1  # north or west


@kernel
def middle_of(side: Frontage, along: int) -> int:
    done, length = min(max(along, side.start), side.stop) - side.start, side.stop - side.start
    return side.first + (2 * (side.last - side.first) * done + length) // (2 * length)


@kernel
def kerb_of(side: Frontage, along: int) -> int:
    """The first metre across that could be a wall."""
    return middle_of(side, along) + away_from(side) * side.verge - (away_from(side) < 0)


@kernel
def window_on(side: Frontage, along: int, across: int, wide: int, deep: int) -> Window:
    return Window(along, across, wide, deep) if is_level(side) else Window(across, along, deep, wide)


@kernel
def block_behind(side: Frontage, along: int) -> Point:
    spot = window_on(side, along, kerb_of(side, along) + 8 * away_from(side), 1, 1)
    return min(max(spot.x // BLOCK, 0), BLOCKS - 1), min(max(spot.y // BLOCK, 0), BLOCKS - 1)


@kernel
def is_clear(cells: Cells, area: Window) -> bool:
    if area.x < 0 or area.y < 0 or area.x + area.width > METRES or area.y + area.height > METRES:
        return False
    for y in range(area.y, area.y + area.height):
        for x in range(area.x, area.x + area.width):
            if cells[y, x]:
                return False
    return True


@kernel
def room_along(plots: Plots, side: Frontage, along: int) -> tuple[int, int]:
    """The next free stretch behind the kerb, from `along` on: where it begins, and how long it is."""
    across, length = kerb_of(side, along) + 4 * away_from(side), 0
    while along < METRES and not is_clear(plots.kept, window_on(side, along, across, 1, 1)):
        along += 1
    while is_clear(plots.kept, window_on(side, along + length, across, 1, 1)):
        length += 1
    return along if length else side.stop, length


@kernel
def fit(
    plots: Plots, side: Frontage, along: int, wide: int, deep: int, door: int, setback: int
) -> tuple[Window, Window]:
    """The area of a plot and its path. Both are empty if there is no room."""
    away, kerb = away_from(side), kerb_of(side, along + door)
    nearest = away * max(away * kerb_of(side, along), away * kerb_of(side, along + wide)) + away * setback
    for tried in range(_SETBACKS if side.start <= along + door < side.stop else 0):
        near = nearest + away * tried
        area = window_on(side, along, near if away > 0 else near - deep + 1, wide, deep)
        if is_clear(plots.kept, area):
            # From within the pavement, which a slanting street leaves ragged.
            path = window_on(side, along + door, kerb - 2 if away > 0 else near + 1, 1, abs(near - kerb) + 2)
            if is_clear(plots.solid, path):
                return area, path
            break
    return Window(0, 0, 0, 0), Window(0, 0, 0, 0)


@kernel
def take(plots: Plots, area: Window, path: Window) -> None:
    _fill(plots.solid, area)
    _fill(plots.kept, Window(area.x + 1, area.y + 1, area.width - 2, area.height - 2))
    _fill(plots.kept, path)


@kernel
def _fill(cells: Cells, area: Window) -> None:
    for y in range(area.y, area.y + area.height):
        for x in range(area.x, area.x + area.width):
            cells[y, x] = 1


def cells_of(area: Window) -> tuple[slice, slice]:
    return slice(area.y, area.y + area.height), slice(area.x, area.x + area.width)
