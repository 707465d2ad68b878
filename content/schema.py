"""What a pack may say. Lengths in maps and buildings are in metres; one metre is two tiles."""

import re
from enum import IntEnum
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer

from ..state.characters import Posture

MAX_LOCATION_METRES = 512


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


class Disclosure(IntEnum):
    """Each is also the confidence that it takes to pass such a fact on."""

    SURFACE = 0
    REAL = 1
    SECRET = 2


def by_name(enum: type[IntEnum], *, without: str = "") -> tuple[BeforeValidator, PlainSerializer]:
    """Read and write an enum by name, in any letter case."""
    members = {member.name.lower(): member for member in enum if member.name.lower() != without}

    def read(value: Any) -> Any:
        member = value if isinstance(value, enum) else members.get(str(value).strip().lower())
        if member is None:
            raise ValueError(f"{value!r} is not one of {', '.join(members)}")
        return member

    return BeforeValidator(read), PlainSerializer(lambda member: member.name.lower())


def minute_of(time: str) -> int | None:
    """The minute of the day for `18:30`, `8:30` or `6:30 pm`."""
    match = re.fullmatch(r"([0-9]{1,2}):([0-5][0-9])(?::00)?\s*([ap]m)?", time.strip().lower())
    if not match:
        return None
    hour, minute, half = int(match[1]), int(match[2]), match[3]
    if half:
        return (hour % 12 + 12 * (half == "pm")) * 60 + minute if 1 <= hour <= 12 else None
    return (hour * 60 + minute) % 1440 if hour * 60 + minute <= 1440 else None


Name = Annotated[str, Field(min_length=1, max_length=80)]
Share = Annotated[int, Field(ge=0, le=10_000)]
Metres = Annotated[int, Field(ge=0, lt=MAX_LOCATION_METRES)]
KindOfPlace = Annotated[PlaceKind, *by_name(PlaceKind, without="streets")]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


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
    description: Name | None = None  # a key of `lines`
    teaches: Name | None = None  # a fact, to whoever examines it


class Override(Model):
    x: Metres
    y: Metres
    door_access: list[str] = []
    locked: bool = False
    visual_variant: Annotated[int, Field(ge=0, le=255)] | None = None
    description: Name | None = None
    teaches: Name | None = None


class DrawnPlace(Model):
    kind: KindOfPlace
    x: Metres
    y: Metres
    width: Annotated[int, Field(ge=1)]
    height: Annotated[int, Field(ge=1)]
    residents: Annotated[int, Field(ge=0, le=5000)] = 0
    building: Name | None = None


class Location(Model):
    palette: dict[str, Tile] = {}
    tiles: Annotated[list[str], Field(min_length=1, max_length=MAX_LOCATION_METRES)]
    overrides: list[Override] = []
    z: Annotated[int, Field(ge=-128, le=127)] = 0
    places: Annotated[dict[Name, DrawnPlace], Field(max_length=5000)] = {}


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
    mood_per_hour: Annotated[int, Field(ge=-10_000, le=10_000)] = 0


class Step(Model):
    start: str = Field(alias="from")
    at: KindOfPlace
    do: Name


class Role(Model):
    share: Share = 1
    means: Annotated[int, Field(ge=0, le=2_000_000_000)] = 0
    schedule: Name
    works_in: list[Name] = []


class Time(Model):
    ticks_per_minute: Annotated[int, Field(ge=1, le=600)]
    start: str
    phases: Annotated[dict[Name, str], Field(min_length=1)]


class Names(Model):
    given: Annotated[list[Name], Field(min_length=1, max_length=30_000)]
    family: Annotated[list[Name], Field(min_length=1, max_length=30_000)]


class Pastimes(Model):
    at_home: Name
    wandering: Name


class Member(Model):
    """One of the cast: a resident by id, or by how near to the start they live. A new game fills in `resident`."""

    resident: Annotated[int, Field(ge=0, lt=1 << 53)] | None = None
    nearest: Annotated[int, Field(ge=1)] | None = None
    dishonesty: Annotated[int, Field(ge=0, le=100)] = 0
    playable: bool = False


class Start(Model):
    """A way for a new character to begin. They live in the nearest home, and keep to their role when unattended."""

    role: Name
    knows: list[Name] = []
    means: Annotated[int, Field(ge=0, le=2_000_000_000)] = 0
    location: Name | None = None
    at: tuple[Metres, Metres] | None = None


class Fact(Model):
    text: Annotated[str, Field(max_length=500)] = ""
    about: Name | None = None
    values: Annotated[list[Name], Field(max_length=100)] = ["true", "false"]
    disclosure: Annotated[Disclosure, *by_name(Disclosure)] = Disclosure.SURFACE
    salience: Annotated[int, Field(ge=0, le=100)] = 30
    pinned: bool = False
    changes: bool = False
    frightening: bool = False
    known_by: list[Name] = []
    known_per_mille: Annotated[int, Field(ge=0, le=1000)] = 0


class Events(Model):
    """The fact that each built-in event makes known."""

    dismissal: Name | None = None
    confrontation: Name | None = None
    closeness: Name | None = None
    departure: Name | None = None


class Pack(Model):
    """A pack with everything that it extends merged in. A game keeps this, and never reads the files again."""

    format: Annotated[Literal[1], BeforeValidator(lambda value: 1 if value == "1" else value)] = 1
    name: str = ""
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
    names: Names
    appearance: Annotated[
        dict[Name, Annotated[list[Name], Field(min_length=1, max_length=128)]], Field(max_length=8)
    ] = {}
    starts: Annotated[dict[Name, Start], Field(max_length=1000)] = {}
    cast: Annotated[dict[Name, Member], Field(max_length=1000)] = {}
    facts: Annotated[dict[Name, Fact], Field(max_length=30_000)] = {}
    events: Events = Events()
    lines: dict[Name, Annotated[str, Field(max_length=2000)]] = {}
    tuning: dict[Name, dict[Name, int]] = {}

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
