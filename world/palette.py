"""One numbering for every kind of tile in a pack: void, the reserved keys, the pack's palette, then each location's."""

from ..content.catalog import furniture_number, rows_from
from ..content.schema import RESERVED_TILES, Pack, Tile, TileKind
from .atlas import TileType

_BEYOND = Tile(walkable=False, kind=TileKind.VOID, los_blocking=True)


class Palette:
    def __init__(self, pack: Pack) -> None:
        self.tiles = [_BEYOND]
        self.shared = self._number(RESERVED_TILES) | self._number(pack.palette)
        self.by_location = {key: self.shared | self._number(place.palette) for key, place in pack.locations.items()}
        self.types = rows_from(
            TileType,
            [
                {
                    "cost": round(100 * tile.movement_cost) if tile.walkable else 0,
                    "opaque": tile.los_blocking,
                    "kind": tile.kind,
                    "furniture": furniture_number(pack, tile.furniture),
                }
                for tile in self.tiles
            ],
        )

    def _number(self, tiles: dict[str, Tile]) -> dict[str, int]:
        first = len(self.tiles)
        self.tiles += tiles.values()
        return {key: first + offset for offset, key in enumerate(tiles)}
