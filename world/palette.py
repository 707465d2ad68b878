"""One numbering for every kind of tile in a pack: void, the reserved keys, the pack's palette, then each location's.

An override makes one more kind of tile, so nothing that reads tiles needs to know of overrides.
"""

from typing import TypeVar

from ..content.catalog import fact_number, furniture_number, rows_from
from ..content.schema import RESERVED_TILES, Floor, Pack, Tile, TileKind
from .atlas import TileType

K = TypeVar("K")
_BEYOND = Tile(walkable=False, kind=TileKind.VOID, los_blocking=True)


class Palette:
    def __init__(self, pack: Pack) -> None:
        self.tiles = [_BEYOND]
        self.keys: list[object] = [None]  # what each number stands for, in any version of the pack
        self.shared = self._number("reserved", RESERVED_TILES) | self._number("shared", pack.palette)
        self.by_location = {
            key: self.shared | self._number((key,), place.palette) for key, place in pack.locations.items()
        }
        self.overridden = {
            (key, z): self._number((key, z), self._overridden(floor, self.by_location[key]))
            for key, place in pack.locations.items()
            for z, floor in place.levels.items()
        }
        self.types = rows_from(
            TileType,
            [
                {
                    "cost": round(100 * tile.movement_cost) if tile.walkable else 0,
                    "opaque": tile.los_blocking,
                    "kind": tile.kind,
                    "furniture": furniture_number(pack, tile.furniture),
                    "thing": tile.kind in (TileKind.DOOR, TileKind.OBJECT) or bool(tile.description or tile.teaches),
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
