"""Turns a station into the next step: round people where there is room, and through them where there is none."""

from ..state.chance import purpose
from ..state.characters import WALKING, Action, Body, Me
from ..state.clock import Now, dice
from ..state.rules import When, Write, reason, rule
from ..world.atlas import Atlas
from ..world.fields import downhill
from ..world.routes import NOWHERE, Router, steer
from .lives import Plan
from .movement import Delay, Intent, MovementTuning
from .perception import Elbowroom
from .stations import Station

_SIDESTEP = purpose("sidestep")

ON_THE_WAY = reason("walking", "they are on their way")
FINDING_A_SPOT = reason("walking", "they are finding a spot")
SETTLED = reason("walking", "they are where they want to be")
SIDESTEPPING = reason("walking", "someone will not let them past")
NO_WAY = reason("walking", "no way leads there")


@rule(When.ACTIVE_TICK)
def walking(
    me: Me,
    body: Body,
    plan: Plan,
    delay: Delay,
    elbowroom: Elbowroom,
    station: Write[Station],
    intent: Write[Intent],
    atlas: Atlas,
    router: Router,
    tuning: MovementTuning,
    now: Now,
) -> None:
    if plan.place == 0:
        intent.action = Action.WAIT
    if plan.place == 0 or now.tick + 1 < body.ready:
        return
    if body.at == station.at:
        intent.activity, intent.reason = station.activity, SETTLED
        intent.action = Action.WAIT if body.activity == station.activity else Action.POSE
        if delay.ticks > 2 * tuning.patience_ticks:
            station.at = NOWHERE  # someone that they cannot see has it
        return

    station.waypoint = steer(atlas, router, body.at, station.waypoint, station.at)
    if station.waypoint == NOWHERE:
        station.at, intent.action, intent.reason = NOWHERE, Action.WAIT, NO_WAY
        return
    intent.action, intent.reason = Action.STEP, ON_THE_WAY if station.activity == WALKING else FINDING_A_SPOT
    if delay.ticks > 2 * tuning.patience_ticks + 2:
        intent.direction, intent.reason = dice(now, me.id, _SIDESTEP) % 8, SIDESTEPPING
        return
    direction = downhill(atlas, router.fields, station.waypoint, body.at, elbowroom.crowded)
    intent.direction = direction if direction >= 0 else downhill(atlas, router.fields, station.waypoint, body.at, 0)
