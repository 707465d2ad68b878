"""Remembered tiles and fog, as runs. Each look and zone is described before its first use."""

from typing import Annotated, cast

import numpy as np

from ....content.schema.drawn_maps import PlaceKind, Tile
from ....protocol.replies import Look, Zone
from ....state.characters import FIRST_DISTRICT, REGION_SIZE
from ....state.compiling.kernels import compiled_on_demand, kernel
from ....state.player_memory import PAGE, Tiles
from ....state.rng import mix
from ....state.spots import same_floor, space_of, x_of, y_of, z_of
from ....state.tables.records import Array, Grid, Ints, Rows, Shape, as_ints
from ....world.map.atlas import Place
from ....world.map.locations import drawn_spaces
from ....world.map.regions import district_position, map_of, region_at
from ...context import Context
from .percept import FieldOfView

_Page = Annotated[Array, Shape(np.int16, 1)]
_NO_RUN = [0] * 4
_UNSEEN, _NOWHERE = np.zeros(PAGE * PAGE, np.int16), Place.array(1)


class RememberedTiles:
    def __init__(self, context: Context) -> None:
        palette = context.loaded_map.palette.tiles
        self._context, self._palette, self._regions = context, palette, context.loaded_map.regions
        self._sent: dict[int, Array] = {}
        # Looks are numbered as they are met, and by content: a palette number would single out a tile with a secret.
        self._looks: dict[tuple[object, ...], int] = {}
        self._look_of: dict[int, int] = {}  # by palette number
        self._variants = as_ints(
            [(-1 if one.visual_variant is None else one.visual_variant, one.visual_variants) for one in palette]
        )
        self._zone_of, self._news = np.empty(PAGE * PAGE, np.int64), np.empty((PAGE * PAGE, 6), np.int64)
        self._zones: set[int] = set()
        self.new_looks: list[Look] = []
        self.new_zones: list[Zone] = []

    def discoveries(self, pages: list[tuple[int, Array]]) -> list[list[int]]:
        """[x, y, z, count, look, zone, variant] for what differs from the last time."""
        runs, news = [], self._news
        for corner, tiles in pages:
            region, z = self._regions.get(region_at(corner)), z_of(corner)
            places, sent = region.places if region else _NOWHERE, self._sent.get(corner, _UNSEEN)
            count = _news(tiles, sent, corner, places, self._variants, self._zone_of, news)
            self._sent[corner], last = tiles, _NO_RUN
            for x, y, length, number, zone, variant in news[:count].tolist():
                if (look := self._look_of.get(number)) is None:
                    look = self._look_of[number] = self._look(self._palette[number])
                if zone not in self._zones:
                    self.zone(zone)
                if last[0] + last[3] == x and last[1] == y and last[4:] == [look, zone, variant]:
                    last[3] += length
                else:
                    runs.append(last := [x, y, z, length, look, zone, variant])
        return runs

    def zone(self, place: int) -> int:
        if place not in self._zones and place // REGION_SIZE in self._regions:
            self._zones.add(place)
            self.new_zones.append(describe_zone(self._context, place))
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
            tile.is_open,
            *tile.uses,
        )
        if key not in self._looks:
            self._looks[key] = len(self._looks) + 1
            self.new_looks.append(describe_look(self._looks[key], tile))
        return self._looks[key]


def describe_zone(context: Context, place: int) -> Zone:
    (region, index), pack, named = divmod(place, REGION_SIZE), context.pack, context.place_names.of(place)
    places = context.loaded_map.regions[region].places
    if region < FIRST_DISTRICT:
        location = drawn_spaces(pack)[space_of(int(places["corner"][0]))][1]
    else:
        on_map = list(pack.generated)[map_of(region)] if map_of(region) else "district"
        location = "{}:{},{}".format(on_map, *district_position(region))
    building, corner = int(places["building"][index]), int(places["corner"][0])
    zone: Zone = {
        "zone": place,
        "kind": PlaceKind(places["kind"][index]).name.lower(),
        "building": list(pack.buildings)[building] if building >= 0 else None,
        "location": location,
        "origin": [x_of(corner), y_of(corner)],
    }
    if named.name:
        zone["name"] = named.name
    if named.address:
        zone["address"] = named.address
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
    if tile.is_open:
        look["open"] = True
    if tile.passage:
        look["passage"] = tile.passage.name.lower()
    return cast(Look, look | dict.fromkeys(tile.uses, True))


def visible_runs(view: FieldOfView) -> list[list[int]]:
    """[x, y, count] for the tiles in view."""
    found = np.empty((view.tiles.size // 2, 3), np.int64)
    runs: list[list[int]] = found[: _runs(view.tiles, view.corner, found)].tolist()
    return runs


def things_within(view: FieldOfView, things: Ints, at: int, reach: int, kinds: int) -> list[list[int]]:
    """[x, y, the square of its distance, its entry in `things`] for each tile in view that has one of these bits."""
    found = np.empty((min(view.tiles.size, (2 * reach + 1) ** 2), 4), np.int64)
    tiles: list[list[int]] = found[: _things(view.tiles, view.corner, things, at, reach, kinds, found)].tolist()
    return tiles


@compiled_on_demand
def _news(tiles: _Page, sent: _Page, corner: int, places: Rows[Place], variants: Grid, zones: Ints, runs: Grid) -> int:
    """[x, y, count, palette number, place, variant] for the runs of tiles that differ."""
    _paint_zones(corner, places, zones)
    count, last = 0, -1
    for cell in range(len(tiles)):
        if tiles[cell] != sent[cell]:
            x, y, number, run = x_of(corner) + cell % PAGE, y_of(corner) + cell // PAGE, tiles[cell], runs[count - 1]
            variant = _variant(variants[number, 0], variants[number, 1], x, y)
            if last == cell - 1 and cell % PAGE and run[3] == number and run[4] == zones[cell] and run[5] == variant:
                run[2] += 1
            else:
                run, count = runs[count], count + 1
                run[0], run[1], run[2], run[3], run[4], run[5] = x, y, 1, number, zones[cell], variant
            last = cell
    return count


@kernel
def _paint_zones(corner: int, places: Rows[Place], zones: Ints) -> None:
    """The first place that holds each tile of a page. The streets take what no other does."""
    for cell in range(len(zones)):
        zones[cell] = places[0].id
    for row in range(len(places) - 1, 0, -1):
        place = places[row]
        west, north = x_of(place.corner) - x_of(corner), y_of(place.corner) - y_of(corner)
        if west < PAGE and west + place.width > 0 and same_floor(place.corner, corner):
            for y in range(max(0, north), min(PAGE, north + place.height)):
                for x in range(max(0, west), min(PAGE, west + place.width)):
                    zones[y * PAGE + x] = place.id


@compiled_on_demand
def _runs(tiles: Tiles, corner: int, runs: Grid) -> int:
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
def _things(tiles: Tiles, corner: int, things: Ints, at: int, reach: int, kinds: int, found: Grid) -> int:
    count, east, south = 0, x_of(at) - x_of(corner), y_of(at) - y_of(corner)
    for y in range(max(0, south - reach), min(tiles.shape[0], south + reach + 1)):
        for x in range(max(0, east - reach), min(tiles.shape[1], east + reach + 1)):
            square = (x - east) * (x - east) + (y - south) * (y - south)
            if things[tiles[y, x]] & kinds and square <= reach * reach:
                row, count = found[count], count + 1
                row[0], row[1], row[2], row[3] = x_of(corner) + x, y_of(corner) + y, square, things[tiles[y, x]]
    return count


@kernel
def _variant(drawn: int, variants: int, x: int, y: int) -> int:
    """The same for all four tiles of a square metre, for every client, and in every game."""
    if drawn >= 0:
        return int(drawn)
    return mix(mix(x >> 1) ^ y >> 1) % int(variants) if variants > 1 else 0
