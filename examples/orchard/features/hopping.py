"""Crows hop from tile to tile: players where they choose, and the rest at random."""

from reachsim.api import (
    Action,
    Actors,
    Atlas,
    Controller,
    Everyone,
    Feature,
    Me,
    Now,
    When,
    Whereabouts,
    Write,
    can_step,
    dice,
    household_of,
    neighbour,
    purpose,
    rule,
    spot_within,
)

_WHIM = purpose("whim")


@rule(When.BIRTH)
def hatch(me: Me, where: Write[Whereabouts], atlas: Atlas, now: Now) -> None:
    """A resident is nowhere until a rule says where. Whoever joins has been given a place already."""
    if not where.place:
        nest = household_of(atlas, me.id)
        where.place = where.destination = nest.id
        where.origin = where.target = spot_within(nest, dice(now, me.id, _WHIM))


@rule(When.PROMOTION)
def land(actors: Actors, wheres: Everyone[Whereabouts]) -> None:
    """Nobody enters the Active tier until a rule has given their body a spot."""
    for row, body in enumerate(actors.bodies):
        if not body.placed:
            body.at, body.place, body.placed = wheres[row].target, wheres[row].place, 1


@rule(When.WORLD)
def hop(actors: Actors, atlas: Atlas, now: Now) -> None:
    for row, body in enumerate(actors.bodies):
        control = actors.controls[row]
        if control.controller == Controller.INPUTS:  # the engine's `Move` input has left its wish here
            direction, hops = int(control.direction), control.action == Action.STEP
            control.action = Action.WAIT
        else:
            direction = dice(now, actors.everyone[row].id, _WHIM) % 32
            hops = direction < 8
        if hops and can_step(atlas, body.at, direction):
            body.at, body.facing = neighbour(body.at, direction), direction


feature = Feature("hopping", rules=[hatch, land, hop])
