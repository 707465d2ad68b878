"""Which region lies where. Districts tile space 0 without end, numbered in a spiral from the one at the origin."""

import math

from ..state.characters import FIRST_DISTRICT, FIRST_LOCATION, REGION_SIZE
from ..state.kernels import kernel
from ..state.spots import space_of, spot_at, x_of, y_of
from .atlas import Atlas, contains, streets_row

DISTRICT = 512  # tiles
TOWN_CENTRE = spot_at(DISTRICT // 2, DISTRICT // 2, 0, 0)


@kernel
def district_at(column: int, row: int) -> int:
    """The region number of the district `column` east and `row` south of the first."""
    ring = max(abs(column), abs(row))
    if ring == 0:
        return FIRST_DISTRICT
    if column == ring and row > -ring:
        step = ring + row - 1
    elif row == ring:
        step = 3 * ring - column - 1
    elif column == -ring:
        step = 5 * ring - row - 1
    else:
        step = 7 * ring + column - 1
    return FIRST_DISTRICT + (2 * ring - 1) * (2 * ring - 1) + step


def district_position(region: int) -> tuple[int, int]:
    number = region - FIRST_DISTRICT
    if number == 0:
        return 0, 0
    ring = (math.isqrt(number) + 1) // 2
    side, step = divmod(number - (2 * ring - 1) ** 2, 2 * ring)
    along = step + 1 - ring
    return [(ring, along), (-along, ring), (-ring, -along), (along, -ring)][side]


@kernel
def region_at(spot: int) -> int:
    if space_of(spot):
        return FIRST_LOCATION + space_of(spot) - 1
    return district_at(x_of(spot) // DISTRICT, y_of(spot) // DISTRICT)


@kernel
def place_at(atlas: Atlas, spot: int) -> int:
    """The id of the place that holds a walkable `spot`: the streets, if no other does."""
    first = streets_row(atlas, region_at(spot) * REGION_SIZE)
    for row in range(first + 1, first + atlas.places[first].place_count):
        if contains(atlas.places[row], spot):
            return atlas.places[row].id
    return atlas.places[first].id
