"""Remembered tiles and fog, as runs. Each look and zone is described before its first use."""

from typing import Annotated, cast

import numpy as np

from ....content.lookup.sites import places_of
from ....content.schema.drawn_maps import PlaceKind, Tile
from ....content.schema.pack import Pack
from ....protocol.replies import Look, Zone
from ....state.characters import FIRST_DISTRICT, REGION_SIZE
from ....state.compiling.kernels import compiled_on_demand
from ....state.player_memory import PAGE
from ....state.rng import mix
from ....state.spots import position_of, same_floor, shifted, space_of, x_of, y_of
from ....state.tables.records import Array, Grid, Ints, Rows, Shape
from ....world.map.atlas import Place
from ....world.map.locations import drawn_spaces
from ....world.map.plans import Region
from ....world.map.regions import district_position, map_of, region_at
from .percept import FieldOfView

_Page = Annotated[Array, Shape(np.int16, 1)]
_Tiles = Annotated[Array, Shape(np.int16, 2)]
_UNSEEN, _NOWHERE = np.zeros(PAGE * PAGE, np.int16), Place.array(1)


class RememberedTiles:
    def __init__(self, pack: Pack, palette: list[Tile], regions: dict[int, Region]) -> None:
        self._pack, self._palette, self._regions = pack, palette, regions
        self._sent: dict[int, Array] = {}
        # Looks are numbered as they are met, and by content: a palette number would single out a tile with a secret.
        self._looks: dict[tuple[object, ...], int] = {}
        self._look_of: dict[int, int] = {}  # by palette number
        self._zones: set[int] = set()
        self.new_looks: list[Look] = []
        self.new_zones: list[Zone] = []

    def discoveries(self, pages: list[tuple[int, Array]]) -> list[list[int]]:
        """[x, y, z, count, look, zone, variant] for what differs from the last time."""
        runs = []
        for corner, tiles in pages:
            news = np.empty((PAGE * PAGE, 4), np.int64)
            region, (west, north, z, _) = self._regions.get(region_at(corner)), position_of(corner)
            count = _news(tiles, self._sent.get(corner, _UNSEEN), corner, region.places if region else _NOWHERE, news)
            self._sent[corner], last = tiles, list[int]()
            for x, y, number, zone in (news[:count] + (west, north, 0, 0)).tolist():
                tile = self._palette[number]
                if number not in self._look_of:
                    self._look_of[number] = self._look(tile)
                rest = [self._look_of[number], self.zone(zone), _variant(tile, x, y)]
                if last and (last[0] + last[3], last[1]) == (x, y) and last[4:] == rest:
                    last[3] += 1
                else:
                    runs.append(last := [x, y, z, 1, *rest])
        return runs

    def zone(self, place: int) -> int:
        if place not in self._zones and place // REGION_SIZE in self._regions:
            self._zones.add(place)
            self.new_zones.append(describe_zone(self._pack, self._regions, place))
        return place

    def _look(self, tile: Tile) -> int:
        key = (
            tile.kind,
            tile.walkable,
            tile.los_blocking,
            tile.material,
            tile.visual_base,
            tile.furniture,
            tile.color,
            tile.passage,
            *tile.uses,
        )
        if key not in self._looks:
            self._looks[key] = len(self._looks) + 1
            self.new_looks.append(describe_look(self._looks[key], tile))
        return self._looks[key]


def describe_zone(pack: Pack, regions: dict[int, Region], place: int) -> Zone:
    region, index = divmod(place, REGION_SIZE)
    places = regions[region].places
    if region < FIRST_DISTRICT:
        drawing = drawn_spaces(pack)[space_of(int(places["corner"][0]))]
        location, names = drawing[1], [key for key, _, _ in places_of(pack.drawn[drawing])]
        name = names[index - 1] if 0 < index <= len(names) else None
    else:
        on_map = list(pack.generated)[map_of(region)] if map_of(region) else "district"
        name, location = None, "{}:{},{}".format(on_map, *district_position(region))
    building, corner = int(places["building"][index]), int(places["corner"][0])
    zone: Zone = {
        "zone": place,
        "kind": PlaceKind(places["kind"][index]).name.lower(),
        "building": list(pack.buildings)[building] if building >= 0 else None,
        "location": location,
        "origin": [x_of(corner), y_of(corner)],
    }
    if name:
        zone["name"] = name
    return zone


def describe_look(number: int, tile: Tile) -> Look:
    look: Look = {
        "look": number,
        "kind": tile.kind.name.lower(),
        "walkable": tile.walkable,
        "blocks_sight": tile.los_blocking,
        "material": tile.material,
        "visual_base": tile.visual_base,
        "furniture": tile.furniture,
    }
    if tile.color:
        look["color"] = tile.color
    if tile.passage:
        look["passage"] = tile.passage.name.lower()
    return cast(Look, look | dict.fromkeys(tile.uses, True))


def visible_runs(view: FieldOfView) -> list[list[int]]:
    """[x, y, count] for the tiles in view."""
    found = np.empty((view.tiles.size // 2, 3), np.int64)
    runs: list[list[int]] = found[: _runs(view.tiles, view.corner, found)].tolist()
    return runs


def things_within(view: FieldOfView, things: Ints, at: int, reach: int, kinds: int) -> list[list[int]]:
    """[x, y] for the tiles in view whose entry in `things` has one of these bits."""
    found = np.empty((view.tiles.size, 2), np.int64)
    tiles: list[list[int]] = found[: _things(view.tiles, view.corner, things, at, reach, kinds, found)].tolist()
    return tiles


@compiled_on_demand
def _news(tiles: _Page, sent: _Page, corner: int, places: Rows[Place], news: Grid) -> int:
    """East, south, palette number and place of each tile that differs. The streets take what no other place holds."""
    count = 0
    for cell in range(len(tiles)):
        if tiles[cell] != sent[cell]:
            spot, zone = shifted(corner, cell % PAGE, cell // PAGE), places[0].id
            for row in range(1, len(places)):
                east, south = x_of(spot) - x_of(places[row].corner), y_of(spot) - y_of(places[row].corner)
                if (
                    0 <= east < places[row].width
                    and 0 <= south < places[row].height
                    and same_floor(places[row].corner, spot)
                ):
                    zone = places[row].id
                    break
            news[count, 0], news[count, 1], news[count, 2], news[count, 3] = (
                cell % PAGE,
                cell // PAGE,
                tiles[cell],
                zone,
            )
            count += 1
    return count


@compiled_on_demand
def _runs(tiles: _Tiles, corner: int, runs: Grid) -> int:
    count = 0
    for y in range(tiles.shape[0]):
        for x in range(tiles.shape[1]):
            if tiles[y, x] and x and tiles[y, x - 1]:
                runs[count - 1, 2] += 1
            elif tiles[y, x]:
                runs[count, 0], runs[count, 1], runs[count, 2] = x_of(corner) + x, y_of(corner) + y, 1
                count += 1
    return count


@compiled_on_demand
def _things(tiles: _Tiles, corner: int, things: Ints, at: int, reach: int, kinds: int, found: Grid) -> int:
    count, east, south = 0, x_of(at) - x_of(corner), y_of(at) - y_of(corner)
    for y in range(max(0, south - reach), min(tiles.shape[0], south + reach + 1)):
        for x in range(max(0, east - reach), min(tiles.shape[1], east + reach + 1)):
            if things[tiles[y, x]] & kinds and (x - east) * (x - east) + (y - south) * (y - south) <= reach * reach:
                found[count, 0], found[count, 1] = x_of(corner) + x, y_of(corner) + y
                count += 1
    return count


def _variant(tile: Tile, x: int, y: int) -> int:
    """The same for all four tiles of a square metre, for every client, and in every game."""
    if tile.visual_variant is not None:
        return tile.visual_variant
    return mix(mix(x >> 1) ^ y >> 1) % tile.visual_variants if tile.visual_variants > 1 else 0
