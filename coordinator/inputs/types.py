"""The engine's own inputs. `resolve.py` says what carries each one out."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from ...content.reading.findings import check_name
from ...content.schema.drawn_maps import RESERVED_TILES
from ...content.schema.overlays import MAX_RADIUS_TILES, MAX_SHOCK_TILES
from ...content.schema.pack import Pack
from ...knowledge.naming import FactNames
from ...knowledge.terms import Confidence
from ...state.characters import ScopeTag
from ...state.errors import BadInputError
from ...state.features.inputs import Input, PlayerInput, UnknownInput, whole
from ...state.rules.rulebook import Rulebook
from ...state.rules.tuning import Within
from ...state.spots import Direction, Position
from ...state.tables.records import Grid, Id

MAX_COUNT = 10_000_000
MAX_SEED = (1 << 63) - 1
MAX_NAME = 40
MAX_RELOCATIONS, _RELOCATION_COLUMNS = 10_000, 5
NOT_GIVEN = -1000  # in place of a floor or a facing


def given_name(value: Any) -> str:
    if not isinstance(value, str) or not 0 < len(value.strip()) <= MAX_NAME or not value.isprintable():
        raise BadInputError(f"a name is 1 to {MAX_NAME} printable characters")
    return value.strip()


def _traits(name: str, value: Any) -> dict[str, str]:
    if not isinstance(value, Mapping):
        raise BadInputError(f"an appearance maps traits to values, as in {{'hair': 'red'}}, not {value!r}")
    return {str(trait): str(chosen) for trait, chosen in value.items()}


def _relocations(name: str, value: Any) -> bytes:
    """Packed, since a host sends them on every tick."""
    if isinstance(value, bytes) and len(value) % (8 * _RELOCATION_COLUMNS) == 0:
        return value
    try:
        given = np.asarray(value)
    except ValueError:  # they differ in length
        given = np.zeros(1)
    if given.shape == (0,):
        return b""
    if given.ndim != 2 or given.dtype.kind != "i" or not 3 <= given.shape[1] <= _RELOCATION_COLUMNS:
        raise BadInputError("each row is the whole numbers (character, x, y), with z and facing if every row has them")
    if len(given) > MAX_RELOCATIONS:
        raise BadInputError(f"one input relocates at most {MAX_RELOCATIONS:,} characters")
    rows = np.full((len(given), _RELOCATION_COLUMNS), NOT_GIVEN, "<i8")
    rows[:, : given.shape[1]] = given
    return rows.tobytes()


_Count = Annotated[int, Within(0, MAX_COUNT)]
_Name = Annotated[str, lambda name, value: given_name(value)]


class Join(Input):
    character: Id
    at: Position | None = None
    wanders: bool = False
    start: str | None = None
    name: _Name | None = None
    appearance: Annotated[dict[str, str], _traits] | None = None

    def check(self, pack: Pack) -> None:
        check_appearance(pack.appearance, self.appearance or {})
        check_name("start", self.start, pack.starts)


class Spawn(Input):
    character: Id
    at: Position | None = None
    start: str | None = None
    name: _Name | None = None

    def check(self, pack: Pack) -> None:
        check_name("start", self.start, pack.starts)


class Take(Input):
    """Take the controls of someone in any tier. From then on they are a player's, and tell nothing of themselves."""

    character: Id


class Release(Input):
    """Let go of the controls, so that they follow their routine. With `for_good` they are an NPC again."""

    character: Id
    for_good: bool = False


class Leave(Input):
    """Take a focus out of the world."""

    character: Id


class Move(PlayerInput):
    """One step. If the character is still taking the last, the latest `Move` or `Face` waits its turn."""

    direction: Direction | str


class Face(PlayerInput):
    """Turn on the spot."""

    direction: Direction | str


class Stance(PlayerInput):
    """Take up one of the pack's stances, and keep to it."""

    stance: str

    def check(self, pack: Pack) -> None:
        check_name("stance", self.stance, pack.stances)


class Walk(PlayerInput):
    """Walk to a remembered tile, over remembered tiles."""

    at: Position


class Climb(PlayerInput):
    """Take the stairs or the lift underfoot towards floor `z`. Stairs go one floor at a time."""

    z: Annotated[int, Within(-128, 127)]


class Cross(PlayerInput):
    """Go through the gate underfoot."""


class Wait(PlayerInput):
    """Stop walking."""


class Act(PlayerInput):
    """Use a verb on a person in sight, `target`, or on the thing `at` a tile in sight.

    Here, in `Interact` and in `Walk`, `(x, y)` is on the character's own floor.
    """

    verb: str
    target: Id | None = None
    at: Position | None = None
    fact: str | None = None
    value: str | int | None = None
    item: str | None = None


class Interact(PlayerInput):
    """Do the obvious: talk to a person, go and use furniture, search a container, examine anything else."""

    target: Id | None = None
    at: Position | None = None


class Direct(Input):
    """Have `npc` go to a tile and take up an activity there, until `minutes` from now. 0 lifts the order."""

    npc: Id
    at: Position
    activity: str | None = None
    minutes: _Count = 60

    def check(self, pack: Pack) -> None:
        check_name("activity", self.activity, pack.activities)


class Tag(Input):
    """Have the focus `character` keep `npc` Active for so many game-minutes. 0 lifts the tag."""

    character: Id
    npc: Id
    tag: ScopeTag | str
    minutes: _Count


class SetBudgets(Input):
    """Change how many NPCs are Active, or in Background. None leaves a budget as it is."""

    active: _Count | None = None
    background: _Count | None = None


class PlantFact(Input):
    """Have `npc` believe a fact, from their next minute on. With no `value` it is the fact's first."""

    npc: Id
    fact: str
    value: str | int | None = None
    confidence: Confidence | str = Confidence.KNOWS_DETAILS

    def check(self, pack: Pack) -> None:
        FactNames(pack).claim(self.fact, self.value)


class StageEvent(Input):
    """Make a fact plain to whoever sees `at`, and a suspicion to whoever only hears. Loudness is in tiles."""

    fact: str
    at: Position
    value: str | int | None = None
    loudness: _Count = 0

    def check(self, pack: Pack) -> None:
        FactNames(pack).claim(self.fact, self.value)


class Depart(Input):
    """Take anyone out of the world for good."""

    npc: Id


class BackUp(Input):
    """Keep a copy of anyone's mind, and of their side of their relationships."""

    npc: Id


class Restore(Input):
    """Have anyone wake, unhurt, where they were last backed up and with the mind that they had then."""

    npc: Id


class Overlay(Input):
    """Bring about the pack's damage, shock or annex `kind`. What is not given is the pack's, or chance."""

    kind: str
    at: Position
    radius: Annotated[int, Within(1, MAX_SHOCK_TILES)] | None = None
    intensity: Annotated[int, Within(1, 100)] | None = None
    direction: Direction | str | None = None

    def check(self, pack: Pack) -> None:
        check_name("damage, shock or annex", self.kind, pack.overlays)
        if self.kind in pack.damage:
            whole("the radius of damage", self.radius or 1, 1, MAX_RADIUS_TILES)


class Relocate(Input):
    """Put anyone on a tile. From then on the host drives them: we move them no more, and they stay Active."""

    character: Id
    at: Position
    facing: Direction | str | None = None


class RelocateAll(Input):
    """`Relocate` for many. Each row is `(character, x, y)`, with `z` and then `facing`, as a number, if all have them.

    A row that cannot be carried out is refused by itself, as a `RelocateAll` of that one row.
    """

    rows: Annotated[Any, _relocations]
    space: Annotated[int, Within(0, 1023)] | None = None

    @property
    def array(self) -> Grid:
        """Its rows, of five numbers each."""
        return np.frombuffer(self.rows, "<i8").reshape(-1, _RELOCATION_COLUMNS)


class HandBack(Input):
    """The host drives `character` no more. They go on from where they stand."""

    character: Id


class SetTile(Input):
    """Change the metre of map round `at` to a key of the palette, for good."""

    at: Position
    tile: str

    def check(self, pack: Pack) -> None:
        drawn = [key for drawing in pack.drawn.values() for key in drawing.palette]
        check_name("tile", self.tile, [*pack.palette, *drawn, *RESERVED_TILES])


Arriving = Join | Spawn

_ENGINE_INPUTS: dict[str, type[Input]] = {
    kind.stored_name: kind
    for kind in [*globals().values()]
    if getattr(kind, "__module__", "") == __name__ and hasattr(kind, "stored_name")
}


@dataclass(frozen=True)
class Refusal:
    """An input that the world did not allow."""

    tick: int
    input: Input
    reason: str
    code: str


def check_appearance(choices: dict[str, list[str]], appearance: dict[str, str]) -> None:
    for trait, value in appearance.items():
        check_name("trait", trait, choices)
        check_name(trait, value, choices[trait])


def input_kinds(book: Rulebook) -> dict[str, type[Input]]:
    """The engine's and the features', by the names that they are stored under."""
    return _ENGINE_INPUTS | book.inputs


def input_from_data(book: Rulebook, data: list[Any]) -> Input:
    kind = book.inputs.get(data[0]) or _ENGINE_INPUTS.get(data[0])
    return kind(*data[1:]) if kind else UnknownInput(data)
