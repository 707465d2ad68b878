"""Turns a station into the next step: round people where there is room, and else through them or another way."""

from typing import NamedTuple

from reachsim.api import (
    LAST_TICK,
    WALKING,
    Action,
    Atlas,
    Body,
    Control,
    Gates,
    Keyring,
    Me,
    Nearby,
    Now,
    Phase,
    Router,
    Rows,
    When,
    Write,
    avoiding,
    corner_of,
    dice,
    downhill,
    for_someone,
    group,
    kernel,
    landing_of,
    neighbour,
    purpose,
    reason,
    rule,
    same_floor,
    steer,
    ticks_in,
    tile_at,
    touching,
    towards,
    z_of,
)
from reachsim.game.people import Plan

from .detours import Obstacle, forget_obstacles, note_obstacle, way_back
from .steps import NOWHERE, Gait, Intent, MovementTuning
from .target_spots import TargetSpot

_SIDESTEP = purpose("sidestep")
_HOST_RETRY_MINUTES = 5
_RETRY_TICKS = 5  # a search that fails is the dearest kind

ON_THE_WAY = reason("walking", "they are on their way", stored_as=1388734759)
FINDING_A_SPOT = reason("walking", "they are finding a spot", stored_as=2070487958)
SETTLED = reason("walking", "they are where they want to be", stored_as=543952200)
SIDESTEPPING = reason("walking", "someone will not let them past", stored_as=1452003449)
GOING_ROUND = reason("walking", "they are turning back to find another way", stored_as="going round")
NO_WAY = reason("walking", "no way leads there", stored_as=2134240807)


@group
class _Walker(NamedTuple):
    me: Me
    body: Body
    gait: Gait
    nearby: Nearby
    station: Write[TargetSpot]
    intent: Write[Intent]
    obstacles: Write[Rows[Obstacle]]
    atlas: Atlas
    now: Now


@rule(When.ACTIVE_TICK, order=Phase.STEER + 30)
def walking(
    walker: _Walker,
    plan: Plan,
    control: Control,
    keyring: Keyring,
    router: Router,
    gates: Gates,
    tuning: MovementTuning,
) -> None:
    me, body, gait, _, station, intent, obstacles, atlas, now = walker
    if plan.place == 0:
        intent.action = Action.WAIT
    if plan.place == 0 or now.tick + 1 < body.ready:
        return
    if body.at == station.at:
        forget_obstacles(obstacles, LAST_TICK)
        intent.activity, intent.reason = station.activity, SETTLED
        intent.action = Action.WAIT if body.activity == station.activity else Action.POSE
        if gait.delay_ticks > 2 * tuning.patience_ticks:
            station.at = NOWHERE  # someone that they cannot see has it
        return
    if control.driven:
        _leave_it_to_the_host(station, intent, gait, body, now)
        return
    if intent.reason == NO_WAY and (now.tick + me.id) % _RETRY_TICKS and station.failed == station.place:
        return
    goal = towards(gates, body.at, station.at) if station.at else NOWHERE
    is_stuck = gait.delay_ticks > 2 * tuning.patience_ticks + 2
    if goal != station.at and goal == corner_of(body.at, 2):
        station.waypoint, intent.action, intent.reason = NOWHERE, Action.PASS, ON_THE_WAY
    elif is_stuck and station.activity != WALKING and touching(body.at, station.at) and station.at != plan.at:
        station.at, intent.action = NOWHERE, Action.WAIT  # someone stands on it, so they take another
    else:
        barred = keyring.barred & ~tile_at(atlas, body.at).lock  # nobody is shut in a doorway
        _head_for(walker, for_someone(router, barred), goal, is_stuck)


@kernel
def _head_for(walker: _Walker, router: Router, goal: int, is_stuck: bool) -> None:
    """Round whoever has barred their way lately, unless there is no other."""
    _, body, gait, _, station, intent, obstacles, atlas, now = walker
    if forget_obstacles(obstacles, now.tick):
        station.waypoint = NOWHERE
    if is_stuck and intent.action == Action.STEP and intent.reason not in (SIDESTEPPING, GOING_ROUND):
        note_obstacle(obstacles, neighbour(body.at, intent.direction), now)
        station.waypoint, is_stuck = NOWHERE, False
        if way_back(atlas, obstacles, body) >= 0:
            intent.direction, intent.reason = way_back(atlas, obstacles, body), GOING_ROUND
            return
    careful = router
    for obstacle in obstacles:
        careful = avoiding(careful, obstacle.at) if obstacle.at else careful
    station.waypoint = steer(atlas, careful, body.at, station.waypoint, goal) if goal else NOWHERE
    if station.waypoint == NOWHERE and goal and forget_obstacles(obstacles, LAST_TICK):
        careful, is_stuck = router, gait.delay_ticks > 0
        station.waypoint = steer(atlas, router, body.at, NOWHERE, goal)
    if station.waypoint == NOWHERE:
        station.at, station.failed, intent.action, intent.reason = NOWHERE, station.place, Action.WAIT, NO_WAY
    else:
        _step_to_waypoint(walker, careful, is_stuck)


@kernel
def _step_to_waypoint(walker: _Walker, router: Router, is_stuck: bool) -> None:
    me, body, _, nearby, station, intent, _, atlas, now = walker
    intent.action, intent.reason = Action.STEP, ON_THE_WAY if station.activity == WALKING else FINDING_A_SPOT
    if not same_floor(station.waypoint, body.at):
        intent.action, intent.floor = Action.PASS, z_of(station.waypoint)
        if not landing_of(atlas, body.at, intent.floor):  # it is not loaded, or no longer
            station.waypoint, intent.action = NOWHERE, Action.WAIT
    elif is_stuck:
        intent.direction, intent.reason = dice(now, me.id, _SIDESTEP) % 8, SIDESTEPPING
    else:
        free = downhill(atlas, router.fields, station.waypoint, body.at, nearby.crowded)
        intent.direction = free if free >= 0 else downhill(atlas, router.fields, station.waypoint, body.at, 0)


@kernel
def _leave_it_to_the_host(station: TargetSpot, intent: Intent, gait: Gait, body: Body, now: Now) -> None:
    if gait.gave_up == now.tick:
        station.at, station.failed = NOWHERE, station.place
    is_barred = station.failed == station.place != body.place
    is_waiting = is_barred and now.tick < gait.gave_up + ticks_in(now, _HOST_RETRY_MINUTES)
    station.waypoint, intent.action, intent.reason = NOWHERE, Action.WAIT, NO_WAY if is_waiting else ON_THE_WAY
