"""Remembered tiles and fog, as runs. Each look and zone is described before its first use."""

import numpy as np

from ..content.drawn import PlaceKind, Tile
from ..content.schema import Pack
from ..content.sites import places_of
from ..protocol.replies import Look, Zone
from ..state.chance import mix
from ..state.characters import FIRST_DISTRICT, REGION_SIZE
from ..state.recollections import PAGE
from ..state.records import Array
from ..state.spots import position_of, same_floor, space_of, x_of, y_of
from ..world.locations import drawn_spaces
from ..world.plans import Region
from ..world.regions import district_position, map_of, region_at
from .percept import Outlook


class Scenery:
    def __init__(self, pack: Pack, palette: list[Tile], regions: dict[int, Region]) -> None:
        self._pack, self._palette, self._regions = pack, palette, regions
        self._sent: dict[int, Array] = {}
        # Looks are numbered as they are met, and by content: a palette number would single out a tile with a secret.
        self._looks: dict[tuple[object, ...], int] = {}
        self._zones: set[int] = set()
        self.new_looks: list[Look] = []
        self.new_zones: list[Zone] = []

    def discoveries(self, pages: list[tuple[int, Array]]) -> list[list[int]]:
        """[x, y, z, count, look, zone, variant] for what differs from the last time."""
        runs = []
        for corner, tiles in pages:
            news = tiles != self._sent.get(corner, 0)
            self._sent[corner], (west, north, z, _) = tiles, position_of(corner)
            south, east = news.reshape(PAGE, PAGE).nonzero()
            zones = self._zones_at(corner, west + east, north + south)
            last: list[int] = []
            for x, y, number, zone in np.column_stack((west + east, north + south, tiles[news], zones)).tolist():
                tile = self._palette[number]
                rest = [self._look(tile), self.zone(zone), _variant(tile, x, y)]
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

    def _zones_at(self, corner: int, x: Array, y: Array) -> Array:
        region = self._regions.get(region_at(corner))
        if region is None or not len(x):
            return np.zeros(len(x), np.int64)
        places = np.roll(region.places[["id", "corner", "width", "height"]], -1)  # the streets, last, take what is left
        east, south = x[:, None] - x_of(places["corner"]), y[:, None] - y_of(places["corner"])  # type: ignore[arg-type]
        inside = (east >= 0) & (east < places["width"]) & (south >= 0) & (south < places["height"])
        inside &= same_floor(places["corner"], corner)  # type: ignore[arg-type]
        inside[:, -1] = True
        zones: Array = places["id"][inside.argmax(axis=1)]
        return zones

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
            tile.has_lock,
            tile.holds is None,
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
    if tile.has_lock:
        look["lock"] = True
    if tile.holds is not None:
        look["container"] = True
    return look


def visible_runs(outlook: Outlook) -> list[list[int]]:
    """[x, y, count] for the tiles in view."""
    south, east = np.diff(outlook.tiles != 0, axis=1, prepend=False, append=False).nonzero()
    starts = east[::2] + x_of(outlook.corner), south[::2] + y_of(outlook.corner)
    runs: list[list[int]] = np.column_stack((*starts, east[1::2] - east[::2])).tolist()
    return runs


def _variant(tile: Tile, x: int, y: int) -> int:
    """The same for all four tiles of a square metre, for every client, and in every game."""
    if tile.visual_variant is not None:
        return tile.visual_variant
    return mix(mix(x >> 1) ^ y >> 1) % tile.visual_variants if tile.visual_variants > 1 else 0
