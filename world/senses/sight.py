"""Sight: symmetric shadowcasting for a whole field, and an equivalent line test for one pair of tiles."""

import math
from functools import cache
from typing import Annotated, Any

import numpy as np

from ...state.compiling.kernels import compiled_on_demand, kernel
from ...state.rules.tuning import SightTuning
from ...state.spots import (
    EAST,
    SOUTH,
    corner_of,
    floors_apart,
    on_floor,
    same_floor,
    shifted,
    spot_at,
    x_of,
    y_of,
    z_of,
)
from ...state.tables.hash_map import ABSENT, find
from ...state.tables.records import Array, Grid, Shape
from ..map.atlas import CHUNK, Atlas, tile_at, tile_in

Cones = tuple[tuple[int, int], ...]  # the range and the degrees of each
_UNIT = 1 << 12
_COSINE_OF_HALF = np.array([round(_UNIT * math.cos(math.radians(degrees / 2))) for degrees in range(361)], np.int64)


@kernel
def clear_line(atlas: Atlas, start: int, end: int) -> bool:
    """Whether two tiles see each other: on one floor, or on neighbouring floors through open air."""
    if same_floor(start, end):
        return _clear_on_the_level(atlas, start, end)
    if floors_apart(start, end) > 1:
        return False
    # The line leaves the upper floor half-way along, so there must be no floor at that tile.
    upper, lower = max(start, end), min(start, end)
    middle = shifted(upper, (x_of(lower) - x_of(upper)) // 2, (y_of(lower) - y_of(upper)) // 2)
    below = on_floor(middle, z_of(lower))
    if not tile_at(atlas, middle).air or (below != lower and tile_at(atlas, below).opaque):
        return False
    return _clear_on_the_level(atlas, upper, middle) and _clear_on_the_level(atlas, below, lower)


@kernel
def _clear_on_the_level(atlas: Atlas, start: int, end: int) -> bool:
    """Where the line passes exactly between two tiles, either side will do."""
    east, south = x_of(end) - x_of(start), y_of(end) - y_of(start)
    steps = max(abs(east), abs(south))
    corner, chunk = 0, ABSENT  # this is the hottest loop of a tick, so it neither divides nor looks each chunk up anew
    for lean in range(2):
        spot, across, down, step = start, steps - lean, steps - lean, 1
        while step < steps:
            across, down = across + 2 * east, down + 2 * south
            x, y = int(across >= 2 * steps) - int(across < 0), int(down >= 2 * steps) - int(down < 0)
            spot, across, down = shifted(spot, x, y), across - 2 * steps * x, down - 2 * steps * y
            if corner_of(spot, CHUNK) != corner:
                corner = corner_of(spot, CHUNK)
                chunk = find(atlas.chunk_rows, corner)
            if tile_in(atlas, chunk, spot).opaque:
                break
            step += 1
        if step >= steps:
            return True
    return False


@kernel
def steps_between(start: int, end: int) -> int:
    """The distance in king's moves, whatever their floors."""
    return max(abs(x_of(end) - x_of(start)), abs(y_of(end) - y_of(start)))


@kernel
def along_line(start: int, end: int, step: int) -> int:
    """The tile so many steps along the straight line, on the floor of its start."""
    east, south, steps = x_of(end) - x_of(start), y_of(end) - y_of(start), steps_between(start, end)
    return shifted(start, (2 * east * step + steps) // (2 * steps), (2 * south * step + steps) // (2 * steps))


@kernel
def within(one: int, other: int, tiles: int) -> bool:
    """Whether two spots are on one floor, and at most so far apart in a straight line."""
    east, south = x_of(other) - x_of(one), y_of(other) - y_of(one)
    return same_floor(one, other) and east * east + south * south <= tiles * tiles


@kernel
def within_view(one: int, other: int, tiles: int) -> bool:
    """Like `within`, and on the floors above and below too."""
    east, south = x_of(other) - x_of(one), y_of(other) - y_of(one)
    return east * east + south * south <= tiles * tiles and floors_apart(one, other) <= 1


@kernel
def in_cone(eye: int, facing: int, degrees: int, spot: int) -> bool:
    east, south = x_of(spot) - x_of(eye), y_of(spot) - y_of(eye)
    ahead, cosine = east * EAST[facing] + south * SOUTH[facing], int(_COSINE_OF_HALF[degrees])
    lengths = (east * east + south * south) * (1 + facing % 2)
    # ahead / sqrt(lengths) >= cosine, with both sides squared and their signs kept.
    return ahead * abs(ahead) * _UNIT * _UNIT >= cosine * abs(cosine) * lengths


@kernel
def sight_range(sight: SightTuning) -> int:
    """The farthest that plain sight reaches, in tiles."""
    return max(sight.range_tiles, sight.all_round_tiles)


def in_view(atlas: Atlas, cones: Cones, eye: int, facing: int) -> Array:
    """The tiles in sight, and the walls that bound them, as a square [y, x] with the eye at its centre."""
    covered = _covered(cones)[facing]
    return field_of_view(atlas, eye, len(covered) // 2) & covered


def in_view_on(atlas: Atlas, cones: Cones, eye: int, facing: int, z: int) -> Array:
    """Like `in_view`, for the floor above or below."""
    seen = _covered(cones)[facing].astype(np.int8)
    _keep_clear(atlas, eye, z, seen)
    return seen.view(bool)


@compiled_on_demand
def _keep_clear(atlas: Atlas, eye: int, z: int, seen: Annotated[Array, Shape(np.int8, 2)]) -> None:
    radius = len(seen) // 2
    for y in range(len(seen)):
        for x in range(len(seen)):
            if seen[y, x]:
                seen[y, x] = clear_line(atlas, eye, on_floor(shifted(eye, x - radius, y - radius), z))


@cache
def _covered(cones: Cones) -> list[Array]:
    """For each facing."""
    radius, eye = max(tiles for tiles, _ in cones), spot_at(0, 0, 0, 0)
    south, east = np.mgrid[-radius : radius + 1, -radius : radius + 1]
    spots: Any = shifted(eye, east, south)
    squares = east * east + south * south
    return [
        np.any([(squares <= tiles**2) & in_cone(eye, facing, degrees, spots) for tiles, degrees in cones], axis=0)
        for facing in range(8)
    ]


def field_of_view(atlas: Atlas, eye: int, radius: int) -> Array:
    """What is visible all round within `radius`, as a square [y, x] with the eye at its centre."""
    seen = np.zeros((2 * radius + 1, 2 * radius + 1), np.int8)
    _cast(atlas, eye, radius, seen, np.empty((radius * radius + 2 * radius + 2, 5), np.int64))
    return seen.view(bool)


@compiled_on_demand
def _cast(atlas: Atlas, eye: int, radius: int, seen: Annotated[Array, Shape(np.int8, 2)], beams: Grid) -> None:
    """Sweep each quadrant row by row. A beam is a depth and the slopes of its two edges, as fractions."""
    seen[radius, radius], corner, chunk = 1, 0, ABSENT
    for quadrant in range(0, 8, 2):
        waiting = _push(beams, 0, 1, -1, 1, 1, 1)
        while waiting:
            waiting -= 1
            depth, low, low_over = beams[waiting, 0], beams[waiting, 1], beams[waiting, 2]
            high, high_over = beams[waiting, 3], beams[waiting, 4]
            if depth > radius:
                continue
            # An edge that runs exactly between two tiles lights only the inner one.
            first = (2 * depth * low + low_over) // (2 * low_over)
            last = (2 * depth * high + high_over - 1) // (2 * high_over)
            was_open = False
            for column in range(first, last + 1):
                east = EAST[quadrant] * depth + SOUTH[quadrant] * column
                south = SOUTH[quadrant] * depth + EAST[quadrant] * column
                spot = shifted(eye, east, south)
                if corner_of(spot, CHUNK) != corner:
                    corner = corner_of(spot, CHUNK)
                    chunk = find(atlas.chunk_rows, corner)
                is_open = not tile_in(atlas, chunk, spot).opaque
                centred = column * low_over >= depth * low and column * high_over <= depth * high
                if (centred or not is_open) and east * east + south * south <= radius * radius:
                    seen[radius + south, radius + east] = 1
                if is_open and not was_open and column > first:
                    low, low_over = 2 * column - 1, 2 * depth
                if was_open and not is_open:
                    waiting = _push(beams, waiting, depth + 1, low, low_over, 2 * column - 1, 2 * depth)
                was_open = is_open
            if was_open:
                waiting = _push(beams, waiting, depth + 1, low, low_over, high, high_over)


@kernel
def _push(beams: Grid, count: int, depth: int, low: int, low_over: int, high: int, high_over: int) -> int:
    beam = beams[count]
    beam[0], beam[1], beam[2], beam[3], beam[4] = depth, low, low_over, high, high_over
    return count + 1
