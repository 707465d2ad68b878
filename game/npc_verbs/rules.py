"""NPCs use the same verbs as players. Their own rule attempts one, and it is checked as a player's input would be."""

from reachsim.api import (
    Atlas,
    Body,
    Catalog,
    Component,
    Control,
    Controller,
    Deed,
    Everyone,
    Gear,
    Id,
    Int32,
    ItemNumber,
    Me,
    Now,
    Phase,
    Rows,
    Skill,
    Spot,
    Tick,
    When,
    Write,
    actor_obstacle,
    begin_deed,
    is_unconscious,
    kernel,
    makes_out,
    row_seen_as,
    rule,
    target_kinds,
    target_obstacle,
    tile_at,
)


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


@rule(When.WORLD, order=Phase.PREPARE + 40, stored_as="attempts")
def npc_verbs(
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
        other = row_seen_as(everyone, bodies, tried.target) if tried.target else row
        if other < 0 or now.tick < deed.until or is_unconscious(body, catalog):
            continue
        spot, exposure = (bodies[other].at, bodies[other].exposure) if tried.target else (tried.at, 100)
        kinds = target_kinds(bodies[other].activity, catalog) if tried.target else tile_at(atlas, spot).thing
        for verb in gear.verbs:
            if verb.verb != tried.verb or actor_obstacle(verb, body, body.stance, skills[row], gear):
                continue
            in_reach = not target_obstacle(verb, body.at, body.range_tiles, spot, kinds)
            if in_reach and makes_out(atlas, gear.senses, body, spot, exposure):
                begin_deed(deed, body, verb, everyone[other].id if tried.target else 0, spot, tried.item, now.tick)
