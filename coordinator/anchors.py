"""Anchors: the spots that the tiers gather around. They are the foci, or the start while there are none."""

from typing import NamedTuple

import numpy as np

from ..content.sites import location_region
from ..state.characters import FIRST_DISTRICT, Body, Control, Scope
from ..state.index import ABSENT, find_all, index_of
from ..state.kernels import kernel
from ..state.records import Grid, Ints, as_ints
from ..state.spots import FAR, space_of, tiles_apart
from ..world.atlas import Place, tiles_outside
from ..world.regions import DISTRICT, TOWN_CENTRE
from .authority import Authority

ELSEWHERE = 1 << 20  # how far the districts count as being while every anchor is in a drawn location
EVERYWHERE = 2 * FAR


class Anchors(NamedTuple):
    spots: Ints
    extra_tiles: Ints  # added to every distance from the spot
    foci: int
    tagged: Ints
    tags: Grid  # an index of `tagged`


def start_spot(authority: Authority) -> int:
    pack = authority.stage.pack
    region = location_region(pack, pack.begins_in) if pack.begins_in else FIRST_DISTRICT
    return int(authority.stage.geography.regions[region]["entrance"][0])


def find_anchors(authority: Authority) -> Anchors:
    foci = authority.active.column(Control)["controller"].nonzero()[0]
    spots = authority.active.column(Body)["at"][foci].tolist() or [start_spot(authority)]
    extra = [0] * len(spots)
    if authority.stage.pack.districts and all(map(space_of, spots)):
        spots, extra = [*spots, TOWN_CENTRE], [*extra, ELSEWHERE]
    scopes = authority.active.column(Scope)
    tagged = np.unique(scopes["npc"][foci][scopes["expires"][foci] > authority.tick])
    tagged = tagged[find_all(authority.departed, tagged) == ABSENT]
    return Anchors(as_ints(spots), as_ints(extra), len(foci), tagged, index_of(tagged))


@kernel
def tiles_to_spot(anchors: Anchors, spot: int) -> int:
    least = FAR
    for number in range(len(anchors.spots)):
        least = min(least, tiles_apart(int(anchors.spots[number]), spot) + int(anchors.extra_tiles[number]))
    return least


@kernel
def tiles_to_place(anchors: Anchors, place: Place) -> int:
    """Never more than the distance to any spot in it."""
    least = FAR
    for number in range(len(anchors.spots)):
        least = min(least, tiles_outside(place, int(anchors.spots[number])) + int(anchors.extra_tiles[number]))
    return least


@kernel
def widened(radius: int) -> int:
    return radius + radius // 2 + 8 if radius < 8 * DISTRICT else EVERYWHERE
