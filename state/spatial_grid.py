"""Finds who is near a spot without looking at everyone.

The map is cut into strips both ways, and each strip has a bit for each body in it. So the answer comes in order of row.
"""

from typing import NamedTuple

import numpy as np

from .characters import Body
from .compiling.kernels import compiled, kernel
from .spots import x_of, y_of
from .tables.fast_words import lowest_bit
from .tables.records import Grid, Ints, Rows

_STRIP_TILES, _STRIPS, _BITS = 8, 128, 62  # strips wrap round, so those who share one may be far apart


class SpatialGrid(NamedTuple):
    """For `find_near`. It is filled as each moment begins. After bodies have moved, a world rule calls `fill_grid`."""

    strips: Grid  # for each word of bits: the strips from west to east, and then those from north to south
    rows: Ints  # of `Everyone`, as last found


def new_grid(room: int) -> SpatialGrid:
    return SpatialGrid(np.zeros((room // _BITS + 1, 2 * _STRIPS), np.int64), np.zeros(room, np.int64))


@kernel
def fill_grid(grid: SpatialGrid, bodies: Rows[Body]) -> None:
    """Note where each of `Everyone[Body]` is."""
    for word in range(len(grid.strips)):
        for strip in range(2 * _STRIPS):
            grid.strips[word, strip] = 0
    for row in range(len(bodies)):
        at, strips = bodies[row].at, grid.strips[row // _BITS]
        strips[x_of(at) // _STRIP_TILES % _STRIPS] |= 1 << row % _BITS
        strips[y_of(at) // _STRIP_TILES % _STRIPS + _STRIPS] |= 1 << row % _BITS


@kernel
def find_near(grid: SpatialGrid, spot: int, tiles: int) -> int:
    """As in `for row in grid.rows[: find_near(grid, spot, 8)]`: all that near on any floor and some more, in order.

    The next call overwrites those rows, so do not call it inside such a loop.
    """
    count = 0
    for word in range(len(grid.strips)):
        strips = grid.strips[word]
        bits = _in_strips(strips[:_STRIPS], x_of(spot), tiles) & _in_strips(strips[_STRIPS:], y_of(spot), tiles)
        while bits:
            grid.rows[count] = word * _BITS + lowest_bit(bits)
            count, bits = count + 1, bits & bits - 1
    return count


@kernel
def _in_strips(strips: Ints, middle: int, tiles: int) -> int:
    first, bits = (middle - tiles) // _STRIP_TILES, 0
    for strip in range(first, min(first + _STRIPS, (middle + tiles) // _STRIP_TILES + 1)):
        bits |= int(strips[strip % _STRIPS])
    return bits


@compiled
def refill(grid: SpatialGrid, bodies: Rows[Body]) -> None:
    fill_grid(grid, bodies)
