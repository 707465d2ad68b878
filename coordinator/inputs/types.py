"""Inputs: everything that reaches the simulation from outside. Each is checked when it is made, and is plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import IntEnum
from numbers import Integral
from typing import Any

from ...content.reading.findings import suggest
from ...content.schema.overlays import MAX_RADIUS_TILES, MAX_SHOCK_TILES
from ...content.schema.pack import Pack
from ...knowledge.naming import FactNames
from ...knowledge.terms import Confidence
from ...state.characters import ScopeTag
from ...state.errors import BadInputError
from ...state.spots import LIMIT, Direction, Position

MAX_ID = (1 << 53) - 1
MAX_COUNT = 10_000_000
MAX_SEED = (1 << 63) - 1
MAX_NAME = 40
_RANGES = {"z": (-128, 127), "radius": (1, MAX_SHOCK_TILES), "intensity": (1, 100)}
_ENUMS: dict[str, type[IntEnum]] = {"direction": Direction, "tag": ScopeTag, "confidence": Confidence}


def whole(name: str, value: Any, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise BadInputError(f"{name} must be a whole number from {low:,} to {high:,}, not {value!r}")
    return int(value)


def member(name: str, value: Any, enum: type[IntEnum]) -> IntEnum:
    found = enum.__members__.get(value.upper().replace("-", "_")) if isinstance(value, str) else value
    if found not in list(enum):
        raise BadInputError(f"{name} must be one of {', '.join(enum.__members__).lower()}, not {value!r}")
    return enum(found)


class PartialPosition(Position):
    """One that was given without its space, or its floor too. The input that it is in decides what those are."""

    given: int


def position(value: Any) -> Position:
    value = value[: value.given] if isinstance(value, PartialPosition) else value
    if not isinstance(value, tuple | list) or not 2 <= len(value) <= 4:
        raise BadInputError(f"a position is (x, y), with z and space if need be, not {value!r}")
    limits = ((-LIMIT, LIMIT - 1), (-LIMIT, LIMIT - 1), (-128, 127), (0, 1023))
    parts = [whole(name, part, *limit) for name, part, limit in zip(Position._fields, value, limits, strict=False)]
    if len(parts) == len(limits):
        return Position(*parts)
    partial = PartialPosition(*parts)
    partial.given = len(parts)
    return partial


def given_name(value: Any) -> str:
    if not isinstance(value, str) or not 0 < len(value.strip()) <= MAX_NAME or not value.isprintable():
        raise BadInputError(f"a name is 1 to {MAX_NAME} printable characters")
    return value.strip()


def _traits(value: Any) -> dict[str, str]:
    if not isinstance(value, Mapping):
        raise BadInputError(f"an appearance maps traits to values, as in {{'hair': 'red'}}, not {value!r}")
    return {str(trait): str(chosen) for trait, chosen in value.items()}


class _Checked:
    def __post_init__(self: Any) -> None:
        for field in fields(self):
            name, value = field.name, getattr(self, field.name)
            if value is None and field.default is None:
                continue
            if name == "at":
                value = position(value)
            elif name in _ENUMS:
                value = member(name, value, _ENUMS[name])
            elif name == "name":
                value = given_name(value)
            elif name == "appearance":
                value = _traits(value)
            elif name in ("fact", "value", "start", "verb", "activity", "kind", "vessel", "item", "stance"):
                value = str(value).lower() if isinstance(value, bool) else str(value)
            elif name in ("character", "npc", "target"):
                value = whole(name, value, 1, MAX_ID)
            elif name in _RANGES:
                value = whole(name, value, *_RANGES[name])
            else:
                value = bool(value) if field.type is bool else whole(name, value, 0, MAX_COUNT)
            object.__setattr__(self, name, value)


@dataclass(frozen=True)
class Join(_Checked):
    character: int
    at: Position | None = None
    wanders: bool = False
    start: str | None = None
    name: str | None = None
    appearance: dict[str, str] | None = None


@dataclass(frozen=True)
class Spawn(_Checked):
    character: int
    at: Position | None = None
    start: str | None = None
    name: str | None = None


@dataclass(frozen=True)
class Take(_Checked):
    """Take the controls of someone in any tier. From then on they are a player's, and tell nothing of themselves."""

    character: int


@dataclass(frozen=True)
class Release(_Checked):
    """Let go of the controls, so that they follow their routine. With `for_good` they are an NPC again."""

    character: int
    for_good: bool = False


@dataclass(frozen=True)
class Leave(_Checked):
    """Take a focus out of the world."""

    character: int


@dataclass(frozen=True)
class Move(_Checked):
    """One step. If the character is still taking the last, the latest `Move` or `Face` waits its turn."""

    character: int
    direction: Direction | str


@dataclass(frozen=True)
class Face(_Checked):
    character: int
    direction: Direction | str


@dataclass(frozen=True)
class Stance(_Checked):
    """Take up one of the pack's stances, and keep to it."""

    character: int
    stance: str


@dataclass(frozen=True)
class Walk(_Checked):
    """Walk to a remembered tile, over remembered tiles."""

    character: int
    at: Position


@dataclass(frozen=True)
class Climb(_Checked):
    """Take the stairs or the lift underfoot towards floor `z`. Stairs go one floor at a time."""

    character: int
    z: int


@dataclass(frozen=True)
class Cross(_Checked):
    """Go through the gate, or over the gangway, underfoot."""

    character: int


@dataclass(frozen=True)
class Wait(_Checked):
    """Stop walking."""

    character: int


@dataclass(frozen=True)
class Act(_Checked):
    """Use a verb on a person in sight, `target`, or on the thing `at` a tile in sight.

    Here, in `Interact` and in `Walk`, `(x, y)` is on the character's own floor.
    """

    character: int
    verb: str
    target: int | None = None
    at: Position | None = None
    fact: str | None = None
    value: str | int | None = None
    item: str | None = None


@dataclass(frozen=True)
class Interact(_Checked):
    """Do the obvious: talk to a person, go and use furniture, search a container, examine anything else."""

    character: int
    target: int | None = None
    at: Position | None = None


@dataclass(frozen=True)
class Direct(_Checked):
    """Have `npc` go to a tile and take up an activity there, until `minutes` from now. 0 lifts the order."""

    npc: int
    at: Position
    activity: str | None = None
    minutes: int = 60


@dataclass(frozen=True)
class Tag(_Checked):
    """Have the focus `character` keep `npc` Active for so many game-minutes. 0 lifts the tag."""

    character: int
    npc: int
    tag: ScopeTag | str
    minutes: int


@dataclass(frozen=True)
class SetBudgets(_Checked):
    active: int | None = None
    background: int | None = None


@dataclass(frozen=True)
class PlantFact(_Checked):
    """Have `npc` believe a fact, from their next minute on. With no `value` it is the fact's first."""

    npc: int
    fact: str
    value: str | int | None = None
    confidence: Confidence | str = Confidence.KNOWS_DETAILS


@dataclass(frozen=True)
class StageEvent(_Checked):
    """Make a fact plain to whoever sees `at`, and a suspicion to whoever only hears. Loudness is in tiles."""

    fact: str
    at: Position
    value: str | int | None = None
    loudness: int = 0


@dataclass(frozen=True)
class Depart(_Checked):
    """Take anyone out of the world for good."""

    npc: int


@dataclass(frozen=True)
class Incite(_Checked):
    """Have `npc` attack `target`, from their next minute on, wherever they believe them to be."""

    npc: int
    target: int


@dataclass(frozen=True)
class BackUp(_Checked):
    """Keep a copy of anyone's mind, and of their side of their relationships."""

    npc: int


@dataclass(frozen=True)
class Restore(_Checked):
    """Have anyone wake, unhurt, where they were last backed up and with the mind that they had then."""

    npc: int


@dataclass(frozen=True)
class Overlay(_Checked):
    """Bring about the pack's damage, shock or annex `kind`. What is not given is the pack's, or chance."""

    kind: str
    at: Position
    radius: int | None = None
    intensity: int | None = None
    direction: Direction | str | None = None


@dataclass(frozen=True)
class Sail(_Checked):
    """Have a vessel depart now, and keep to its timetable from then on."""

    vessel: str


@dataclass(frozen=True)
class LayUp(_Checked):
    """Have a vessel lie idle where it is, or where it next arrives."""

    vessel: str


PlayerInput = Move | Face | Stance | Walk | Climb | Cross | Wait | Act | Interact
Arriving = Join | Spawn
OperatorInput = (
    Tag | SetBudgets | PlantFact | StageEvent | Direct | Depart | Incite | BackUp | Restore | Overlay | Sail | LayUp
)
Input = Arriving | Take | Release | Leave | PlayerInput | OperatorInput

# Journals and saves hold an input as one of these names, and then its fields in order. So the names never change, and a
# new field goes last, with a default.
STORED_INPUTS: dict[str, type] = {
    "Join": Join,
    "Spawn": Spawn,
    "Take": Take,
    "Release": Release,
    "Leave": Leave,
    "Move": Move,
    "Face": Face,
    "Stance": Stance,
    "Walk": Walk,
    "Climb": Climb,
    "Cross": Cross,
    "Wait": Wait,
    "Act": Act,
    "Interact": Interact,
    "Tag": Tag,
    "SetBudgets": SetBudgets,
    "PlantFact": PlantFact,
    "StageEvent": StageEvent,
    "Direct": Direct,
    "Depart": Depart,
    "Incite": Incite,
    "BackUp": BackUp,
    "Restore": Restore,
    "Overlay": Overlay,
    "Sail": Sail,
    "LayUp": LayUp,
}
_STORED_NAMES = {kind: name for name, kind in STORED_INPUTS.items()}


@dataclass(frozen=True)
class Refusal:
    """An input that the world did not allow."""

    tick: int
    input: Input
    reason: str
    code: str


def input_as_data(item: Input) -> list[Any]:
    values = (getattr(item, field.name) for field in fields(item))
    return [
        _STORED_NAMES[type(item)],
        *(one[: one.given] if isinstance(one, PartialPosition) else one for one in values),
    ]


def input_from_data(data: list[Any]) -> Input:
    item: Input = STORED_INPUTS[data[0]](*data[1:])
    return item


def check_appearance(choices: dict[str, list[str]], appearance: dict[str, str]) -> None:
    for trait, value in appearance.items():
        if trait not in choices:
            raise BadInputError(f"there is no trait {trait!r}{suggest(trait, choices)}")
        if value not in choices[trait]:
            raise BadInputError(f"there is no {trait} {value!r}{suggest(value, choices[trait])}")


def check_names(pack: Pack, item: Input) -> None:
    if isinstance(item, Join):
        check_appearance(pack.appearance, item.appearance or {})
    if isinstance(item, PlantFact | StageEvent):
        FactNames(pack).claim(item.fact, item.value)
    elif isinstance(item, Arriving) and item.start is not None and item.start not in pack.starts:
        raise BadInputError(f"there is no start {item.start!r}{suggest(item.start, pack.starts)}")
    elif isinstance(item, Stance) and item.stance not in pack.stances:
        raise BadInputError(f"there is no stance {item.stance!r}{suggest(item.stance, pack.stances)}")
    elif isinstance(item, Incite) and item.npc == item.target:
        raise BadInputError("nobody can be set on themselves")
    elif isinstance(item, Direct) and item.activity is not None and item.activity not in pack.activities:
        raise BadInputError(f"there is no activity {item.activity!r}{suggest(item.activity, pack.activities)}")
    elif isinstance(item, Overlay) and item.kind not in pack.overlays:
        raise BadInputError(f"there is no damage, shock or annex {item.kind!r}{suggest(item.kind, pack.overlays)}")
    elif isinstance(item, Overlay) and item.kind in pack.damage:
        whole("the radius of damage", item.radius or 1, 1, MAX_RADIUS_TILES)
    elif isinstance(item, Sail | LayUp) and item.vessel not in pack.vessels:
        raise BadInputError(f"there is no vessel {item.vessel!r}{suggest(item.vessel, pack.vessels)}")
