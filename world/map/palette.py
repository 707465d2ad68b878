"""One numbering for every kind of tile in a pack: void, the reserved keys, the pack's palette, then each drawing's.

An override makes one more kind of tile, and so do a hollow wall and an open door. So whatever reads tiles needs to
know of none of them.
"""

from typing import NamedTuple, TypeVar

import numpy as np

from ...content.lookup.catalog import fact_number, furniture_number
from ...content.schema.drawn_maps import RESERVED_TILES, Floor, Tile, TileKind
from ...content.schema.pack import Pack
from ...content.schema.skills_and_items import MAX_LOCKS
from ...state.rules.verbs import On
from ...state.tables.records import rows_from
from .atlas import TileType

K = TypeVar("K")
_BEYOND = Tile(walkable=False, kind=TileKind.VOID, los_blocking=True)


class Lock(NamedTuple):
    access: tuple[str, ...]
    key: str | None


class Hoard(NamedTuple):
    items: tuple[str, ...]
    owners: tuple[str, ...]


class _OpenDoor(Tile):
    @property
    def is_open(self) -> bool:
        return True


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
        twins = self._shut_doors() if pack.doors_shut else {}
        # What each number becomes when a door there is opened, and when it is shut.
        self.opened, self.shut = np.tile(np.arange(len(self.tiles), dtype=np.int16), (2, 1))
        self.opened[list(twins)], self.shut[list(twins.values())] = list(twins.values()), list(twins)
        self.locks = list(dict.fromkeys(_lock_of(tile) for tile in self.tiles if tile.has_lock))
        self.hoards = list(dict.fromkeys(_hoard_of(tile) for tile in self.tiles if tile.holds is not None))
        hoards = {hoard: number for number, hoard in enumerate(self.hoards, 1)}
        self.types = rows_from(TileType, [self._type(pack, tile, hoards) for tile in self.tiles])

    def _type(self, pack: Pack, tile: Tile, hoards: dict[Hoard, int]) -> dict[str, int]:
        is_container, is_marked = tile.holds is not None, bool(tile.description or tile.teaches or tile.passage)
        is_thing = tile.kind in (TileKind.DOOR, TileKind.OBJECT) or is_marked or is_container or tile.has_lock
        is_door = pack.doors_shut and tile.kind == TileKind.DOOR and tile.walkable
        targets = On.THING.value * is_thing | On.CONTAINER.value * is_container | On.LOCK.value * tile.has_lock
        return dict(pack.materials.get(tile.material, ())) | {
            "cost": round(100 * tile.movement_cost) if tile.walkable else 0,
            "opaque": tile.los_blocking,
            "kind": tile.kind,
            "passage": tile.passage,
            "air": tile.is_air,
            "outdoors": tile.outdoors,
            "furniture": furniture_number(pack, tile.furniture),
            "thing": targets | (On.OPEN_DOOR if tile.is_open else On.SHUT_DOOR).value * is_door,
            "is_open": tile.is_open,
            "teaches": fact_number(pack, tile.teaches if tile.teaches in pack.facts else None),
            "lock": 1 << min(self.locks.index(_lock_of(tile)), MAX_LOCKS) if tile.has_lock else 0,
            "lock_difficulty": tile.lock_difficulty,
            "hoard": hoards[_hoard_of(tile)] if is_container else 0,
            "cover_percent": tile.cover,
        }

    def _shut_doors(self) -> dict[int, int]:
        """Returns the number of each door's open twin."""
        twins = {}
        for number, tile in enumerate(list(self.tiles)):
            if tile.kind == TileKind.DOOR and tile.walkable:
                self.tiles[number] = tile.model_copy(update={"los_blocking": tile.los_blocking or not tile.see_through})
                twin, key = _OpenDoor.model_construct(None, **dict(tile, los_blocking=False)), self.keys[number]
                twins[number] = self._number("open", {key: twin})[key]
        return twins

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


def _lock_of(tile: Tile) -> Lock:
    return Lock(tuple(sorted(tile.door_access)), tile.key)


def _hoard_of(tile: Tile) -> Hoard:
    return Hoard(tuple(tile.holds or ()), tuple(tile.owners))
