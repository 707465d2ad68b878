"""Keeps `Whereabouts`. In Background a journey is a start, an end and a time; when Active it follows the body."""

from ..state.characters import Body, Control, Controller, Whereabouts
from ..state.clock import Now
from ..state.kernels import kernel
from ..state.rules import When, Write, rule
from ..state.spots import tiles_along_axes
from ..world.atlas import Atlas, contains, place_of, streets_of
from .lives import Person, Plan
from .movement import MovementTuning


@rule(When.BACKGROUND_MINUTE | When.THAW)
def travel(
    person: Person, plan: Plan, where: Write[Whereabouts], atlas: Atlas, tuning: MovementTuning, now: Now
) -> None:
    if plan.place == 0:
        return
    if where.place == 0:
        where.place = where.destination = person.home
        where.origin = where.target = place_of(atlas, person.home).entrance
        where.departed = where.arrives = plan.since
    if now.tick >= where.arrives and where.destination != plan.place:
        # Dated from the plan, so that someone who is thawed is as far along as they would have been.
        _set_out(where, where.target, max(where.arrives, plan.since), plan.place, atlas, tuning)
    if now.tick >= where.arrives:
        where.place = where.destination


@rule(When.ACTIVE_TICK)
def track(
    body: Body, control: Control, plan: Plan, where: Write[Whereabouts], atlas: Atlas, tuning: MovementTuning, now: Now
) -> None:
    """Always ready for demotion: the rest of the journey can go on without tiles from any tick."""
    if control.controller == Controller.INPUTS or plan.place == 0:
        if where.origin != body.at or where.place == 0:
            _stay(where, body.at, body.place, now.tick)
    elif not contains(place_of(atlas, plan.place), body.at):
        _set_out(where, body.at, now.tick, plan.place, atlas, tuning)
    elif where.origin != body.at or where.place != plan.place:
        _stay(where, body.at, plan.place, now.tick)


@kernel
def _set_out(where: Whereabouts, origin: int, tick: int, place: int, atlas: Atlas, tuning: MovementTuning) -> None:
    where.place, where.destination = streets_of(place), place
    where.origin, where.target, where.departed = origin, place_of(atlas, place).entrance, tick
    ticks = tiles_along_axes(origin, where.target) * tuning.step_ticks * tuning.detour_percent // 100
    where.arrives = tick + max(1, min(ticks, 1_000_000))


@kernel
def _stay(where: Whereabouts, spot: int, place: int, tick: int) -> None:
    where.place = where.destination = place
    where.origin = where.target = spot
    where.departed = where.arrives = tick
