"""From collision shapes to blocked cells.

A cell is blocked if a shape covers its centre. So is one of any two neighbours that a shape comes between, so that no
wall is too thin to count.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from ....state.tables.records import Array
from .document import Object
from .drawing import Thing, TileType

DOTS = 8  # along a cell's side, in the picture that shapes are drawn on
_MIRRORED, _UPSIDE_DOWN, _TRANSPOSED = 1 << 31, 1 << 30, 1 << 29
_ELLIPSE = np.linspace(0, 2 * math.pi, 32, endpoint=False)
_HAIR = 1e-6


class Outline(NamedTuple):
    points: Array  # of x and y
    is_filled: bool

    def moved(self, scale: Iterable[float], shift: Iterable[float] = (0, 0)) -> "Outline":
        return self._replace(points=self.points * tuple(scale) + tuple(shift))


def outline_of(drawn: Object) -> Outline:
    """In the pixels of its layer, or of its tile."""
    width, height = drawn.width, drawn.height
    if points := drawn.polygon or drawn.polyline:
        own = np.array([(point.x, point.y) for point in points])
    elif drawn.ellipse:
        own = (np.column_stack((np.cos(_ELLIPSE), np.sin(_ELLIPSE))) + 1) * (width / 2, height / 2)
    else:
        own = np.array([(0, 0), (width, 0), (width, height), (0, height)], float)
    return Outline(_placed(own, drawn), not drawn.polyline)


def bounds_of(thing: Thing) -> Outline:
    """Its own outline. That of a tile object is its picture's."""
    if thing.tile is None:
        return outline_of(thing.drawn)
    return on_object(outline_of(Object(width=1, height=1)), (1, 1), thing, thing.tile)


def on_object(shape: Outline, size: tuple[float, float], thing: Thing, tile: TileType) -> Outline:
    """A shape that was drawn on a tile of some `size`, as it lies on an object of that tile."""
    drawn, alignment = thing.drawn, tile.tileset.objectalignment.replace("unspecified", "bottomleft")
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    down = 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5
    own = (_flipped(shape.points / np.maximum(size, 1), drawn.gid) - (across, down)) * (drawn.width, drawn.height)
    stretch = np.divide((drawn.width, drawn.height), np.maximum(tile.size, 1))
    return shape._replace(points=_placed(own + stretch * (tile.tileset.tileoffset.x, tile.tileset.tileoffset.y), drawn))


def on_grid(shape: Outline, tile: TileType, gid: int, grid: tuple[int, int]) -> Outline:
    """The same on a tile layer, in tiles from the cell's corner. A large tile stands on the cell's lower left."""
    size = grid if tile.tileset.tilerendersize == "grid" else tile.size[:: -1 if gid & _TRANSPOSED else 1]
    own = _flipped(shape.points / np.maximum(tile.size, 1), gid) * size
    shift = tile.tileset.tileoffset.x, tile.tileset.tileoffset.y + grid[1] - size[1]
    return shape._replace(points=(own + shift) / grid)


def picture_of(outlines: Iterable[Outline], width: int, height: int) -> Array:
    """Of so many cells, with the outlines given in cells."""
    image = Image.new("1", (width * DOTS, height * DOTS))
    pen = ImageDraw.Draw(image)
    for points, is_filled in outlines:
        far = points.max(axis=0)  # an edge on the line between two dots stops short of the next
        dots = np.floor(DOTS * (points - _HAIR * ((points == far) & (far > points.min(axis=0)))) + _HAIR / 2)
        corners = [(x, y) for x, y in dots.clip(-1e6, 1e6).tolist()]
        (pen.polygon if is_filled else pen.line)(corners * (1 + (len(corners) == 1)), fill=1)
    return np.array(image)


def stamp(picture: Array, mark: Array, xs: Array, ys: Array, step: int) -> None:
    """Put a `mark` with its corner at each of these tiles, of `step` dots each. Each tile is named once."""
    tiles = picture.reshape(picture.shape[0] // step, step, picture.shape[1] // step, step)
    parts = mark.reshape(mark.shape[0] // step, step, mark.shape[1] // step, step)
    for down, across in np.argwhere(parts.any(axis=(1, 3))).tolist():
        x, y = xs + across, ys + down
        is_on = (x >= 0) & (y >= 0) & (x < tiles.shape[2]) & (y < tiles.shape[0])
        tiles[y[is_on], :, x[is_on], :] |= parts[down, :, across, :]


def blocked_by(picture: Array, solid: Array) -> Array:
    """The cells that shapes block. `solid` has those that are blocked in any case."""
    cells, middle = picture.reshape(solid.shape[0], DOTS, solid.shape[1], DOTS), DOTS // 2
    blocked: Array = cells[:, middle, :, middle].copy()
    for taken, other, line in (
        (blocked, solid, cells[:, middle]),
        (blocked.T, solid.T, cells[..., middle].transpose(2, 0, 1)),
    ):
        before, after = line[:, :-1, middle:].sum(axis=2), line[:, 1:, :middle].sum(axis=2)
        is_free = ~(taken | other)
        is_cut = is_free[:, :-1] & is_free[:, 1:] & (before + after > 0)
        taken[:, :-1] |= is_cut & (before >= after)
        taken[:, 1:] |= is_cut & (before < after)
    return blocked


def _flipped(points: Array, gid: int) -> Array:
    """Within a square of side 1."""
    points = points[:, ::-1] if gid & _TRANSPOSED else points
    return np.where((bool(gid & _MIRRORED), bool(gid & _UPSIDE_DOWN)), 1 - points, points)


def _placed(points: Array, drawn: Object) -> Array:
    cos, sin = math.cos(math.radians(drawn.rotation)), math.sin(math.radians(drawn.rotation))
    placed: Array = np.round(points @ ((cos, sin), (-sin, cos)) + (drawn.x, drawn.y), 6)
    return placed
