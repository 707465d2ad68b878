"""The lie of the land: a district's terrain, and the water or mountains that it shares with a neighbour."""

import math
from functools import lru_cache

import numpy as np

from ...content.checks.generated_maps import is_land
from ...content.schema.generated_maps import Districts
from ...content.schema.pack import Pack
from ...state.rng import Dice, roll
from ...state.spots import Direction
from ...state.tables.records import Array, rows_from
from ..map.plans import METRES, Barrier
from ..map.regions import district_position, map_of
from .noise import Window, speckle

SHORE = 5  # metres
_KNOT, _TAPER, _RUN = 16, 56, 3  # the last is in districts


def terrain_of(pack: Pack, districts: Districts, seed: int, region: int) -> int:
    """Terrains lie like bricks, two districts by two."""
    column, row = district_position(region)
    cell = roll(seed, map_of(region), (column + row // 2) // 2, row // 2)
    return Dice(cell, 0, "terrain").weighted(_shares(pack, districts, land=True))


def barriers_of(pack: Pack, districts: Districts, seed: int, region: int) -> Array:
    """They lie only on every other line between districts, so none has one on opposite sides."""
    shares, position, rows = _shares(pack, districts, land=False), district_position(region), []
    for axis, sides in enumerate(((Direction.W, Direction.E), (Direction.N, Direction.S))):
        luck = roll(seed, map_of(region), axis, 0)
        far, along = (position[axis] + luck) % 2, position[1 - axis] + luck // 2 % _RUN
        dice = Dice(roll(luck, position[axis] + far, along // _RUN, 0), 0, "barrier")
        if any(shares) and dice.between(0, 99) < districts.barrier_percent:
            ends = {"opens": along % _RUN == 0, "closes": along % _RUN == _RUN - 1}
            rows.append(ends | {"luck": roll(luck, region, 0, 0), "side": sides[far], "terrain": dice.weighted(shares)})
    return rows_from(Barrier, rows)


def inland(barrier: Barrier, window: Window) -> Array:
    """How far each metre is from the barrier's edge: below 0 on the barrier itself."""
    level = barrier.side in (Direction.N, Direction.S)
    along, across = (window.xs, window.ys) if level else (window.ys, window.xs)
    across = across if barrier.side in (Direction.N, Direction.W) else METRES - 1 - across
    distance: Array = across - _depths(barrier.luck, barrier.opens, barrier.closes)[along]
    return distance


@lru_cache(16)
def _depths(luck: int, opens: int, closes: int) -> Array:
    knots = 24 + speckle(luck, np.arange(METRES // _KNOT + 1), 0) * 22 // 100
    knots[1:-1] = (knots[:-2] + 2 * knots[1:-1] + knots[2:]) // 4
    knots[[0, -1]] = 35  # where the next district takes over
    knot, offset = np.divmod(np.arange(METRES), _KNOT)
    depths = (knots[knot] * (_KNOT - offset) + knots[knot + 1] * offset) // _KNOT + SHORE
    taper = np.array([math.isqrt(step * (2 * _TAPER - step)) for step in range(_TAPER)])
    if opens:
        depths[:_TAPER] = depths[:_TAPER] * taper // _TAPER
    if closes:
        depths[-_TAPER:] = depths[-_TAPER:] * taper[::-1] // _TAPER
    result: Array = depths - SHORE
    return result


def _shares(pack: Pack, districts: Districts, *, land: bool) -> list[int]:
    return [
        terrain.share * (is_land(pack, name) == land and name in (districts.terrains or [name]))
        for name, terrain in pack.terrains.items()
    ]
