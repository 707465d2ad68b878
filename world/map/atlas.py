"""The world as kernels see it: tiles in 64×64 chunks, what each kind of tile is like, and places.

A region is a generated district or a drawn location. Its places join the atlas whole, and its chunks one by
one. Anywhere else is solid void.
"""

from typing import Annotated, NamedTuple, Protocol

import numpy as np

from ...content.schema.drawn_maps import Passage, PlaceKind, TileKind
from ...state.characters import REGION_SIZE
from ...state.compiling.kernels import kernel
from ...state.spots import EAST, FAR, SOUTH, corner_of, neighbour, same_floor, shifted, space_of, x_of, y_of
from ...state.tables.hash_map import ABSENT, find
from ...state.tables.records import Array, Grid, Id, Int8, Int16, Int32, Int64, Record, Rows, Shape, Spot

CHUNK = 64
CHUNK_METRES = CHUNK // 2
VOID = 0


class TileType(Record):
    cost: Int16  # of walking here, in percent of open ground; 0 where nobody can
    opaque: Int8
    kind: Int8 = TileKind.VOID
    furniture: Int16
    passage: Int8 = Passage.NONE
    air: Int8
    outdoors: Int8
    thing: Int8  # the bits of `On` that it is a target for
    teaches: Int16  # a fact
    lock: Int64  # a bit, which it shares with the locks that open for the same people and key
    hoard: Int16  # its row of `Gear.hoards`, if it is a container
    noise_percent: Int16 = 100
    visible_percent: Int8 = 100
    cover_percent: Int8
    lock_difficulty: Int8
    is_open: Int8  # a door that stands open, in a game where doors shut


class Place(Record):
    """A rectangle where people gather. Each region's first place is its streets, and covers all of it."""

    id: Id
    corner: Spot
    width: Int16
    height: Int16
    entrance: Spot  # a walkable tile inside it
    kind: Int8 = PlaceKind.STREETS
    building: Int8 = -1
    front: Int8  # the direction that its door faces
    residents: Int16
    first_resident: Id
    place_count: Int16  # of the streets only: how many places the region has
    wing: Int16  # equal for two places of a region if a way leads between them
    draw: Int32  # how many people it attracts, against others
    wealth: Int16 = 100  # in percent
    modifiers: Int64  # a bit for each of the pack's
    locks: Int64  # a bit for each that stands between it and the streets
    closed: Int8  # by damage
    # Of a row with no tiles, for residents who came later: the home that they moved into, and what brought them.
    lodging: Id
    overlay: Int16


class Rectangle(Protocol):
    corner: int
    width: int
    height: int


class Atlas(NamedTuple):
    """The tiles and places that are loaded. Read it with the functions below."""

    chunk_rows: Grid  # an index from a chunk's corner to its row of `tiles`
    tiles: Annotated[Array, Shape(np.int16, 3)]  # [chunk, y, x], in metres: nothing is finer
    palette: Rows[TileType]
    region_rows: Grid  # an index from a region's number to its first row of `places`
    places: Rows[Place]


@kernel
def tile_at(atlas: Atlas, spot: int) -> TileType:
    """The type of a tile: its `kind`, `cost`, `opaque`, `furniture` and so on."""
    return tile_in(atlas, find(atlas.chunk_rows, corner_of(spot, CHUNK)), spot)


@kernel
def tile_in(atlas: Atlas, chunk: int, spot: int) -> TileType:
    return atlas.palette[number_in(atlas, chunk, spot)]


@kernel
def number_in(atlas: Atlas, chunk: int, spot: int) -> int:
    """The palette number of a tile, given the row of its chunk."""
    if chunk == ABSENT:
        return VOID
    return int(atlas.tiles[chunk, (y_of(spot) & (CHUNK - 1)) >> 1, (x_of(spot) & (CHUNK - 1)) >> 1])


@kernel
def is_loaded(atlas: Atlas, spot: int) -> bool:
    return find(atlas.chunk_rows, corner_of(spot, CHUNK)) != ABSENT


@kernel
def walkable(atlas: Atlas, spot: int) -> bool:
    """Whether anyone can stand there, locks and other people aside."""
    return tile_at(atlas, spot).cost > 0


@kernel
def cost_for(atlas: Atlas, barred: int, spot: int) -> int:
    """The tile's cost, or 0 if it has one of the locks in `barred`."""
    tile = tile_at(atlas, spot)
    return 0 if tile.lock & barred else int(tile.cost)


@kernel
def can_step(atlas: Atlas, spot: int, direction: int) -> bool:
    """A diagonal step needs both tiles beside it open: nobody cuts a corner."""
    if not walkable(atlas, neighbour(spot, direction)):
        return False
    if direction % 2 == 0:
        return True
    return walkable(atlas, shifted(spot, EAST[direction], 0)) and walkable(atlas, shifted(spot, 0, SOUTH[direction]))


@kernel
def streets_of(place_or_resident: int) -> int:
    """The id of the streets in the same region."""
    return place_or_resident - place_or_resident % REGION_SIZE


@kernel
def place_of(atlas: Atlas, place: int) -> Place:
    """The place with this id. It raises if there is none."""
    first = find(atlas.region_rows, place // REGION_SIZE)
    if first == ABSENT or place % REGION_SIZE >= atlas.places[first].place_count:
        raise ValueError("there is no place with this id")
    return atlas.places[first + place % REGION_SIZE]


@kernel
def has_region(atlas: Atlas, region: int) -> bool:
    """Whether a region has been planned and is in memory."""
    return find(atlas.region_rows, region) != ABSENT


@kernel
def streets_row(atlas: Atlas, place_or_resident: int) -> int:
    """Where the region's places begin in `atlas.places`."""
    return find(atlas.region_rows, place_or_resident // REGION_SIZE)


@kernel
def household_of(atlas: Atlas, resident: int) -> Place:
    """Homes take their residents' ids in turn, so this is a binary search."""
    low = streets_row(atlas, resident)
    high = low + atlas.places[low].place_count
    while low + 1 < high:
        middle = (low + high) // 2
        if atlas.places[middle].first_resident <= resident:
            low = middle
        else:
            high = middle
    return atlas.places[low]


@kernel
def residents_of(atlas: Atlas, place_or_resident: int) -> tuple[int, int]:
    """The id of a region's first resident, and how many it began with."""
    first = streets_row(atlas, place_or_resident)
    last = first + atlas.places[first].place_count - 1
    while atlas.places[last].overlay and last > first:
        last -= 1
    start = atlas.places[first].first_resident
    return start, atlas.places[last].first_resident + atlas.places[last].residents - start


@kernel
def is_resident(atlas: Atlas, who: int) -> bool:
    if not has_region(atlas, who // REGION_SIZE):
        return False
    home = household_of(atlas, who)
    return home.first_resident <= who < home.first_resident + home.residents


@kernel
def contains(place: Rectangle, spot: int) -> bool:
    """Whether a spot is in a place's rectangle, on its floor."""
    east, south = x_of(spot) - x_of(place.corner), y_of(spot) - y_of(place.corner)
    return same_floor(place.corner, spot) and 0 <= east < place.width and 0 <= south < place.height


@kernel
def tiles_outside(place: Place, spot: int) -> int:
    """How far `spot` is from `place` along the farther axis: never more than the straight line to any of its tiles."""
    if space_of(spot) != space_of(place.corner):
        return FAR
    east, south = x_of(spot) - x_of(place.corner), y_of(spot) - y_of(place.corner)
    return max(0, -east, -south, east - place.width + 1, south - place.height + 1)


@kernel
def spot_within(place: Place, dice: int) -> int:
    """Any tile of the rectangle, walkable or not."""
    return shifted(place.corner, dice % place.width, dice // place.width % place.height)


@kernel
def places_in(atlas: Atlas, place: int) -> range:
    """The rows of `atlas.places` for the region that holds `place`, without its streets."""
    first = streets_row(atlas, place)
    return range(first + 1, first + atlas.places[first].place_count)
