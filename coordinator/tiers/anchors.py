"""Anchors: the spots that the tiers gather around. They are the foci, or the start while there are none."""

from typing import NamedTuple

from ...content.lookup.sites import location_region
from ...state.characters import FIRST_DISTRICT, Body, Control, Scope
from ...state.compiling.kernels import kernel
from ...state.spaces import is_generated
from ...state.spots import FAR, space_of, tiles_apart, x_of, y_of, z_of
from ...state.tables.hash_map import ABSENT, find_all, index_of
from ...state.tables.records import Grid, Ints, as_ints
from ...workers.context import Context
from ...world.map.atlas import Place, tiles_outside
from ...world.map.regions import DISTRICT, TOWN_CENTRE
from ..characters import Characters
from ..terrain.ground import Ground

ELSEWHERE = 1 << 20  # how far the districts count as being while every anchor is on another map
EVERYWHERE = 2 * FAR
_GATE_TILES = 48  # how near to a gate a focus must be for the tiers to reach through it
_TO_A_DRAWN_MAP, _TO_A_GENERATED_MAP = 40, 200  # how far the other side counts as being
_FLOOR_TILES = 40  # and each floor beyond the next


class Anchors(NamedTuple):
    spots: Ints
    extra_tiles: Ints  # added to every distance from the spot
    foci: int
    tagged: Ints
    tags: Grid  # an index of `tagged`


def start_spot(context: Context) -> int:
    pack = context.pack
    region = location_region(pack, pack.begins_in) if pack.begins_in else FIRST_DISTRICT
    return int(context.loaded_map.regions[region].places["entrance"][0])


def find_anchors(characters: Characters, ground: Ground) -> Anchors:
    foci = characters.active.column(Control)["controller"].nonzero()[0]
    spots = characters.active.column(Body)["at"][foci].tolist() or [start_spot(characters.context)]
    spots, extra = _through_gates(ground, spots)
    if characters.context.pack.districts and all(map(space_of, spots)):
        spots, extra = [*spots, TOWN_CENTRE], [*extra, ELSEWHERE]
    scopes = characters.active.column(Scope)
    tagged = as_ints(sorted(set(scopes["npc"][foci][scopes["expires"][foci] > characters.tick].tolist())))
    tagged = tagged[find_all(characters.departed, tagged) == ABSENT]
    return Anchors(as_ints(spots), as_ints(extra), len(foci), tagged, index_of(tagged))


def _through_gates(ground: Ground, spots: list[int]) -> tuple[list[int], list[int]]:
    """With the far side of each gate nearby, and for whoever is in a moving location, where it lies or is bound."""
    anchors, pairs = dict.fromkeys(spots, 0), ground.gates.pairs.tolist()
    for spot in spots:
        ends = [(there, tiles_apart(spot, here)) for pair in pairs for here, there in (pair, pair[::-1])]
        ends = [
            (there, tiles + (_TO_A_GENERATED_MAP if is_generated(space_of(there)) else _TO_A_DRAWN_MAP))
            for there, tiles in ends
            if tiles <= _GATE_TILES
        ]
        if link := ground.gates.links.get(space_of(spot)):
            ends.append((link.dock, _TO_A_DRAWN_MAP if link.is_open else _TO_A_GENERATED_MAP))
        for there, tiles in ends:
            anchors[there] = min(tiles, anchors.get(there, tiles))
    return list(anchors), list(anchors.values())


@kernel
def tiles_to_home(anchors: Anchors, spot: int) -> int:
    """On the map, whatever its floor."""
    least = FAR
    for number in range(len(anchors.spots)):
        anchor, room = int(anchors.spots[number]), least - int(anchors.extra_tiles[number])
        east, south = x_of(spot) - x_of(anchor), y_of(spot) - y_of(anchor)
        if east * east + south * south < room * room:  # most are too far to be worth a square root
            least = min(least, tiles_apart(anchor, spot) + int(anchors.extra_tiles[number]))
    return least


@kernel
def _tiles_up(anchors: Anchors, number: int, spot: int) -> int:
    floors = abs(z_of(int(anchors.spots[number])) - z_of(spot))
    return int(anchors.extra_tiles[number]) + _FLOOR_TILES * max(0, floors - 1)


@kernel
def tiles_to_spot(anchors: Anchors, spot: int) -> int:
    least = FAR
    for number in range(len(anchors.spots)):
        least = min(least, tiles_apart(int(anchors.spots[number]), spot) + _tiles_up(anchors, number, spot))
    return least


@kernel
def tiles_to_place(anchors: Anchors, place: Place) -> int:
    """Never more than the distance to any spot in it. The streets take in every floor."""
    least = FAR
    for number in range(len(anchors.spots)):
        extra = int(anchors.extra_tiles[number]) if place.place_count else _tiles_up(anchors, number, place.corner)
        least = min(least, tiles_outside(place, int(anchors.spots[number])) + extra)
    return least


@kernel
def widened(radius: int) -> int:
    return radius + radius // 2 + 8 if radius < 8 * DISTRICT else EVERYWHERE
