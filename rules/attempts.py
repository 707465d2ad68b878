"""NPCs use the same verbs as players. Their own rule attempts one, and it is checked as a player's input would be."""

from ..content.lookup.catalog import Catalog
from ..state.characters import Body, Control, Controller, ItemNumber, Me, row_of
from ..state.clock import Now
from ..state.compiling.kernels import kernel
from ..state.rules.declaration import Everyone, When, Write, rule
from ..state.rules.verbs import Deed, On
from ..state.spots import direction_to
from ..state.tables.components import Component
from ..state.tables.records import Id, Int32, Rows, Spot, Tick
from ..world.gear import RANGED, Gear, VerbRow
from ..world.map.atlas import Atlas, tile_at
from ..world.senses.detection import makes_out
from ..world.senses.sight import within, within_view
from .lives import is_out
from .talents import Skill, level_of

_PERSON, _FALLEN = On.PERSON.value, On.FALLEN.value


class Attempt(Component):
    """The verb that an Active NPC will try on the tick after `tick`."""

    target: Id
    at: Spot
    verb: Int32
    tick: Tick
    item: ItemNumber


@kernel
def attempt(own: Attempt, verb: int, target: int, at: int, item: int, now: Now) -> None:
    """On a person, or with a `target` of 0 on the thing `at` a spot. The verb's topic can only be an item."""
    own.verb, own.target, own.at, own.item, own.tick = verb, target, at, item, now.tick


@rule(When.WORLD)
def attempts(
    everyone: Everyone[Me],
    bodies: Write[Everyone[Body]],
    deeds: Write[Everyone[Deed]],
    controls: Everyone[Control],
    tries: Everyone[Attempt],
    skills: Everyone[Rows[Skill]],
    atlas: Atlas,
    catalog: Catalog,
    gear: Gear,
    now: Now,
) -> None:
    for row in range(len(bodies)):
        body, deed, tried = bodies[row], deeds[row], tries[row]
        if tried.tick != now.tick - 1 or tried.verb == 0 or controls[row].controller == Controller.INPUTS:
            continue
        other = row_of(everyone, tried.target) if tried.target else row
        if other < 0 or now.tick < deed.until or is_out(body, catalog) or gear.stances[body.stance].heedless:
            continue
        spot, exposure = (bodies[other].at, bodies[other].exposure) if tried.target else (tried.at, 100)
        kinds = kinds_of(bodies[other], catalog) if tried.target else tile_at(atlas, spot).thing
        for verb in gear.verbs:
            fits = verb.verb == tried.verb and verb.on & kinds and level_of(skills[row], verb.skill) >= verb.level
            if fits and in_reach(verb, body, spot) and makes_out(atlas, gear.senses, body, spot, exposure):
                deed.verb, deed.tick, deed.until = verb.verb, now.tick, now.tick + verb.ticks
                deed.target, deed.at, deed.item = tried.target, spot, tried.item
                deed.fact = deed.about = deed.value = deed.outcome = deed.refused = 0
                body.facing = body.facing if spot == body.at else direction_to(body.at, spot)


@kernel
def kinds_of(body: Body, catalog: Catalog) -> int:
    """The bits of `On` that they are a target for."""
    return _PERSON | _FALLEN * (body.activity == catalog.basics[0].felled)


@kernel
def in_reach(verb: VerbRow, body: Body, spot: int) -> bool:
    if verb.reach_tiles == RANGED:
        return body.range_tiles > 0 and within_view(body.at, spot, body.range_tiles)
    return within(body.at, spot, verb.reach_tiles)
