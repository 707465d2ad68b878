"""Settles everyone's steps, turns and postures. A tile holds one character in each posture.

Who goes first is drawn anew every tick. Two who meet head on pass each other, and someone who has waited long enough
squeezes past whoever is in the way, so no crowd can jam a door. Whoever a player or a host moves is never pushed.
"""

from reachsim.api import (
    ABSENT,
    NEVER,
    WALKING,
    Action,
    ActivityNumber,
    Actors,
    Amount,
    Atlas,
    Body,
    Component,
    Control,
    Controller,
    Direction,
    Everyone,
    Gates,
    Gear,
    Grid,
    Int8,
    Int16,
    Keyring,
    Now,
    Passage,
    Phase,
    Positive,
    Posture,
    Reason,
    Rows,
    Scratch,
    Setting,
    StanceNumber,
    Tick,
    Tuning,
    When,
    Work,
    Write,
    Writer,
    beyond,
    can_step,
    clear,
    clear_line,
    dice,
    drop,
    find,
    floors_apart,
    is_shaft,
    kernel,
    landing_of,
    mix,
    neighbour,
    place_at,
    purpose,
    put,
    reason,
    ring_step,
    rule,
    shifted,
    steps_through,
    tile_at,
    tiles_along_axes,
    walkable,
    z_of,
)

from .doors import LOCKED, Latch, bars_the_way

_PRIORITY = purpose("right of way")
_LANDING_RINGS = 4
_STRAIGHT, _DIAGONAL = 5, 7  # a diagonal step takes 7/5 as long, as the route finder also assumes
NOWHERE = 0  # the spot that stands for none
STANDING = Posture.STANDING.value

SOLID = reason("solid", "there is no way through there", stored_as=1948458607)
BLOCKED = reason("blocked", "somebody is in the way", stored_as=1540911164)


class Intent(Component):
    """What a character will try to do with their body on the next tick."""

    action: Int8 = Action.WAIT
    direction: Int8 = Direction.N
    floor: Int8  # to pass to
    activity: ActivityNumber = WALKING
    stance: StanceNumber
    reason: Reason


class Gait(Component, writer=Writer.RESOLVE):
    stepped: Tick = NEVER
    delay_ticks: Int16  # for which their way has been blocked
    gave_up: Tick = NEVER  # when their host last found no way


class MovementTuning(Tuning, section="movement"):
    step_ticks: Positive
    patience_ticks: Amount
    detour_percent: Positive


@rule(When.WORLD, order=Phase.MOVE)
def movement(
    actors: Actors,
    setting: Setting,
    gaits: Write[Everyone[Gait]],
    intents: Everyone[Intent],
    keyrings: Everyone[Keyring],
    latches: Rows[Latch],
    gates: Gates,
    scratch: Scratch,
    tuning: MovementTuning,
    now: Now,
    work: Work,
) -> None:
    bodies, controls, atlas, gear = actors.bodies, actors.controls, setting.atlas, setting.gear
    taken, queue, waiting, luck = scratch.lookup, scratch.numbers, 0, dice(now, 0, _PRIORITY)
    note_bodies(taken, bodies)
    for row in range(len(bodies)):
        if controls[row].driven and bodies[row].ready == now.tick + 1:  # the host has just moved them
            gaits[row].stepped = now.tick
        if now.tick >= bodies[row].ready and _wish(controls[row], intents[row])[0] != Action.WAIT:
            turn = mix(luck + row) % (waiting + 1)
            queue[waiting], queue[turn] = queue[turn], row
            waiting += 1

    # Those who are blocked try again once the others have moved, so a file of people advances together.
    for last_try in (False, True):
        for turn in range(waiting):
            row = int(queue[turn])
            body, control, intent = bodies[row], controls[row], intents[row]
            action, direction = _wish(control, intent)
            if now.tick < body.ready or action == Action.WAIT:
                continue
            done, is_player, stance = True, control.controller == Controller.INPUTS, gear.stances[body.stance]
            if action == Action.POSE:
                activity = control.activity if is_player else intent.activity
                posture = stance.posture if activity == WALKING else setting.catalog.activities[activity].posture
                done = pose(taken, body, row, posture, activity)
            elif action == Action.PASS:
                far = way_through(atlas, gates, body.at, control.floor if is_player else intent.floor)
                spot = nearest_free(atlas, taken, far, _LANDING_RINGS) if far else 0
                done = spot != 0 or far == 0
                if spot:
                    _pass(taken, body, row, spot, atlas, tuning, now)
                    control.landed = now.tick if control.controller else control.landed
                elif is_player:
                    control.refused = SOLID
            elif action == Action.STEP and not can_step(atlas, body.at, direction):
                control.refused = SOLID if is_player else 0
            elif action == Action.STEP and bars_the_way(atlas, latches, keyrings[row], body.at, direction, now):
                control.refused, control.goal = LOCKED if is_player else 0, 0
            elif action == Action.STEP:
                other = find(taken, layer_of(neighbour(body.at, direction), stance.posture))
                done = other == ABSENT
                if (
                    not done
                    and last_try
                    and controls[other].controller != Controller.INPUTS
                    and not controls[other].driven
                ):
                    back = (direction + 4) % 8
                    head_on = intents[other].action == Action.STEP and intents[other].direction == back
                    done = now.tick >= bodies[other].ready and (
                        head_on or gaits[row].delay_ticks >= tuning.patience_ticks
                    )
                    done = done and body.posture == STANDING and stance.posture == STANDING
                    done = done and gear.stances[bodies[other].stance].posture == STANDING
                    done = done and not bars_the_way(atlas, latches, keyrings[other], bodies[other].at, back, now)
                    if done:
                        _step(taken, bodies[other], other, back, atlas, gear, tuning, now)
                        gaits[other].stepped, gaits[other].delay_ticks = now.tick, 0
                        work.moves += 1
                if done:
                    _step(taken, body, row, direction, atlas, gear, tuning, now)
                    gaits[row].stepped = now.tick
                    work.moves += 1
            if action in (Action.STEP, Action.TURN):
                body.facing = direction
            if done or last_try:
                gaits[row].delay_ticks = 0 if done else min(gaits[row].delay_ticks + 1, 1000)
                control.action = Action.WAIT
                if is_player and not done:
                    control.refused = BLOCKED


@kernel
def ticks_to_walk(start: int, end: int, tuning: MovementTuning) -> int:
    """Without tiles."""
    floors = floors_apart(start, end)
    steps = tiles_along_axes(start, end) + (steps_through(Passage.LIFT.value, floors) if floors else 0)
    return max(1, min(steps * tuning.step_ticks * tuning.detour_percent // 100, 1_000_000))


@kernel
def way_through(atlas: Atlas, gates: Gates, spot: int, z: int) -> int:
    """Where the passage at `spot` comes out, for someone bound for floor `z`, or 0."""
    return landing_of(atlas, spot, z) if is_shaft(tile_at(atlas, spot).passage) else beyond(gates, spot)


@kernel
def nearest_free(atlas: Atlas, taken: Grid, wanted: int, rings: int) -> int:
    """The nearest tile to stand on that can be seen from `wanted`, or 0."""
    for ring in range(rings):
        for south in range(-ring, ring + 1):
            for east in range(-ring, ring + 1, ring_step(ring, south)):
                spot = shifted(wanted, east, south)
                free = find(taken, layer_of(spot, STANDING)) == ABSENT
                if free and walkable(atlas, spot) and clear_line(atlas, wanted, spot):
                    return spot
    return 0


@kernel
def layer_of(spot: int, posture: int) -> int:
    return spot * 4 + posture


@kernel
def note_bodies(taken: Grid, bodies: Everyone[Body]) -> None:
    """Fill an index from each occupied layer to its occupant's row."""
    clear(taken)
    for row in range(len(bodies)):
        if bodies[row].placed:
            put(taken, layer_of(bodies[row].at, bodies[row].posture), row)


@kernel
def _wish(control: Control, intent: Intent) -> tuple[int, int]:
    if control.controller == Controller.INPUTS:
        return control.action, control.direction
    if control.driven and intent.action in (Action.STEP, Action.PASS):
        return Action.WAIT.value, 0
    return intent.action, intent.direction


@kernel
def pose(taken: Grid, body: Body, row: int, posture: int, activity: int) -> bool:
    if posture != body.posture:
        if find(taken, layer_of(body.at, posture)) != ABSENT:
            return False
        drop(taken, layer_of(body.at, body.posture))
        put(taken, layer_of(body.at, posture), row)
    body.posture, body.activity = posture, activity
    return True


@kernel
def _pass(taken: Grid, body: Body, row: int, spot: int, atlas: Atlas, tuning: MovementTuning, now: Now) -> None:
    steps = steps_through(tile_at(atlas, body.at).passage, abs(z_of(spot) - z_of(body.at)))
    put_at(taken, body, row, spot, STANDING, atlas)
    body.ready = now.tick + steps * tuning.step_ticks


@kernel
def put_at(taken: Grid, body: Body, row: int, spot: int, posture: int, atlas: Atlas) -> None:
    if find(taken, layer_of(body.at, body.posture)) == row:  # unless someone has just swapped in
        drop(taken, layer_of(body.at, body.posture))
    body.at, body.posture, body.activity = spot, posture, WALKING
    body.place, body.company = place_at(atlas, spot), 0
    put(taken, layer_of(spot, posture), row)


@kernel
def _step(
    taken: Grid, body: Body, row: int, direction: int, atlas: Atlas, gear: Gear, tuning: MovementTuning, now: Now
) -> None:
    stance = gear.stances[body.stance]
    put_at(taken, body, row, neighbour(body.at, direction), stance.posture, atlas)
    body.facing = direction
    effort = tuning.step_ticks * tile_at(atlas, body.at).cost * (_DIAGONAL if direction % 2 else _STRAIGHT)
    effort = effort * stance.step_percent * gear.postures[stance.posture].step_percent // 10_000
    body.ready = now.tick + max(1, min((effort + 50 * _STRAIGHT) // (100 * _STRAIGHT), 1_000_000))
