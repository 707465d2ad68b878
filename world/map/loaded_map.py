"""Owns the arrays behind an `Atlas`, as regions arrive and as chunks come, change and go."""

from collections.abc import Mapping

import numpy as np

from ...state.spots import corner_of, shifted, x_of, y_of
from ...state.tables.hash_map import drop, new_index, put
from ...state.tables.records import Array, as_ints, join_rows, sparse_zeros
from ..navigation.routes import forget_around, new_router
from .atlas import CHUNK, CHUNK_METRES, Atlas, Place
from .palette import Palette
from .plans import Region
from .regions import DISTRICT

Chunks = dict[int, Array]  # by corner: palette numbers, [y, x] in metres
_FIRST_ROOM = 512


def doubled(metres: Array) -> Array:
    """A map drawn in metres, in tiles."""
    return metres.repeat(2, axis=0).repeat(2, axis=1)


def cell_of(spot: int) -> tuple[int, int]:
    """Where a spot is in its chunk's array."""
    return y_of(spot) % CHUNK // 2, x_of(spot) % CHUNK // 2


def corners_under(corner: int, width: int, height: int) -> list[int]:
    """Of the chunks that a rectangle of tiles touches, row by row."""
    souths, easts = range(0, y_of(corner) % CHUNK + height, CHUNK), range(0, x_of(corner) % CHUNK + width, CHUNK)
    return [shifted(corner_of(corner, CHUNK), east, south) for south in souths for east in easts]


def cut_up(corner: int, metres: Array) -> Chunks:
    """A drawing that begins at the corner of a chunk, padded with void."""
    metres = np.pad(metres, [(0, -size % CHUNK_METRES) for size in metres.shape])
    down, across = (size // CHUNK_METRES for size in metres.shape)
    pieces = (
        metres.reshape(down, CHUNK_METRES, across, CHUNK_METRES).swapaxes(1, 2).reshape(-1, CHUNK_METRES, CHUNK_METRES)
    )
    return dict(zip(corners_under(corner, across * CHUNK, down * CHUNK), pieces, strict=True))


class LoadedMap:
    def __init__(self, palette: Palette) -> None:
        self.palette, self.version = palette, 0  # which goes up whenever a tile changes
        self.regions: dict[int, Region] = {}
        self.rows: dict[int, int] = {}  # of each chunk that is loaded, by its corner
        self.open_doors: frozenset[int] = frozenset()  # each by the corner of its metre
        self._free: list[int] = []
        no_tiles = np.zeros((0, CHUNK_METRES, CHUNK_METRES), np.int16)
        self.atlas = Atlas(new_index(0), no_tiles, palette.types, new_index(0), Place.array(0))
        self._grow(_FIRST_ROOM)

    def add(self, regions: list[Region]) -> None:
        """Each is new, or takes the place of the one with its number."""
        fresh = [region for region in regions if region.number not in self.regions and len(region.setting)]
        self.regions |= {region.number: region for region in regions}
        region_rows, first = new_index(len(self.regions)), 0
        for number, region in self.regions.items():
            put(region_rows, number, first)
            first += len(region.places)
        places = join_rows([region.places for region in self.regions.values()], Place)
        self.atlas = self.atlas._replace(region_rows=region_rows, places=places)
        # Routes may now head for the edge of a new district.
        for region in fresh if self.rows else ():
            self._forget(corners_under(int(region.places["corner"][0]), DISTRICT, DISTRICT))

    def change(self, chunks: Mapping[int, Array | None]) -> None:
        """Load these chunks, or for None, unload them."""
        if len(self.rows) + len(chunks) > len(self.atlas.tiles):
            self._grow(2 * (len(self.rows) + len(chunks)))
        changed = []
        for corner, metres in chunks.items():
            row = self.rows.get(corner)
            if metres is not None and (doors := [one for one in self.open_doors if corner_of(one, CHUNK) == corner]):
                metres = metres.copy()
                for cell in map(cell_of, doors):
                    metres[cell] = self.palette.opened[metres[cell]]
            if metres is None and row is not None:
                self._free.append(self.rows.pop(corner))
                drop(self.atlas.chunk_rows, corner)
            elif metres is None or (row is not None and np.array_equal(self.atlas.tiles[row], metres)):
                continue
            else:
                self.rows[corner] = row = self._free.pop() if row is None else row
                self.atlas.tiles[row] = metres
                put(self.atlas.chunk_rows, corner, row)
            changed.append(corner)
        if changed:
            self.version += 1
            self._forget(changed)

    def swing_doors(self, open_doors: frozenset[int]) -> None:
        """Open these, and shut the rest. That changes no route."""
        for door in open_doors ^ self.open_doors:
            if (row := self.rows.get(corner_of(door, CHUNK))) is not None:
                tiles, becomes = self.atlas.tiles[row], self.palette.opened if door in open_doors else self.palette.shut
                tiles[cell_of(door)] = becomes[tiles[cell_of(door)]]
                self.version += 1
        self.open_doors = open_doors

    def chunk(self, corner: int) -> Array:
        tiles: Array = self.atlas.tiles[self.rows[corner]]
        return tiles

    def tiles(self, corner: int, width: int, height: int) -> Array:
        """Palette numbers for any rectangle of tiles, as [y, x]."""
        west, north = x_of(corner) % CHUNK, y_of(corner) % CHUNK
        across, down = -(-(west + width) // CHUNK), -(-(north + height) // CHUNK)
        whole = np.zeros((down, CHUNK_METRES, across, CHUNK_METRES), np.int16)
        for number, chunk in enumerate(corners_under(corner, width, height)):
            if chunk in self.rows:
                whole[number // across, :, number % across] = self.chunk(chunk)
        metres = whole.reshape(down * CHUNK_METRES, across * CHUNK_METRES)
        metres = metres[north // 2 : (north + height + 1) // 2, west // 2 : (west + width + 1) // 2]
        return doubled(metres)[north % 2 : north % 2 + height, west % 2 : west % 2 + width]

    def _forget(self, corners: list[int]) -> None:
        forget_around(self.atlas, self.router, as_ints(corners))

    def _grow(self, room: int) -> None:
        old, tiles = self.atlas.tiles, sparse_zeros((room, CHUNK_METRES, CHUNK_METRES), np.int16)
        tiles[: len(old)], chunk_rows = old, new_index(room)
        for corner, row in self.rows.items():
            put(chunk_rows, corner, row)
        self._free = [*range(room - 1, len(old) - 1, -1), *self._free]
        self.atlas = self.atlas._replace(chunk_rows=chunk_rows, tiles=tiles)
        self.router = new_router(room, self.palette.types)
