"""What a pack may say of tiles and of drawn maps. Lengths are in metres; one metre is two tiles."""

from enum import IntEnum
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from .fields import MAIN_MAP, MAX_LOCATION_METRES, District, Level, Metres, Model, Name, Names, Percent, by_name


class TileKind(IntEnum):
    """What a tile is."""

    VOID = 0
    FLOOR = 1
    WALL = 2
    DOOR = 3
    OBJECT = 4


class PlaceKind(IntEnum):
    """What a place is for. `STREETS` is all of a region that is in no other place."""

    STREETS = 0
    HOME = 1
    WORK = 2
    SOCIAL = 3


class Passage(IntEnum):
    """Stairs and lifts lead to the same tile on the floors above and below."""

    NONE = 0
    STAIRS = 1
    LIFT = 2
    GATE = 3


class Use(IntEnum):
    """Whose ground it is."""

    ORDINARY = 0
    STREET = 1
    TRADE = 2
    INSIDERS = 3
    SECURE = 4


KindOfPlace = Annotated[PlaceKind, *by_name(PlaceKind, without="streets")]


class Tile(Model):
    walkable: bool
    kind: Annotated[TileKind, *by_name(TileKind)] = TileKind.FLOOR
    material: str = ""
    visual_base: str = ""
    visual_variants: Annotated[int, Field(ge=0, le=255)] = 1
    los_blocking: bool = False
    see_through: bool = False
    """For a door: it blocks no sight even when it is shut."""
    movement_cost: Annotated[float, Field(ge=0.1, le=50)] = 1.0
    wall_backside: str | None = None
    passage: Annotated[Passage, *by_name(Passage)] = Passage.NONE
    use: Annotated[Use, *by_name(Use)] = Use.ORDINARY
    outdoors: bool = False
    furniture: Name | None = None
    color: Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")] | None = None
    visual_variant: Annotated[int, Field(ge=0, le=255)] | None = None
    description: Name | None = None
    """A key of `lines`."""
    teaches: Name | None = None
    """A fact, to whoever examines it."""
    locked: bool = False
    """A door or a container with an access list or a key is locked without saying so."""
    door_access: Names = []
    """Whom its lock opens for."""
    key: Name | None = None
    """An item. It opens for whoever carries that, too."""
    lock_difficulty: Percent = 50
    holds: Annotated[Names, Field(max_length=100)] | None = None
    """Items. Even with none, it makes a container."""
    owners: Names = []
    """Of what it holds. Without any, they are those who live or work at its place."""
    cover_percent: Percent | None = None
    """How many shots it stops, of those at someone just behind it. Without it, half if it is solid."""

    @property
    def has_lock(self) -> bool:
        return self.locked or bool(self.door_access or self.key)

    @property
    def is_open(self) -> bool:
        return False

    @property
    def uses(self) -> list[str]:
        """What anyone can see that it is good for."""
        return ["lock"] * self.has_lock + ["container"] * (self.holds is not None)

    @property
    def cover(self) -> int:
        is_solid = not self.walkable and self.kind in (TileKind.WALL, TileKind.OBJECT)
        return 50 * is_solid if self.cover_percent is None else self.cover_percent

    @property
    def is_air(self) -> bool:
        """It has no floor, so sight and sound pass up and down through it."""
        return self.kind == TileKind.VOID and not self.walkable and not self.los_blocking


class Override(Model):
    x: Metres
    y: Metres
    locked: bool | None = None
    door_access: Names | None = None
    key: Name | None = None
    lock_difficulty: Percent | None = None
    holds: Annotated[Names, Field(max_length=100)] | None = None
    owners: Names | None = None
    visual_variant: Annotated[int, Field(ge=0, le=255)] | None = None
    description: Name | None = None
    teaches: Name | None = None


class Zone(Model):
    x: Metres
    y: Metres
    width: Annotated[int, Field(ge=1)] = 1
    height: Annotated[int, Field(ge=1)] = 1


class DrawnPlace(Zone):
    kind: KindOfPlace
    residents: Annotated[int, Field(ge=0, le=5000)] = 0
    """How many generated people live here, besides any of the cast."""
    building: Name | None = None


def _rows(value: Any) -> Any:
    return value.strip("\n").split("\n") if isinstance(value, str) else value


class Floor(Model):
    tiles: Annotated[
        list[str],
        Field(min_length=1, max_length=MAX_LOCATION_METRES),
        BeforeValidator(_rows, json_schema_input_type=str | list[str]),
    ]
    """Rows of palette keys, north first. Each character is a square metre."""
    overrides: list[Override] = []
    places: Annotated[dict[Name, DrawnPlace], Field(max_length=5000)] = {}
    """Where people live, work and meet."""
    zones: dict[Name, Zone] = {}
    """Named rectangles, for events. They may overlap."""
    spawns: dict[Name, tuple[Metres, Metres]] = {}
    """Named points."""

    @property
    def spawn_zones(self) -> dict[str, Zone]:
        return {name: Zone(x=x, y=y) for name, (x, y) in self.spawns.items()}


class Location(Floor):
    palette: dict[str, Tile] = {}
    z: Level = 0
    floors: Annotated[dict[Level, Floor], Field(max_length=32)] = {}
    """Its other floors, by z."""

    @property
    def levels(self) -> dict[int, Floor]:
        return {self.z: self, **self.floors}


class Dock(Model):
    """Where a `MovingLocation` can lie."""

    at: Name = MAIN_MAP
    """A generated map, or a spawn point on a tile with `passage: gate`."""
    district: District = (0, 0)


class MovingLocation(Location):
    """A drawn location with one `passage: gate` tile, which `World.dock` joins to one of its docks at a time.

    A feature's section of the shape `dict[Name, ItsOwnSubclass]` adds them to the world.
    """

    def docks(self) -> dict[tuple[str | int, ...], Dock]:
        """Override it. Each is under the path of keys where the pack gives it."""
        return {}


# These four keys mean something in every location that does not redefine them.
RESERVED_TILES = {
    "F": Tile(walkable=True),
    "W": Tile(walkable=False, kind=TileKind.WALL, los_blocking=True),
    "V": Tile(walkable=False, kind=TileKind.VOID),
    "R": Tile(walkable=False),
}
