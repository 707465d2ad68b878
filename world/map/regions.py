"""Which region lies where. Districts tile each generated map, numbered in a spiral from the one at the origin."""

import math

from ...state.characters import FIRST_DISTRICT, FIRST_LOCATION, REGION_SIZE
from ...state.compiling.kernels import kernel
from ...state.spaces import is_generated, map_in, space_of_map
from ...state.spots import LIMIT, space_of, spot_at, x_of, y_of
from .atlas import Atlas, contains, has_region, is_loaded, streets_row

DISTRICT = 512  # tiles
FARTHEST_RING = LIMIT // DISTRICT - 2
_MAP_REGIONS = 20_000_000  # more than the districts of one map
TOWN_CENTRE = spot_at(DISTRICT // 2, DISTRICT // 2, 0, 0)  # the middle of the first district


@kernel
def district_at(map_number: int, column: int, row: int) -> int:
    """The region number of the district `column` east and `row` south of the first."""
    ring, first = max(abs(column), abs(row)), FIRST_DISTRICT + map_number * _MAP_REGIONS
    if ring == 0:
        return first
    if column == ring and row > -ring:
        step = ring + row - 1
    elif row == ring:
        step = 3 * ring - column - 1
    elif column == -ring:
        step = 5 * ring - row - 1
    else:
        step = 7 * ring + column - 1
    return first + (2 * ring - 1) * (2 * ring - 1) + step


def map_of(region: int) -> int:
    return (region - FIRST_DISTRICT) // _MAP_REGIONS


def district_corner(region: int) -> int:
    column, row = district_position(region)
    return spot_at(column * DISTRICT, row * DISTRICT, 0, space_of_map(map_of(region)))


def district_position(region: int) -> tuple[int, int]:
    number = (region - FIRST_DISTRICT) % _MAP_REGIONS
    if number == 0:
        return 0, 0
    ring = (math.isqrt(number) + 1) // 2
    side, step = divmod(number - (2 * ring - 1) ** 2, 2 * ring)
    along = step + 1 - ring
    return [(ring, along), (-along, ring), (-ring, -along), (along, -ring)][side]


@kernel
def region_at(spot: int) -> int:
    """The number of the district or drawn location that holds a spot."""
    if not is_generated(space_of(spot)):
        return FIRST_LOCATION + space_of(spot) - 1
    return district_at(map_in(space_of(spot)), x_of(spot) // DISTRICT, y_of(spot) // DISTRICT)


@kernel
def is_unfilled(atlas: Atlas, spot: int) -> bool:
    """Whether `spot` is in a planned district, and its chunk is not loaded."""
    return is_generated(space_of(spot)) and not is_loaded(atlas, spot) and has_region(atlas, region_at(spot))


@kernel
def place_at(atlas: Atlas, spot: int) -> int:
    """The id of the place that holds a walkable `spot`: the streets, if no other does."""
    first = streets_row(atlas, region_at(spot) * REGION_SIZE)
    for row in range(first + 1, first + atlas.places[first].place_count):
        if contains(atlas.places[row], spot):
            return atlas.places[row].id
    return atlas.places[first].id


@kernel
def streets_at(spot: int) -> int:
    """The id of the streets of the region that holds `spot`."""
    return region_at(spot) * REGION_SIZE
