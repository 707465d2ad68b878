"""Gives each of a district's households a home of its own."""

import numpy as np

from ...content.schema.drawn_maps import PlaceKind
from ...content.schema.generated_maps import Districts
from ...content.schema.pack import Pack
from ...state.tables.records import Array, plain_rows
from ..map.plans import VACANT
from .building import flat_walls, size_of
from .noise import speckle

_TILES_EACH = 24  # the least floor space for each of a household: 6 square metres


def build_higher(pack: Pack, districts: Districts, structures: Array) -> None:
    """Add storeys to blocks of flats, as far as each may go, until there are homes enough."""
    if not (shares := districts.households):
        return
    buildings, flats, highest = list(pack.buildings.values()), np.zeros(len(structures), np.int64), []
    for row, structure in enumerate(plain_rows(structures)):
        building = buildings[structure.building]
        if structure.building != VACANT and building.kind == PlaceKind.HOME:
            flats[row] = len(flat_walls(building, size_of(structure)[0])) - 1 if building.has_stairs else 1
        highest.append(building.storeys[1] if flats[row] > 1 else 0)
    wanted = districts.residents * sum(shares) // sum(size * share for size, share in enumerate(shares, 1))
    wanted += districts.empty_homes
    while (short := wanted - flats @ structures["storeys"]) > 0:
        if not len(low := np.flatnonzero(structures["storeys"] < highest)):
            return
        structures["storeys"][low[: np.searchsorted(flats[low].cumsum(), short) + 1]] += 1


def household_sizes(districts: Districts, homes: Array, luck: int) -> Array:
    """They add up to the district's residents. Homes that are left over stand empty, and too few are overcrowded."""
    shares, numbers = np.cumsum(districts.households), np.arange(len(homes))
    room = (homes["width"].astype(np.int64) * homes["height"] // _TILES_EACH).clip(1, len(shares))
    sizes = np.minimum(room, 1 + np.searchsorted(shares * 100, speckle(luck, numbers, 0) * shares[-1], "right"))
    order = np.argsort(speckle(luck, numbers, 1), kind="stable")
    empty, order = np.split(order, [min(districts.empty_homes, len(order) // 4)])
    sizes[empty] = 0
    housed = np.minimum(sizes[order].cumsum(), districts.residents)
    sizes[order] = np.diff(housed, prepend=0)
    while short := districts.residents - sizes.sum():
        roomy = order[sizes[order] < room[order]]
        sizes[(roomy if len(roomy) else order)[:short]] += 1
    result: Array = sizes
    return result
