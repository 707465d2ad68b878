"""A door opens for whoever steps into it, and swings to. One that is opened on purpose stays so until an NPC passes.

A home's lock keeps out players who do not live there. An NPC goes only where they have business, and is let in.
"""

from typing import NamedTuple

from reachsim.api import (
    EAST,
    LAST_TICK,
    SOUTH,
    Action,
    Actors,
    Atlas,
    Body,
    Controller,
    Everyone,
    Keyring,
    Limit,
    Limits,
    Now,
    On,
    OpenDoor,
    Person,
    Phase,
    PlaceKind,
    Policy,
    Positive,
    Rosters,
    Rows,
    TileKind,
    TimeOfDay,
    Tuning,
    Verb,
    When,
    Write,
    contains,
    corner_of,
    count_hit,
    group,
    headcount,
    is_between,
    kernel,
    neighbour,
    place_at,
    place_of,
    refuse,
    rule,
    shifted,
    tile_at,
    walkable,
)
from reachsim.game.locks import lock_if_picked
from reachsim.game.movement import LOCKED, Latch, is_shut, is_unlocked

OPEN = Verb("open", on=On.SHUT_DOOR, reach_tiles=3, ticks=2, default_on=On.SHUT_DOOR)
SHUT = Verb("shut", on=On.OPEN_DOOR, reach_tiles=3, ticks=2, default_on=On.OPEN_DOOR)

OPEN_DOORS = Limit("open_doors", Policy.KEEP_BEST, "65,536 doors can stand open")


class DoorTuning(Tuning, section="doors"):
    swing_ticks: Positive
    locked_from: TimeOfDay
    locked_until: TimeOfDay


@group
class _Doors(NamedTuple):
    open: Write[Rows[OpenDoor]]
    latches: Write[Rows[Latch]]
    atlas: Atlas
    rosters: Rosters
    tuning: DoorTuning
    now: Now
    limits: Limits


@rule(When.WORLD, verbs=[OPEN, SHUT], order=Phase.MOVE - 10)
def try_doors(actors: Actors, people: Everyone[Person], keyrings: Everyone[Keyring], doors: _Doors) -> None:
    now = doors.now
    for row in range(len(people)):
        body, control, deed = actors.bodies[row], actors.controls[row], actors.deeds[row]
        if control.action == Action.STEP and now.tick >= body.ready:
            ahead = neighbour(body.at, control.direction)
            if _is_locked_home(doors, ahead, body, people[row]):
                control.action, control.refused, control.goal = Action.WAIT, LOCKED, 0
        if deed.tick != now.tick or not (deed.verb == OPEN or deed.verb == SHUT):
            continue
        has_no_key = is_shut(doors.atlas, doors.latches, keyrings[row], deed.at, now)
        if deed.verb == OPEN and (has_no_key or _is_locked_home(doors, deed.at, body, people[row])):
            refuse(deed, control, LOCKED)
        else:
            _row_for(doors, deed.at).until = LAST_TICK if deed.verb == OPEN else now.tick


@rule(When.WORLD, order=Phase.MOVE + 10)
def swing_doors(actors: Actors, people: Everyone[Person], doors: _Doors) -> None:
    now = doors.now
    for row in range(len(people)):
        at, is_npc = actors.bodies[row].at, actors.controls[row].controller != Controller.INPUTS
        if tile_at(doors.atlas, at).kind != TileKind.DOOR:
            continue
        door = _row_for(doors, at)
        if is_npc or door.until != LAST_TICK:
            door.until = now.tick + doors.tuning.swing_ticks
        if is_npc and is_unlocked(doors.latches, at, now) and _home_behind(doors.atlas, at) == people[row].home != 0:
            lock_if_picked(doors.latches, door.at)
    for door in doors.open:
        if door.until <= now.tick:
            door.at = door.until = 0


@kernel
def _row_for(doors: _Doors, spot: int) -> OpenDoor:
    """If too many stand open, the one whose time is nearest shuts early."""
    at, chosen = corner_of(spot, 2), doors.open[0]
    for door in doors.open:
        if door.at == at:
            return door
        if door.until < chosen.until:
            chosen = door
    count_hit(doors.limits, OPEN_DOORS, chosen.at != 0)
    chosen.at, chosen.until = at, 0
    return chosen


@kernel
def _is_locked_home(doors: _Doors, spot: int, body: Body, person: Person) -> bool:
    """Anyone can let themselves out."""
    tile, tuning = tile_at(doors.atlas, spot), doors.tuning
    if tile.kind != TileKind.DOOR or tile.is_open or tile.lock or corner_of(spot, 2) == corner_of(body.at, 2):
        return False
    home = _home_behind(doors.atlas, spot)
    if home in (0, person.home, body.place) or is_unlocked(doors.latches, spot, doors.now):
        return False
    return headcount(doors.rosters, home) == 0 or is_between(doors.now.minute, tuning.locked_from, tuning.locked_until)


@kernel
def _home_behind(atlas: Atlas, door: int) -> int:
    """The home that has this door in its outer wall, or 0."""
    for direction in range(0, 8, 2):
        beside = shifted(door, 2 * EAST[direction], 2 * SOUTH[direction])
        if walkable(atlas, beside):
            place = place_of(atlas, place_at(atlas, beside))
            if place.kind == PlaceKind.HOME and not contains(place, door):
                return place.id
    return 0
