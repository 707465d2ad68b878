"""One numbering for every kind of tile in a pack: void, the reserved keys, the pack's palette, then each drawing's.

An override makes one more kind of tile, and so does a hollow wall, so nothing that reads tiles needs to know of either.
"""

from typing import TypeVar

from ..content.catalog import fact_number, furniture_number, rows_from
from ..content.drawn import RESERVED_TILES, Floor, Tile, TileKind
from ..content.schema import Pack
from .atlas import TileType

K = TypeVar("K")
_BEYOND = Tile(walkable=False, kind=TileKind.VOID, los_blocking=True)


class Palette:
    def __init__(self, pack: Pack) -> None:
        self.tiles = [_BEYOND]
        self.keys: list[object] = [None]  # what each number stands for, in any version of the pack
        self.shared = self._number("reserved", RESERVED_TILES) | self._number("shared", pack.palette)
        walls = {key: tile for key, tile in pack.palette.items() if tile.kind == TileKind.WALL}
        hollow = {key: tile.model_copy(update={"wall_backside": "service_void"}) for key, tile in walls.items()}
        self.hollow = {self.shared[key]: number for key, number in self._number("hollow", hollow).items()}
        self.by_drawing = {key: self.shared | self._number(key, drawn.palette) for key, drawn in pack.drawn.items()}
        self.overridden = {
            (key, z): self._number((key, z), self._overridden(floor, self.by_drawing[key]))
            for key, drawn in pack.drawn.items()
            for z, floor in drawn.levels.items()
        }
        self.types = rows_from(
            TileType,
            [
                {
                    "cost": round(100 * tile.movement_cost) if tile.walkable else 0,
                    "opaque": tile.los_blocking,
                    "kind": tile.kind,
                    "passage": tile.passage,
                    "air": tile.is_air,
                    "outdoors": tile.outdoors,
                    "furniture": furniture_number(pack, tile.furniture),
                    "thing": tile.kind in (TileKind.DOOR, TileKind.OBJECT)
                    or bool(tile.description or tile.teaches or tile.passage),
                    "teaches": fact_number(pack, tile.teaches if tile.teaches in pack.facts else None),
                }
                for tile in self.tiles
            ],
        )

    def _number(self, scope: object, tiles: dict[K, Tile]) -> dict[K, int]:
        first = len(self.tiles)
        self.tiles += tiles.values()
        self.keys += [(scope, key) for key in tiles]
        return {key: first + offset for offset, key in enumerate(tiles)}

    def _overridden(self, floor: Floor, numbers: dict[str, int]) -> dict[tuple[int, int], Tile]:
        tiles: dict[tuple[int, int], Tile] = {}
        for override in floor.overrides:
            drawn = self.tiles[numbers.get(floor.tiles[override.y][override.x], numbers["F"])]
            changes = override.model_dump(include=set(Tile.model_fields), exclude_none=True)
            tiles[override.x, override.y] = tiles.get((override.x, override.y), drawn).model_copy(update=changes)
        return tiles
