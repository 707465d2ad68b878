"""Owns the arrays behind an `Atlas`, and grows them as regions arrive."""

from typing import NamedTuple

import numpy as np

from ..state.characters import REGION_SIZE
from ..state.index import ABSENT, find, index_of, new_index, put
from ..state.records import Array, as_ints, join_rows, sparse_zeros
from ..state.spots import ROW, shifted, x_of, y_of
from .atlas import CHUNK, Atlas, Place
from .palette import Palette
from .routes import new_router


class Patch(NamedTuple):
    """A rectangle of whole chunks."""

    corner: int
    tiles: Array  # [y, x], palette numbers


class Region(NamedTuple):
    places: Array
    patches: list[Patch]

    @property
    def number(self) -> int:
        return int(self.places["id"][0]) // REGION_SIZE


def doubled(metres: Array) -> Array:
    """A map drawn in metres, in tiles."""
    return metres.repeat(2, axis=0).repeat(2, axis=1)


class Geography:
    def __init__(self, palette: Palette) -> None:
        self.palette = palette
        self.regions: dict[int, Array] = {}  # each one's places
        self.places = Place.array(0)
        self._corners: list[int] = []
        self._tiles = np.zeros((0, CHUNK, CHUNK), np.int16)
        self._publish()

    def add(self, regions: list[Region]) -> None:
        for region in regions:
            self.regions[region.number] = region.places
            for patch in region.patches:
                self._add_patch(patch)
        self.places = join_rows(list(self.regions.values()), Place)
        self._publish()

    def tiles(self, corner: int, width: int, height: int) -> Array:
        """Palette numbers for any rectangle, as [y, x]."""
        west, north = x_of(corner) % CHUNK, y_of(corner) % CHUNK
        across, down = -(-(west + width) // CHUNK), -(-(north + height) // CHUNK)
        whole = np.zeros((down, CHUNK, across, CHUNK), np.int16)
        for row, column in np.ndindex(down, across):
            chunk = find(self.atlas.chunk_rows, shifted(corner, column * CHUNK - west, row * CHUNK - north))
            if chunk != ABSENT:
                whole[row, :, column] = self._tiles[chunk]
        return whole.reshape(down * CHUNK, across * CHUNK)[north : north + height, west : west + width]

    def _add_patch(self, patch: Patch) -> None:
        down, across = (size // CHUNK for size in patch.tiles.shape)
        start, stop = len(self._corners), len(self._corners) + down * across
        if stop > len(self._tiles):
            self._tiles, old = sparse_zeros((2 * stop, CHUNK, CHUNK), np.int16), self._tiles
            self._tiles[:start] = old[:start]
        self._tiles[start:stop] = (
            patch.tiles.reshape(down, CHUNK, across, CHUNK).swapaxes(1, 2).reshape(-1, CHUNK, CHUNK)
        )
        self._corners += [patch.corner + (row * ROW + column) * CHUNK for row, column in np.ndindex(down, across)]

    def _publish(self) -> None:
        region_rows, first = new_index(len(self.regions)), 0
        for number, places in self.regions.items():
            put(region_rows, number, first)
            first += len(places)
        self.atlas = Atlas(index_of(as_ints(self._corners)), self._tiles, self.palette.types, region_rows, self.places)
        # New tiles can shorten any route, so nothing that was worked out before still holds.
        self.router = new_router(len(self._corners), self.palette.types)
