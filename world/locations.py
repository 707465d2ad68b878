"""Hand-drawn locations. Each is a region in a space of its own, with its north-west corner at (0, 0)."""

import numpy as np

from ..content.catalog import rows_from
from ..content.documents import Origins, PackError
from ..content.schema import DrawnPlace, Pack
from ..state.characters import FIRST_LOCATION, REGION_SIZE
from ..state.kernels import compiled_on_demand
from ..state.records import Array, Grid, Ints, as_ints
from ..state.spots import spot_at
from .atlas import CHUNK, Place
from .geography import Patch, Region, doubled
from .palette import Palette


def location_region(pack: Pack, key: str) -> int:
    return FIRST_LOCATION + list(pack.locations).index(key)


def build_location(pack: Pack, palette: Palette, key: str, origins: Origins) -> Region:
    location, numbers, region = pack.locations[key], palette.by_location[key], location_region(pack, key)
    metres = np.array([[numbers.get(tile, numbers["F"]) for tile in row] for row in location.tiles], np.int16)
    for (x, y), number in palette.overridden[key].items():
        metres[y, x] = number
    areas = _connected_areas(palette.types["cost"][metres] > 0)
    main = _main_area(areas, list(location.places.values()))
    if problems := [
        origins.problem(("locations", key, "places", name), why)
        for name, place in location.places.items()
        if (why := _why_unreachable(_covered(areas, place), main, place))
    ]:
        raise PackError(*problems)

    def spot(x: int, y: int) -> int:
        return spot_at(2 * x, 2 * y, location.z, region - FIRST_LOCATION + 1)

    def row(x: int, y: int, covered: Array) -> dict[str, int]:
        height, width = covered.shape
        tiles = np.argwhere(covered == main)
        south, east = tiles[np.abs(2 * tiles - (height - 1, width - 1)).sum(axis=1).argmin()].tolist()
        return {"corner": spot(x, y), "width": 2 * width, "height": 2 * height, "entrance": spot(x + east, y + south)}

    rows = [row(0, 0, areas)]
    for place in location.places.values():
        building = list(pack.buildings).index(place.building) if place.building in pack.buildings else -1
        about = {"kind": place.kind, "residents": place.residents, "building": building}
        rows.append(row(place.x, place.y, _covered(areas, place)) | about)
    tiles = doubled(metres)
    padded = np.pad(tiles, [(0, -size % CHUNK) for size in tiles.shape])
    return Region(numbered(rows_from(Place, rows), region), [Patch(spot(0, 0), padded)])


def numbered(places: Array, region: int) -> Array:
    """Give a region's places their ids, and its homes their residents'."""
    places["id"] = region * REGION_SIZE + np.arange(len(places))
    places["first_resident"] = region * REGION_SIZE + 1 + np.cumsum(places["residents"]) - places["residents"]
    places["place_count"][0] = len(places)
    return places


def _covered(areas: Array, place: DrawnPlace) -> Array:
    return areas[place.y : place.y + place.height, place.x : place.x + place.width]


def _main_area(areas: Array, places: list[DrawnPlace]) -> int:
    """The area that touches the most places, and of those the largest."""
    score = np.bincount(areas.ravel())
    for place in places:
        score[np.unique(_covered(areas, place))] += areas.size
    score[0] = 0
    return int(score.argmax())


def _why_unreachable(covered: Array, main: int, place: DrawnPlace) -> str | None:
    if not covered.any():
        return "nobody can reach it: it has no walkable tile"
    if len(cut_off := np.argwhere((covered != 0) & (covered != main))):
        y, x = cut_off[0].tolist()
        return f"nobody can reach it: no way leads to ({place.x + x}, {place.y + y}) from the rest of the map"
    return None


def _connected_areas(walkable: Array) -> Array:
    """A number for each connected area; 0 where nobody can walk."""
    areas = -as_ints(np.pad(walkable, 1))
    _label(areas, np.empty(areas.size, np.int64))
    return areas[1:-1, 1:-1]


@compiled_on_demand
def _label(areas: Grid, stack: Ints) -> None:
    width, label = areas.shape[1], 0
    for start in range(areas.size):
        if areas[start // width, start % width] >= 0:
            continue
        label += 1
        areas[start // width, start % width], stack[0], waiting = label, start, 1
        while waiting:
            waiting -= 1
            here = stack[waiting]
            for there in (here - 1, here + 1, here - width, here + width):
                if areas[there // width, there % width] < 0:
                    areas[there // width, there % width], stack[waiting] = label, there
                    waiting += 1
