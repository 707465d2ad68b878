"""What lies behind a wall: what is there, and what that means to someone who breaks through."""

from typing import NamedTuple

from ...content.schema.drawn_maps import TileKind
from ...state.spots import EAST, SOUTH
from ..generator.styles import modifiers_in
from ..map.region_preview import Cell, RegionPreview


class Backside(NamedTuple):
    structure: str  # adjacent_space, structural_fill, service_void, chunk_boundary or exterior
    holds: str  # hidden_room, interstitial or structural_fill
    conduits: list[str]


def behind(preview: RegionPreview, spot: int, direction: int) -> Backside | None:
    level, y, x = preview.cell(spot)
    cells = [(level, y + step * SOUTH[direction], x + step * EAST[direction]) for step in (1, 2)]
    wall, beyond = (
        preview.landscape.palette.tiles[preview.tiles[cell]] if _holds(preview, cell) else None for cell in cells
    )
    if wall is None or wall.kind != TileKind.WALL:
        return None
    if wall.wall_backside:
        structure = wall.wall_backside
    elif beyond is None:
        structure = "chunk_boundary"
    elif beyond.outdoors or beyond.kind == TileKind.VOID:
        structure = "exterior"
    else:
        structure = "structural_fill" if beyond.kind == TileKind.WALL else "adjacent_space"
    if beyond and beyond.walkable and not preview.reachable[cells[1]]:
        return Backside(structure, "hidden_room", [])
    if structure != "service_void":
        return Backside(structure, "structural_fill", [])
    modifiers = modifiers_in(
        preview.landscape.pack, preview.region.setting[0].modifiers if len(preview.region.setting) else 0
    )
    return Backside(structure, "interstitial", [name for one in modifiers.values() for name in one.conduits])


def _holds(preview: RegionPreview, cell: Cell) -> bool:
    return all(0 <= index < size for index, size in zip(cell, preview.tiles.shape, strict=True))
