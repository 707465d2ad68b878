"""One floor of a map: its layers laid over each other, and then its collision."""

from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ....state.tables.records import Array
from .drawing import TileType
from .meanings import Meaning
from .shapes import DOTS, Outline, blocked_by, on_grid, picture_of, stamp

_REACH_TILES = 16  # of a tile's collision shapes, from its own cell


class Grid(NamedTuple):
    """The part of Tiled's grid that is read, in tiles. A cell is a tile or a metre, whichever is smaller."""

    x: int
    y: int
    width: int
    height: int
    tile_pixels: tuple[int, int]
    cells_a_tile: int
    cells_a_metre: int

    def in_cells(self, shape: Outline, offset: tuple[float, float]) -> Outline:
        in_tiles = shape.moved(np.divide(1, self.tile_pixels), np.divide(offset, self.tile_pixels) - (self.x, self.y))
        return in_tiles.moved([self.cells_a_tile] * 2)


class Rank(IntEnum):
    """A tile takes the place of one beneath it of the same rank or lower."""

    EMPTY = 0
    HIDDEN = 1
    PLAIN = 2
    MARKED = 3  # it has a class or properties of ours
    BLOCKING = 4
    WALL = 5


class FloorPlan:
    def __init__(self, grid: Grid, meanings: list[Meaning]) -> None:
        """`meanings` is shared between floors, and grows. The first stands for an empty cell."""
        self._grid, self._meanings, shape = grid, meanings, (grid.height, grid.width)
        self.tiles, self._ranks = np.zeros(shape, np.int64), np.zeros(shape, np.int8)
        self._painted: dict[str, Array] = {}
        self._outlines: dict[str, list[Outline]] = {}
        self._stamped: Array | None = None

    def lay(self, numbers: Array, is_visible: bool) -> None:
        """Only a door, a floor or a bridge that shows takes the place of something that blocks."""
        used, where = np.unique(numbers, return_inverse=True)
        table = np.array([_ranks_of(self._meanings[one], is_visible) if one else (0, -1) for one in used.tolist()])
        ranks, covers = np.moveaxis(table[where.reshape(numbers.shape)], 2, 0)
        is_over = covers >= self._ranks
        self.tiles[is_over], self._ranks[is_over] = numbers[is_over], ranks[is_over]

    def put(self, number: int, x: int, y: int, is_visible: bool) -> None:
        """One tile, if it is on the map and means something."""
        rank, covers = _ranks_of(self._meanings[number], is_visible)
        is_on = 0 <= x < self._grid.width and 0 <= y < self._grid.height
        if is_on and rank >= Rank.MARKED and covers >= self._ranks[y, x]:
            self.tiles[y, x], self._ranks[y, x] = number, rank

    def paint(self, source: str, tiles: Array) -> None:
        self._painted[source] = self._painted.get(source, False) | tiles

    def outline(self, source: str, shapes: list[Outline]) -> None:
        self._outlines.setdefault(source, []).extend(shapes)

    def stamp(self, tile: TileType, shapes: list[Outline], gid: int, ys: Array, xs: Array) -> None:
        grid, step = self._grid, DOTS * self._grid.cells_a_tile
        placed = [on_grid(shape, tile, gid, grid.tile_pixels) for shape in shapes]
        points = np.concatenate([shape.points for shape in placed]).clip(-_REACH_TILES, _REACH_TILES)
        corner = np.floor(points.min(axis=0)).astype(int)
        size = (np.floor(points.max(axis=0)).astype(int) - corner + 1) * grid.cells_a_tile
        mark = picture_of([one.moved([grid.cells_a_tile] * 2, -corner * grid.cells_a_tile) for one in placed], *size)
        if self._stamped is None:
            self._stamped = np.zeros((grid.height * step, grid.width * step), bool)
        stamp(self._stamped, mark, xs + corner[0], ys + corner[1], step)

    def in_metres(self) -> tuple[Array, Array, Counter[str]]:
        """The number of each metre's meaning, whether collision blocks it, and how many each source blocks."""
        tiles, ranks, counts = self._cells(self.tiles), self._cells(self._ranks), Counter[str]()
        is_door = np.array([one.kind == "door" for one in self._meanings])[tiles]
        solid, blocked = ranks >= Rank.BLOCKING, np.zeros(tiles.shape, bool)
        counts["tiles' classes and properties"] = int(self._pooled(solid).any(axis=2).sum())
        for source, cells in self._collision(solid, blocked):
            counts[source] += int(self._pooled(cells & ~is_door).any(axis=2).sum())
            blocked |= cells & ~is_door
        best = self._pooled(ranks).argmax(axis=2)[..., np.newaxis]
        return np.take_along_axis(self._pooled(tiles), best, 2)[..., 0], self._pooled(blocked).max(axis=2), counts

    def _collision(self, solid: Array, blocked: Array) -> Iterator[tuple[str, Array]]:
        yield from ((source, self._cells(tiles)) for source, tiles in self._painted.items())
        pictures = {source: picture_of(shapes, *solid.shape[::-1]) for source, shapes in self._outlines.items()}
        if self._stamped is not None:
            pictures["tiles' collision shapes"] = self._stamped
        yield from ((source, blocked_by(picture, solid | blocked)) for source, picture in pictures.items())

    def _cells(self, tiles: Array) -> Array:
        return tiles.repeat(self._grid.cells_a_tile, 0).repeat(self._grid.cells_a_tile, 1)

    def _pooled(self, cells: Array) -> Array:
        """With a last axis for the cells of each metre."""
        side = self._grid.cells_a_metre
        padded = np.pad(cells, [(0, -length % side) for length in cells.shape], "edge")
        metres = padded.reshape(padded.shape[0] // side, side, padded.shape[1] // side, side).swapaxes(1, 2)
        return metres.reshape(*metres.shape[:2], side * side)


def _ranks_of(meaning: Meaning, is_visible: bool) -> tuple[int, int]:
    """Its own, and the highest that it covers."""
    if not meaning.entry["walkable"]:
        return (Rank.WALL, Rank.WALL) if meaning.kind == "wall" else (Rank.BLOCKING, Rank.BLOCKING)
    if not (meaning.kind or meaning.says):
        return (Rank.PLAIN, Rank.PLAIN) if is_visible else (Rank.HIDDEN, Rank.HIDDEN)
    if is_visible and (meaning.kind in ("door", "floor") or "passage" in meaning.says):
        return Rank.MARKED, Rank.WALL
    return Rank.MARKED, Rank.BLOCKING if is_visible and "walkable" in meaning.says else Rank.MARKED
