"""Maps as text and as pictures."""

from collections.abc import Iterable

import numpy as np
from PIL import Image, ImageColor

from ...content.schema.drawn_maps import Passage, Tile, TileKind
from ...state.tables.records import Array
from .palette import Palette

Points = Iterable[tuple[int, int]]

_GLYPHS = {TileKind.VOID: " ", TileKind.FLOOR: ".", TileKind.WALL: "#", TileKind.DOOR: "+", TileKind.OBJECT: "o"}
_PASSAGES = {Passage.STAIRS: ">", Passage.LIFT: "^", Passage.GATE: "O"}
_COLORS = {
    TileKind.VOID: "#101216",
    TileKind.FLOOR: "#c9c3b4",
    TileKind.WALL: "#3a3f4a",
    TileKind.DOOR: "#f0b23c",
    TileKind.OBJECT: "#a2693f",
}


def _fenced(tile: Tile) -> bool:
    return tile.kind == TileKind.FLOOR and not tile.walkable


def _glyph(tile: Tile) -> str:
    return _PASSAGES.get(tile.passage) or ("x" if _fenced(tile) else _GLYPHS[tile.kind])


def as_text(tiles: Array, palette: Palette, visible: Points | None, path: Points, *, step: int) -> str:
    """One character for every `step` tiles. What is out of sight is blank, and a path is drawn with stars."""
    glyphs = np.array([_glyph(tile) for tile in palette.tiles])[tiles]
    if visible is not None:
        glyphs[~_mask(tiles, visible)] = " "
    glyphs = glyphs[::step, ::step]
    for x, y in path:
        glyphs[y // step, x // step] = "*"
    return "\n".join("".join(row).rstrip() for row in glyphs).strip("\n")


def as_picture(tiles: Array, palette: Palette, visible: Points | None, path: Points) -> Image.Image:
    colors = [tile.color or ("#9c6b6b" if _fenced(tile) else _COLORS[tile.kind]) for tile in palette.tiles]
    pixels = np.array([ImageColor.getrgb(color) for color in colors], np.uint8)[tiles]
    if visible is not None:
        pixels[~_mask(tiles, visible)] //= 3
    pixels[_mask(tiles, path)] = (235, 40, 90)
    scale = min(16, max(1, 1024 // max(tiles.shape)))
    return Image.fromarray(pixels.repeat(scale, axis=0).repeat(scale, axis=1))


def _mask(tiles: Array, points: Points) -> Array:
    mask = np.zeros(tiles.shape, bool)
    for x, y in points:
        mask[y, x] = True
    return mask
