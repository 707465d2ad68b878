"""What is drawn by hand. A location is a region in a space of its own, which begins at (0, 0)."""

import numpy as np

from ...content.lookup.sites import places_of
from ...content.lookup.walkable_areas import Surveys
from ...content.schema.pack import Pack
from ...state.characters import FIRST_LOCATION
from ...state.spaces import FIRST_MOVING_SPACE
from ...state.spots import on_floor, shifted, spot_at
from ...state.tables.records import Array, rows_from
from .atlas import Place
from .loaded_map import Chunks, cut_up
from .palette import Palette
from .plans import Region, numbered

Drawing = tuple[str, str]  # a key of `Pack.drawn`


def drawn_spaces(pack: Pack) -> dict[int, Drawing]:
    spaces = {space: ("locations", key) for space, key in enumerate(pack.locations, 1)}
    return spaces | dict(enumerate(pack.moving, FIRST_MOVING_SPACE))


def drawn_region(pack: Pack, palette: Palette, space: int, drawing: Drawing) -> Region:
    location, origin = pack.drawn[drawing], spot_at(0, 0, 0, space)
    surveys, floors = Surveys(location, pack.palette), location.levels.values()
    streets = {
        "corner": on_floor(origin, location.z),
        "width": 2 * max(len(floor.tiles[0]) for floor in floors),
        "height": 2 * max(len(floor.tiles) for floor in floors),
        "entrance": _spot(origin, location.z, surveys[location.z].entrance()),
    }
    places = rows_from(Place, [streets, *drawn_places(pack, palette, drawing, origin, surveys)])
    return Region(numbered(places, FIRST_LOCATION + space - 1))


def drawn_places(pack: Pack, palette: Palette, drawing: Drawing, origin: int, surveys: Surveys) -> list[dict[str, int]]:
    locked_out = _without_each_lock(pack, palette, drawing)
    return [
        {
            "corner": _spot(origin, z, (place.x, place.y)),
            "width": 2 * place.width,
            "height": 2 * place.height,
            "entrance": _spot(origin, z, middle),
            "kind": place.kind,
            "residents": place.residents,
            "building": list(pack.buildings).index(place.building) if place.building in pack.buildings else -1,
            "wing": surveys.wing_at(z, middle),
            "locks": sum(
                lock for lock, shut in locked_out.items() if shut.wing_at(z, middle) != surveys.wing_at(z, middle) == 0
            ),
            "draw": 4 * place.width * place.height,
        }
        for _, z, place in places_of(pack.drawn[drawing])
        if (middle := surveys[z].middle_of(place))
    ]


def _without_each_lock(pack: Pack, palette: Palette, drawing: Drawing) -> dict[int, Surveys]:
    location, locks = pack.drawn[drawing], palette.types["lock"]
    floors = {z: locks[drawn_floor(pack, palette, drawing, z)] for z in location.levels if palette.locks}
    bits = {bit for floor in floors.values() for bit in np.unique(floor).tolist() if bit}
    return {bit: Surveys(location, pack.palette, {z: floor == bit for z, floor in floors.items()}) for bit in bits}


def drawn_floor(pack: Pack, palette: Palette, drawing: Drawing, z: int) -> Array:
    numbers, rows = palette.by_drawing[drawing], pack.drawn[drawing].levels[z].tiles
    metres = np.array([[numbers.get(tile, numbers["F"]) for tile in row] for row in rows], np.int16)
    for (x, y), number in palette.overridden[drawing, z].items():
        metres[y, x] = number
    return metres


def drawn_chunks(pack: Pack, palette: Palette, space: int, drawing: Drawing) -> Chunks:
    floors = {z: drawn_floor(pack, palette, drawing, z) for z in pack.drawn[drawing].levels}
    return {corner: chunk for z in floors for corner, chunk in cut_up(spot_at(0, 0, z, space), floors[z]).items()}


def _spot(origin: int, z: int, metre: tuple[int, int]) -> int:
    return on_floor(shifted(origin, 2 * metre[0], 2 * metre[1]), z)
