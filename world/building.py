"""Turns a district's plan into tiles, one block at a time. Drawing is in metres, and doubled at the end."""

import numpy as np

from ..content.schema import Building, Pack
from ..state.chance import Dice
from ..state.records import Array
from ..state.spots import corner_of, shifted, x_of, y_of
from .atlas import Place
from .districts import BLOCK, BLOCKS, plan_district
from .geography import Patch, Region, doubled
from .palette import Palette
from .regions import DISTRICT


def build_district(pack: Pack, palette: Palette, seed: int, region: int) -> Region:
    places = plan_district(pack, seed, region)
    return Region(places, [build_block(pack, palette, seed, places, block) for block in range(BLOCKS)])


def build_block(pack: Pack, palette: Palette, seed: int, places: Array, block: int) -> Patch:
    assert pack.districts
    row, column = divmod(block, DISTRICT // BLOCK)
    corner = shifted(int(places["corner"][0]), column * BLOCK, row * BLOCK)
    metres = np.full((BLOCK // 2, BLOCK // 2), palette.shared[pack.districts.street], np.int16)
    here = places[1:][corner_of(places["corner"][1:], BLOCK) == corner]  # type: ignore[arg-type]

    def in_metres(spot: int) -> tuple[int, int]:
        return (x_of(spot) - x_of(corner)) // 2, (y_of(spot) - y_of(corner)) // 2

    def around(grid: Array, place: Place, margin: int) -> Array:
        x, y = in_metres(place.corner)
        return grid[y - margin : y + place.height // 2 + margin, x - margin : x + place.width // 2 + margin]

    for place in here:
        around(metres, place, 2)[...] = palette.shared[pack.districts.pavement]
    buildings = list(pack.buildings.values())
    for place in here:
        (west, north), (x, y) = in_metres(place.corner), in_metres(place.entrance)
        east, south = west + place.width // 2 - 1, north + place.height // 2 - 1
        # Turned so that the front is always the top row.
        plot = np.rot90(around(metres, place, 1), place.front // 2)
        door = 1 + (x - west, y - north, east - x, south - y)[place.front // 2]
        _draw(plot, door, buildings[place.building], palette.shared, Dice(seed, place.id, "building"))
    return Patch(corner, doubled(metres))


def _draw(plot: Array, door: int, building: Building, tiles: dict[str, int], dice: Dice) -> None:
    depth, width = plot.shape
    if building.wall:
        plot[...] = tiles[building.wall]
    walls = [number * (depth - 1) // len(building.rooms) for number in range(len(building.rooms) + 1)]
    for room, front, back in zip(building.rooms, walls, walls[1:], strict=False):
        floor = plot[front + 1 : back, 1:-1]
        floor[...] = tiles[room.floor]
        if building.scatter:
            # On every third row and column and away from the edges, so that it can never close off a tile.
            for y, x in np.ndindex(*floor[2:-1:3, 2:-1:3].shape):
                if dice.between(0, 2) == 0:
                    floor[2 + 3 * y, 2 + 3 * x] = tiles[building.scatter]
        if room.furniture:
            floor[:: -room.spacing, :: room.spacing] = tiles[room.furniture]
        if room.fixture:
            floor[0, -1] = tiles[room.fixture]
        if building.wall and building.door:
            plot[front, dice.between(1, width - 2) if front else door] = tiles[building.door]
