"""Keeps `Whereabouts`. In Background each leg is a start, an end and a time; when Active it follows the body."""

from reachsim.api import (
    Atlas,
    Body,
    Control,
    Controller,
    Gates,
    Now,
    Person,
    Phase,
    When,
    Whereabouts,
    Write,
    beyond,
    contains,
    kernel,
    place_at,
    place_of,
    rule,
    space_of,
    streets_at,
    towards,
)
from reachsim.game.people import Plan

from .steps import MovementTuning, ticks_to_walk

_MOST_LEGS = 4  # in one step


@rule(When.BACKGROUND_MINUTE | When.THAW, order=Phase.LIVE)
def travel(
    person: Person, plan: Plan, where: Write[Whereabouts], atlas: Atlas, gates: Gates, tuning: MovementTuning, now: Now
) -> None:
    if plan.place == 0:
        return
    if where.place == 0:
        _stay(where, place_of(atlas, person.home).entrance, person.home, plan.since)
    for _ in range(_MOST_LEGS):
        if now.tick < where.arrives or where.place == plan.place == where.destination:
            return
        origin, goal = where.target, place_of(atlas, plan.place).entrance
        if where.destination == plan.place and space_of(origin) == space_of(goal):
            where.place = plan.place
            return
        if space_of(origin) != space_of(goal) and towards(gates, origin, goal) == origin:
            origin = beyond(gates, origin)
        # Dated from the plan, so that someone who is thawed is as far along as they would have been.
        if not _set_out(where, origin, max(where.arrives, plan.since), plan.place, atlas, gates, tuning):
            _stay(where, origin, place_at(atlas, origin), now.tick)
            return


@rule(When.ACTIVE_TICK, order=Phase.STEER, stored_as="track")
def track_whereabouts(
    body: Body,
    control: Control,
    plan: Plan,
    where: Write[Whereabouts],
    atlas: Atlas,
    gates: Gates,
    tuning: MovementTuning,
    now: Now,
) -> None:
    """Always ready for demotion: the rest of the journey can go on without tiles from any tick."""
    if control.controller == Controller.INPUTS or plan.place == 0:
        if where.origin != body.at or where.place == 0:
            _stay(where, body.at, body.place, now.tick)
    elif body.place != plan.place and not contains(place_of(atlas, plan.place), body.at):
        if not _set_out(where, body.at, now.tick, plan.place, atlas, gates, tuning):
            _stay(where, body.at, body.place, now.tick)
    elif where.origin != body.at or where.place != plan.place:
        _stay(where, body.at, plan.place, now.tick)


@kernel
def _set_out(
    where: Whereabouts, origin: int, tick: int, place: int, atlas: Atlas, gates: Gates, tuning: MovementTuning
) -> bool:
    """For the place, or for the first gate on the way to it. False if no way is open."""
    target = towards(gates, origin, place_of(atlas, place).entrance)
    if target:
        where.place, where.destination = streets_at(target), place
        where.origin, where.target, where.departed = origin, target, tick
        where.arrives = tick + ticks_to_walk(origin, target, tuning)
    return target != 0


@kernel
def _stay(where: Whereabouts, spot: int, place: int, tick: int) -> None:
    where.place = where.destination = place
    where.origin = where.target = spot
    where.departed = where.arrives = tick
