"""What it takes to use a verb. Players' inputs, NPCs' attempts and the verbs that a snapshot offers all ask here."""

from enum import IntEnum

from ..content.lookup.catalog import Catalog
from ..state.characters import Body
from ..state.compiling.kernels import kernel
from ..state.rules.verbs import Deed, On
from ..state.skills_and_items import Skill, level_of
from ..state.spots import direction_to
from ..state.tables.records import Rows
from .gear_lookup import RANGED, Gear, VerbRow
from .senses.sight import within, within_view

_PERSON, _FALLEN = On.PERSON.value, On.FALLEN.value


class Obstacle(IntEnum):
    """Why a verb cannot be used. In lower case, each is the code of a refusal."""

    NONE = 0
    HEEDLESS = 1
    UNSKILLED = 2
    UNARMED = 3
    WRONG_TARGET = 4
    OUT_OF_REACH = 5


@kernel
def actor_obstacle(verb: VerbRow, body: Body, stance: int, skills: Rows[Skill], gear: Gear) -> int:
    """The `Obstacle` that keeps a character from using a verb on anything at all, or 0."""
    if gear.stances[stance].heedless:
        return Obstacle.HEEDLESS.value
    if verb.level and level_of(skills, verb.skill) < verb.level:
        return Obstacle.UNSKILLED.value
    return Obstacle.UNARMED.value if verb.reach_tiles == RANGED and body.range_tiles == 0 else 0


@kernel
def target_obstacle(verb: VerbRow, at: int, range_tiles: int, target: int, kinds: int) -> int:
    """The `Obstacle` to using a verb from `at` on the spot `target`, which has these bits of `On`, or 0."""
    if not verb.on & kinds:
        return Obstacle.WRONG_TARGET.value
    is_ranged = verb.reach_tiles == RANGED
    in_reach = within_view(at, target, range_tiles) if is_ranged else within(at, target, verb.reach_tiles)
    return 0 if in_reach else Obstacle.OUT_OF_REACH.value


@kernel
def target_kinds(activity: int, catalog: Catalog) -> int:
    """The bits of `On` for a person who is at this activity."""
    return _PERSON | _FALLEN * (activity == catalog.basics[0].felled)


@kernel
def begin_deed(deed: Deed, body: Body, verb: VerbRow, target: int, spot: int, item: int, tick: int) -> None:
    """Start a verb that has passed its conditions, and turn the character to face its target."""
    deed.verb, deed.tick, deed.until = verb.verb, tick, tick + verb.ticks
    deed.target, deed.at, deed.item = target, spot, item
    deed.fact = deed.about = deed.value = deed.outcome = deed.refused = 0
    body.facing = body.facing if spot == body.at else direction_to(body.at, spot)
