"""Draws one floor of one building, as if its street were to the north: [how deep, how far along its front].

A building of several floors has a hall down its west side, with the stairs and the lift.
"""

from itertools import pairwise

import numpy as np

from ...content.schema.drawn_maps import TileKind
from ...content.schema.generated_maps import TALL_STOREYS, Building, Room
from ...content.schema.pack import Pack
from ...state.rng import Dice
from ...state.spots import Direction
from ...state.tables.records import Array
from ..map.palette import Palette
from ..map.plans import Roof, Structure
from .noise import Window, speckle
from .shapes import cut_to_shape, footprint, is_shaped

HALL_DOOR = 2
LIFT_STOREYS = 4  # from which there is a lift
_HALL_WALL = 3
_STAIRS, _LIFT = (3, 1), (5, 1)
_HUT = 5  # metres along the side of what a roof hides
_HOLLOW_PERCENT = 30
_FLAT_METRES = 5  # the least depth of a flat, with one of its walls
_MARK = -2

Fixtures = list[tuple[Array, str]]  # rooms, each with what is yet to be put in it


def size_of(structure: Structure) -> tuple[int, int]:
    """Its depth and its frontage."""
    level = structure.front in (Direction.N, Direction.S)
    return (structure.height, structure.width) if level else (structure.width, structure.height)


def in_district(structure: Structure, deep: int, along: int, depth: int = 1, length: int = 1) -> Window:
    """Where a rectangle of the drawing lies."""
    if structure.front in (Direction.S, Direction.E):
        deep = size_of(structure)[0] - deep - depth
    if structure.front in (Direction.N, Direction.S):
        return Window(structure.x + along, structure.y + deep, length, depth)
    return Window(structure.x + deep, structure.y + along, depth, length)


def turned(structure: Structure, drawing: Array) -> Array:
    """A drawing as [y, x]."""
    drawing = drawing[::-1] if structure.front in (Direction.S, Direction.E) else drawing
    return drawing if structure.front in (Direction.N, Direction.S) else drawing.T


def bands_of(pack: Pack, structure: Structure) -> list[int]:
    """For each storey, the building that it is laid out like. The order is the pack's, and the heights are chance."""
    keys, bands = list(pack.buildings), list(pack.buildings.values())[structure.building].bands
    if not bands or structure.storeys == 1:
        return [structure.building] * structure.storeys
    dice, upper = Dice(structure.luck, 0, "bands"), structure.storeys - 1
    tops = np.cumsum([dice.between(10, 30) for _ in bands])
    return [structure.building, *(keys.index(bands[(tops * upper < (z + 1) * tops[-1]).sum()]) for z in range(upper))]


def flat_walls(like: Building, depth: int) -> list[int]:
    """How deep the walls before, between and behind the flats of a floor are."""
    flats = max(1, min(like.flats, (depth - 1) // _FLAT_METRES))
    return [number * (depth - 1) // flats for number in range(flats + 1)]


def rooms_of(building: Building, like: Building, structure: Structure, z: int) -> list[tuple[Window, Window]]:
    """The places on a floor, each with the metre inside its door."""
    depth, frontage = size_of(structure)
    if not building.has_stairs:
        return [(in_district(structure, 1, 1, depth - 2, frontage - 2), in_district(structure, 1, structure.door))]
    walls, inside = flat_walls(like, depth) if z < structure.storeys else [0, depth - _HUT - 1], _HALL_WALL + 1
    return [
        (
            in_district(structure, front + 1, inside, back - front - 1, frontage - inside - 1),
            in_district(structure, front + 1, inside),
        )
        for front, back in pairwise(walls)
    ]


class Draughtsman:
    def __init__(self, pack: Pack, palette: Palette, scenario: int) -> None:
        assert pack.fittings
        self._pack, self._fittings, self._tiles, self._scenario = pack, pack.fittings, palette.shared, scenario
        self._buildings = list(pack.buildings.values())
        self._is_door = np.array([*(tile.kind == TileKind.DOOR for tile in palette.tiles), False, False])

    def draw(self, structure: Structure, z: int) -> tuple[Array, Array]:
        """Palette numbers, or -1 where it leaves the ground as it is; and which of its walls are hollow."""
        building, dice = self._buildings[structure.building], Dice(structure.luck + self._scenario, z, "rooms")
        plot, tiles = np.full(size_of(structure), -1, np.int16), self._tiles
        hollow, fixtures = np.zeros(plot.shape, bool), Fixtures()
        if z == structure.storeys:
            self._roof(plot, building, structure)
            return plot, hollow
        if building.wall:
            plot[...] = tiles[building.wall]
            for wall in hollow[-1, 1:-1], hollow[1:-1, 0], hollow[1:-1, -1]:
                wall[...] = dice.between(0, 99) < _HOLLOW_PERCENT
        if z > 0 and building.window:
            plot[0, 1:-1:2] = plot[-1, 2:-1:3] = tiles[building.window]
            hollow[-1] = False
        rooms = plot[:, _HALL_WALL:] if building.has_stairs else plot
        like = self._buildings[bands_of(self._pack, structure)[max(0, z)]]
        walls = flat_walls(like, len(plot)) if building.has_stairs and z >= 0 else [0, len(plot) - 1]
        if z < 0:
            self._cellar(rooms, building, dice, fixtures, is_lowest=z == -structure.basements)
        elif len(walls) == 2:
            self._rooms(rooms, like, building, dice, fixtures)
        else:
            for front, back in pairwise(walls):
                self._rooms(rooms[front : back + 1].T, like, building, dice, fixtures)
        if is_shaped(structure) and building.wall and building.door:
            parts = (tiles[name] for name in (building.wall, building.door, like.rooms[0].floor))
            widest, hollow[...] = cut_to_shape(plot, structure, *parts), False
            fixtures = [(widest, fixture) for _, fixture in fixtures]
        if building.has_stairs:
            plot[1:-1, 1:_HALL_WALL], plot[_STAIRS] = tiles[self._fittings.hall], tiles[self._fittings.stairs]
            if structure.storeys + structure.basements >= LIFT_STOREYS:
                plot[_LIFT] = tiles[self._fittings.lift]
        if building.wall and building.door:
            if building.has_stairs:
                plot[[front + 1 for front in walls[:-1]], _HALL_WALL] = tiles[building.door]
            if z == 0:
                plot[0, structure.door] = tiles[building.door]
        self._fit(plot, fixtures)
        return plot, hollow

    def _fit(self, plot: Array, fixtures: Fixtures) -> None:
        """Each goes in the first corner of its room that is by no door."""
        doors = np.pad(self._is_door[plot], 1) if fixtures else plot
        for floor, fixture in fixtures:
            for corner in ((0, -1), (0, 0), (-1, -1), (-1, 0)) * bool(floor.size):
                was, floor[corner] = floor[corner], _MARK  # a room is a view of the plot, and may be turned
                y, x = divmod(int(plot.argmin()), plot.shape[1])
                is_clear = not (doors[y : y + 3, x + 1].any() or doors[y + 1, x : x + 3].any())
                floor[corner] = self._tiles[fixture] if is_clear else was
                if is_clear:
                    break

    def _rooms(self, plot: Array, like: Building, shell: Building, dice: Dice, fixtures: Fixtures) -> None:
        (depth, width), count = plot.shape, len(like.rooms)
        slack = int(depth - 1 >= 4 * count)
        walls = [0, *(number * (depth - 1) // count + dice.between(0, slack) for number in range(1, count)), depth - 1]
        for room, front, back in zip(like.rooms, walls, walls[1:], strict=False):
            self._furnish(plot[front + 1 : back, 1:-1], room, like.scatter, dice, fixtures)
            if front:
                way = np.s_[front, dice.between(1, width - 2)] if shell.wall else np.s_[front, 1:-1]
                plot[way] = self._tiles[shell.door if shell.wall and shell.door else room.floor]

    def _furnish(self, floor: Array, room: Room, scatter: str | None, dice: Dice, fixtures: Fixtures) -> None:
        floor[...] = self._tiles[room.floor]
        if scatter:
            # On every third row and column and away from the edges, so that it can never close off a tile.
            spots = floor[2:-1:3, 2:-1:3]
            lattice = Window(0, 0, spots.shape[1], spots.shape[0])
            spots[speckle(dice.between(0, 1 << 30), lattice.xs, lattice.ys) < 33] = self._tiles[scatter]
        if room.furniture:
            floor[:: -room.spacing, :: room.spacing * (1 - 2 * dice.between(0, 1))] = self._tiles[room.furniture]
        if room.fixture:
            fixtures.append((floor, room.fixture))

    def _cellar(self, plot: Array, building: Building, dice: Dice, fixtures: Fixtures, *, is_lowest: bool) -> None:
        assert building.cellar
        sealed = is_lowest and dice.between(0, 99) < building.sealed_percent
        self._furnish(plot[1 : -4 if sealed else -1, 1:-1], building.cellar, None, dice, fixtures)
        if sealed:
            plot[-3:-1, 1:-1], plot[-2, -2] = self._tiles[building.cellar.floor], self._tiles[self._fittings.cache]

    def _roof(self, plot: Array, building: Building, structure: Structure) -> None:
        tiles, fittings = self._tiles, self._fittings
        if not building.wall or all(self._pack.palette[room.floor].outdoors for room in building.rooms):
            return
        plot[footprint(structure, *plot.shape) if is_shaped(structure) else ...] = tiles[fittings.roof]
        if structure.storeys < TALL_STOREYS:
            return
        bar = self._pack.buildings[fittings.roof_bar].rooms[0]
        public = structure.roof == Roof.PUBLIC
        plot[...], plot[1:-1, 1:-1] = tiles[fittings.parapet], tiles[bar.floor if public else fittings.restricted_roof]
        if public:
            terrace, fixtures = plot[1 : -_HUT - 1, _HALL_WALL + 1 : -1], Fixtures()
            self._furnish(terrace, bar, None, Dice(structure.luck, 0, "roof"), fixtures)
            self._fit(plot, fixtures)
        plot[_STAIRS] = tiles[fittings.stairs]
        hut = plot[-_HUT - 1 : -1, -_HUT - 1 : -1]  # clear of the walls that neighbours share
        hut[...], hut[1:-1, 1:-1] = tiles[building.wall], tiles[fittings.hall]
        hut[-2, 0], hut[1, -2] = tiles[fittings.hidden_door], tiles[fittings.cache]
