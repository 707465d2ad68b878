"""A spot is a position (space, x, y, z) in one integer, so that it is cheap to pass, compare and use as a key.

x runs east and y south, in 0.5 m tiles, within about a million of the origin; z is signed. The spot 0 is nowhere.
"""

import math
from enum import IntEnum
from typing import NamedTuple

from .compiling.kernels import kernel

LIMIT = 1 << 20
ROW = 1 << 21  # add it to a spot to go one tile south
FLOOR_SHIFT = 42  # what is left of a spot is its space and its floor
FAR = 1 << 30  # the distance between spots in different spaces


class Direction(IntEnum):
    """The eight compass directions, clockwise from north."""

    N = 0
    NE = 1
    E = 2
    SE = 3
    S = 4
    SW = 5
    W = 6
    NW = 7


EAST = (0, 1, 1, 1, 0, -1, -1, -1)  # the change in x for a step in each `Direction`
SOUTH = (-1, -1, 0, 1, 1, 1, 0, -1)  # and the change in y


class Position(NamedTuple):
    """A tile, its floor and its space."""

    x: int
    y: int
    z: int = 0
    space: int = 0


@kernel
def spot_at(x: int, y: int, z: int, space: int) -> int:
    """Pack a position into a spot."""
    return (((space << 8) + z + 128) * ROW + y + LIMIT) * ROW + x + LIMIT


@kernel
def x_of(spot: int) -> int:
    """How far east a spot is."""
    return (spot & (ROW - 1)) - LIMIT


@kernel
def y_of(spot: int) -> int:
    """How far south a spot is."""
    return ((spot >> 21) & (ROW - 1)) - LIMIT


@kernel
def z_of(spot: int) -> int:
    """The floor of a spot. 0 is the ground."""
    return ((spot >> FLOOR_SHIFT) & 255) - 128


@kernel
def space_of(spot: int) -> int:
    """The space that a spot is in. 0 is the main generated map."""
    return spot >> 50


def position_of(spot: int) -> Position:
    """Unpack a spot. It is for Python, not for compiled rules."""
    spot = int(spot)
    return Position(x_of(spot), y_of(spot), z_of(spot), space_of(spot))


@kernel
def same_floor(one: int, other: int) -> bool:
    """Whether two spots share a space and a floor."""
    return one >> FLOOR_SHIFT == other >> FLOOR_SHIFT


@kernel
def floors_apart(one: int, other: int) -> int:
    """FAR for spots in different spaces."""
    return abs((one >> FLOOR_SHIFT) - (other >> FLOOR_SHIFT)) if space_of(one) == space_of(other) else FAR


@kernel
def on_floor(spot: int, z: int) -> int:
    """The same tile on floor `z`."""
    return spot + (z - z_of(spot)) * ROW * ROW


@kernel
def shifted(spot: int, east: int, south: int) -> int:
    """The spot so many tiles east and south."""
    return spot + south * ROW + east


@kernel
def neighbour(spot: int, direction: int) -> int:
    """The spot one step away in a `Direction`."""
    return shifted(spot, EAST[direction], SOUTH[direction])


@kernel
def corner_of(spot: int, size: int) -> int:
    """The north-west corner of the aligned square that holds `spot`. `size` is a power of two."""
    return spot & ~((size - 1) * ROW + size - 1)


@kernel
def tiles_apart(one: int, other: int) -> int:
    """The straight-line distance, rounded down. IEEE 754 fixes a square root to the last bit."""
    if space_of(one) != space_of(other):
        return FAR
    east, south = x_of(other) - x_of(one), y_of(other) - y_of(one)
    return int(math.sqrt(east * east + south * south))


@kernel
def tiles_along_axes(one: int, other: int) -> int:
    """The Manhattan distance, whatever their floors."""
    return abs(x_of(other) - x_of(one)) + abs(y_of(other) - y_of(one))


@kernel
def touching(one: int, other: int) -> bool:
    """Whether two spots are the same or next to each other, diagonals included."""
    return same_floor(one, other) and abs(x_of(other) - x_of(one)) <= 1 and abs(y_of(other) - y_of(one)) <= 1


@kernel
def direction_to(start: int, end: int) -> int:
    """The nearest of the eight directions."""
    east, south = x_of(end) - x_of(start), y_of(end) - y_of(start)
    if 5 * abs(south) < 2 * abs(east):
        return 2 if east > 0 else 6
    if 5 * abs(east) <= 2 * abs(south):
        return 4 if south > 0 else 0
    if east > 0:
        return 3 if south > 0 else 1
    return 5 if south > 0 else 7


@kernel
def ring_step(ring: int, south: int) -> int:
    """For walking the square of tiles `ring` away, row by row: how far east the next one in row `south` is."""
    return 1 if abs(south) == ring else 2 * ring
