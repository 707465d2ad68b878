"""Hand-drawn locations. Each is a region in a space of its own, with its north-west corner at (0, 0)."""

import numpy as np

from ..content.catalog import rows_from
from ..content.schema import Pack
from ..content.sites import Site, Sites, location_region, places_of
from ..state.characters import REGION_SIZE
from ..state.records import Array
from .atlas import CHUNK, Place
from .geography import Patch, Region, doubled
from .palette import Palette


def build_location(pack: Pack, palette: Palette, key: str) -> Region:
    location, numbers, sites = pack.locations[key], palette.by_location[key], Sites(pack)
    patches = []
    for z, floor in location.levels.items():
        metres = np.array([[numbers.get(tile, numbers["F"]) for tile in row] for row in floor.tiles], np.int16)
        for (x, y), number in palette.overridden[key, z].items():
            metres[y, x] = number
        tiles = doubled(metres)
        patches.append(Patch(sites.spot_at(key, z, 0, 0), np.pad(tiles, [(0, -size % CHUNK) for size in tiles.shape])))

    floors, entrance = location.levels.values(), sites.survey(key, location.z).entrance()
    streets = {
        "corner": patches[0].corner,
        "width": 2 * max(len(floor.tiles[0]) for floor in floors),
        "height": 2 * max(len(floor.tiles) for floor in floors),
        "entrance": sites.spot_at(key, location.z, *entrance),
    }
    places = [
        {
            "corner": sites.spot_at(key, z, place.x, place.y),
            "width": 2 * place.width,
            "height": 2 * place.height,
            "entrance": sites.spot(Site(key, z, place, 0)),
            "kind": place.kind,
            "residents": place.residents,
            "building": list(pack.buildings).index(place.building) if place.building in pack.buildings else -1,
        }
        for _, z, place in places_of(location)
    ]
    return Region(numbered(rows_from(Place, [streets, *places]), location_region(pack, key)), patches)


def numbered(places: Array, region: int) -> Array:
    """Give a region's places their ids, and its homes their residents'."""
    places["id"] = region * REGION_SIZE + np.arange(len(places))
    places["first_resident"] = region * REGION_SIZE + 1 + np.cumsum(places["residents"]) - places["residents"]
    places["place_count"][0] = len(places)
    return places
