"""What a pack may say. Lengths in maps and buildings are in metres; one metre is two tiles."""

from enum import IntEnum
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from ..state.characters import Posture
from .fields import (
    MAX_LOCATION_METRES,
    Feeling,
    Level,
    Means,
    Metres,
    Model,
    Name,
    Names,
    Share,
    Text,
    by_name,
    minute_of,
)
from .story import Cue, Dialogue, Event, Fact, Faction, Member, Monologue, News, Start


class TileKind(IntEnum):
    VOID = 0
    FLOOR = 1
    WALL = 2
    DOOR = 3
    OBJECT = 4


class PlaceKind(IntEnum):
    STREETS = 0
    HOME = 1
    WORK = 2
    SOCIAL = 3


KindOfPlace = Annotated[PlaceKind, *by_name(PlaceKind, without="streets")]


class Tile(Model):
    walkable: bool
    kind: Annotated[TileKind, *by_name(TileKind)] = TileKind.FLOOR
    material: str = ""
    visual_base: str = ""
    visual_variants: Annotated[int, Field(ge=0, le=255)] = 1
    los_blocking: bool = False
    movement_cost: Annotated[float, Field(ge=0.1, le=50)] = 1.0
    wall_backside: str | None = None
    furniture: Name | None = None
    color: Annotated[str, Field(pattern=r"^#[0-9a-fA-F]{6}$")] | None = None
    visual_variant: Annotated[int, Field(ge=0, le=255)] | None = None
    description: Name | None = None
    """A key of `lines`."""
    teaches: Name | None = None
    """A fact, to whoever examines it."""


class Override(Model):
    x: Metres
    y: Metres
    door_access: Names = []
    locked: bool = False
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


class Room(Model):
    floor: Name
    furniture: Name | None = None
    fixture: Name | None = None  # one tile, by the front wall
    spacing: Annotated[int, Field(ge=1, le=16)] = 2


class Building(Model):
    kind: KindOfPlace
    share: Share = 1
    frontage: tuple[Annotated[int, Field(ge=5, le=64)], Annotated[int, Field(ge=5, le=64)]] | None = None
    wall: Name | None = None
    door: Name | None = None
    scatter: Name | None = None
    rooms: Annotated[list[Room], Field(min_length=1, max_length=3)]


class Districts(Model):
    residents: Annotated[int, Field(ge=1, le=9000)]
    street: Name
    pavement: Name
    lots: dict[KindOfPlace, Share]


class Activity(Model):
    posture: Annotated[Posture, *by_name(Posture, without="fixture")] = Posture.STANDING
    furniture: Name | None = None
    roams: bool = False
    asleep: bool = False
    works: bool = False
    chats_per_hour: Annotated[int, Field(ge=0, le=60)] = 0
    mood_per_hour: Feeling = 0


class Step(Model):
    start: str = Field(alias="from")
    at: KindOfPlace
    do: Name


class Role(Model):
    share: Share = 1
    means: Means = 0
    schedule: Name
    works_in: Names = []


class Time(Model):
    ticks_per_minute: Annotated[int, Field(ge=1, le=600)]
    start: str
    phases: Annotated[dict[Name, str], Field(min_length=1)]


class PeopleNames(Model):
    given: Annotated[list[Name], Field(min_length=1, max_length=30_000)]
    family: Annotated[list[Name], Field(min_length=1, max_length=30_000)]


class Pastimes(Model):
    at_home: Name
    wandering: Name


class Renames(Model):
    """For upgrading saves: from what something was called to what it is called now."""

    facts: dict[Name, Name] = {}
    values: dict[Name, dict[Name, Name]] = {}
    """For each fact, by its present key."""
    cast: dict[Name, Name] = {}
    roles: dict[Name, Name] = {}
    activities: dict[Name, Name] = {}
    factions: dict[Name, Name] = {}
    starts: dict[Name, Name] = {}
    locations: dict[Name, Name] = {}
    places: dict[Name, Name] = {}
    events: dict[Name, Name] = {}
    monologue: dict[Name, Name] = {}
    components: dict[Name, Name] = {}
    columns: dict[Name, Name] = {}
    """Such as `illness.level: severity`, with the component's present name."""

    def columns_of(self, component: str) -> dict[str, str]:
        keys = ((*key.partition("."), new) for key, new in self.columns.items())
        return {old: new.rpartition(".")[2] for owner, _, old, new in keys if owner == component}


class Pack(Model):
    """A pack with everything that it extends merged in. A game keeps this, and never reads the files again."""

    format: Annotated[Literal[1], BeforeValidator(lambda value: 1 if value == "1" else value)] = 1
    name: str = ""
    rules: Names = []
    """Python files that hold the game's own rules."""
    without_rules: Names = []
    """Built-in rules that the game does without."""
    time: Time
    palette: dict[Name, Tile] = {}
    buildings: Annotated[dict[Name, Building], Field(max_length=62)] = {}
    districts: Districts | None = None
    locations: Annotated[dict[Name, Location], Field(max_length=900)] = {}
    start_in: Name | None = None
    activities: Annotated[dict[Name, Activity], Field(min_length=1, max_length=127)]
    pastimes: Pastimes
    schedules: dict[Name, Annotated[list[Step], Field(min_length=1, max_length=100)]]
    roles: Annotated[dict[Name, Role], Field(min_length=1, max_length=1000)]
    names: PeopleNames
    appearance: Annotated[
        dict[Name, Annotated[list[Name], Field(min_length=1, max_length=128)]], Field(max_length=8)
    ] = {}
    starts: Annotated[dict[Name, Start], Field(max_length=1000)] = {}
    factions: Annotated[dict[Name, Faction], Field(max_length=100)] = {}
    cast: Annotated[dict[Name, Member], Field(max_length=1000)] = {}
    facts: Annotated[dict[Name, Fact], Field(max_length=30_000)] = {}
    news: News = News()
    dialogue: Annotated[dict[Name, Dialogue], Field(max_length=10_000)] = {}
    monologue: dict[Name, Monologue] = {}
    events: dict[Name, Event] = {}
    lines: dict[Name, Text] = {}
    tuning: dict[Name, dict[Name, Annotated[int | str, Field(union_mode="left_to_right")]]] = {}
    """The numbers and names that rules read, by section."""
    renames: Renames = Renames()

    @property
    def begins_in(self) -> str | None:
        """The location where a game begins, or None for the districts."""
        return self.start_in or (None if self.districts else next(iter(self.locations)))

    @property
    def cues(self) -> dict[tuple[str, str], Cue]:
        """Whatever a character can set off, by section and key."""
        return {
            (section, key): cue for section in ("events", "monologue") for key, cue in getattr(self, section).items()
        }

    @property
    def texts(self) -> dict[str, str]:
        """Everything that a player may read, by the key that clients are sent."""
        spoken = {f"dialogue.{key}": line.says for key, line in self.dialogue.items()}
        return self.lines | spoken | {f"monologue.{key}": line.says for key, line in self.monologue.items()}

    def minute_at(self, when: str) -> int | None:
        """The minute of the day for a clock time or the name of a day phase."""
        phases = {name.lower(): time for name, time in self.time.phases.items()}
        return minute_of(phases.get(when.strip().lower(), when))


# These four keys mean something in every location that does not redefine them.
RESERVED_TILES = {
    "F": Tile(walkable=True),
    "W": Tile(walkable=False, kind=TileKind.WALL, los_blocking=True),
    "V": Tile(walkable=False, kind=TileKind.VOID),
    "R": Tile(walkable=False),
}
