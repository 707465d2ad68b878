"""The components that the engine itself reads, to decide tiers. Everything else about a character is the rules'."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from .compiling.kernels import kernel
from .limits import Limit, Policy
from .spots import Direction, shifted, x_of, y_of
from .tables.components import Component, Reach, Writer
from .tables.records import Id, Int8, Int16, Int32, Int64, Reason, Rows, Spot, Tick

# An id is region * REGION_SIZE + index, for places as for residents, so it can be read at a glance.
REGION_SIZE = 10_000
FIRST_LOCATION = 100
FIRST_DISTRICT = 1000
FIRST_RESIDENT = FIRST_LOCATION * REGION_SIZE  # ids from here on are of generated people
# Below the residents come those who join, then the cast who have homes of their own, then those whom rules spawn.
FIRST_CAST, FIRST_SPAWNED = 500_000, 600_000
WORLD = FIRST_RESIDENT - 1  # to address mail to world rules, or to sign it with
FIRST_ALIAS = 1 << 51  # passing ids, of people in disguise, are from here up to twice this
NEVER = -2_000_000_000  # a tick long before the game began
WALKING = -1  # in place of an activity
ActivityNumber = Annotated[int, np.int8, "activities"]  # a position in the pack's list, or WALKING
StanceNumber = Annotated[int, np.int8, "stances"]  # a position in the pack's `stances`
SenseBits = Annotated[int, np.int8, "senses"]  # one for each of the pack's
ItemNumber = Annotated[int, np.int16, "items"]  # counting from 1

KnownId = Annotated[int, np.int64, "known by name"]  # someone whose name the owner of the row knows
# A letter's `Shown` column of one of these types is put into words, and sent as data too.
PersonId = Annotated[int, np.int64, "id", "person"]  # someone who is pointed at, and not named
PlaceId = Annotated[int, np.int64, "id", "place"]  # a column that holds a place's id, or 0
OccurrenceId = Annotated[int, np.int64, "occurrence"]  # the history keeps an occurrence while such a column holds it
Description = Annotated[int, np.int64, "description"]  # seven bits for each trait: 0 if unknown, else its value + 1
Time = Annotated[int, np.int32, "time"]  # a tick, which is read as a time of day

SCOPE_TAGS = Limit("scope_tags", Policy.KEEP_BEST, "a focus keeps 8 people Active by tags")


class Tier(IntEnum):
    """How closely a character is simulated."""

    UNGENERATED = 0
    SAVED = 1
    BACKGROUND = 2
    ACTIVE = 3
    DEPARTED = 4  # gone for good; a tombstone keeps who they were


class Posture(IntEnum):
    """Also the layers of a tile: one character fits in each."""

    STANDING = 0
    SEATED = 1
    PRONE = 2
    FIXTURE = 3


class Controller(IntEnum):
    """Who moves a character: their own rules, the built-in wanderer, or a player's inputs."""

    NOBODY = 0
    WANDERER = 1
    INPUTS = 2


class Action(IntEnum):
    """What a body is to do next, in `Control` and in an NPC's intent."""

    WAIT = 0
    STEP = 1
    TURN = 2
    POSE = 3
    PASS = 4  # by the stairs, lift or gate underfoot


class ScopeTag(IntEnum):
    """Why a focus keeps someone Active."""

    NEIGHBORHOOD = 0
    ACTIVE_QUEST = 1
    COLLEAGUE = 2
    KNOWN_CONTACT = 3


class Me(Component, writer=Writer.RESOLVE, reach=Reach.PUBLIC):
    """The character's id."""

    id: Id


class Presence(Component, writer=Writer.RESOLVE):
    """Which tier a character is in, and since when."""

    tier: Int8 = Tier.UNGENERATED
    parked: Int8  # whether the store holds rows of theirs that did not fit the Background tier
    since: Tick  # in this tier
    interacted: Tick = NEVER  # with a focus
    restored: Tick = NEVER  # from a backup


class Body(Component, writer=Writer.RESOLVE, reach=Reach.PUBLIC):
    """What others can see. Outside the Active tier it is as it was last left."""

    at: Spot
    place: Id
    company: Id  # whom they are talking with
    ready: Tick  # when the step under way ends
    facing: Int8 = Direction.S
    posture: Int8 = Posture.STANDING
    activity: ActivityNumber = WALKING
    placed: Int8  # 0 while entering the Active tier, until a promotion rule has found the body a spot
    stance: StanceNumber
    exposure: Int8 = 100  # the percent of the usual distance at which they are noticed
    noise: Int16 = 100  # of their steps, in percent
    senses: SenseBits  # that they have besides sight
    guard: Int8
    range_tiles: Int16  # of their ranged weapon
    looks: Description  # as they appear, or 0 for as they were born
    alias: Id  # the passing id that others know them by while their face is covered, or 0


class Control(Component, writer=Writer.RESOLVE):
    """A character with a controller is a focus. The latest input waits here until the body is ready for it."""

    controller: Int8 = Controller.NOBODY
    owned: Int8  # by a player, even while nobody is at the controls
    joined: Int8  # they came as a player's, and so have no home to be found by
    action: Int8 = Action.WAIT
    direction: Int8 = Direction.N
    activity: ActivityNumber = WALKING  # to take up where the walk ends
    stance: StanceNumber
    floor: Int8  # to pass to
    landed: Tick = NEVER  # when they last came out of a passage
    stalls: Int8  # steps in a row that somebody was in the way of
    start: Annotated[int, np.int16, "starts"]  # which of the pack's starts they came from, counting from 1
    goal: Spot
    steps: Int64  # the next few towards the goal: three bits each, first lowest, under a leading 1
    refused: Reason  # a world rule sets it to say why the move that they tried on this tick came to nothing
    driven: Int8  # a host moves their body, and so they stay Active
    unneeded: Int8  # they would have left the Active tier, had a host not been driving them


class Directive(Component, writer=Writer.RESOLVE):
    """An order to go somewhere and do something. It outranks their own plans until it runs out."""

    at: Spot
    until: Tick
    activity: ActivityNumber = WALKING


class Scope(Component, writer=Writer.RESOLVE, rows=8, background_rows=0):
    """Whom a focus keeps Active, wherever they are."""

    npc: Id
    expires: Tick
    tag: Int8 = ScopeTag.NEIGHBORHOOD


class Whereabouts(Component):
    """Where a character is, without tiles: at `place`, or on a region's streets between two spots."""

    place: Id  # first, because workers watch this word for moves between places
    destination: Id
    origin: Spot
    target: Spot
    departed: Tick
    arrives: Tick


class Keyring(Component):
    """Which tiles are closed to a character. Their routes avoid those."""

    barred: Int64  # a bit for each lock that does not open for them


class Nearby(Component, stored_as="elbowroom"):
    """Who is right beside a character, for stepping round them."""

    unknown: Spot  # the nearest that they sense somebody without making them out
    crowded: Int16  # a bit for each direction in which they see someone standing next to them


class Absentee(Component):
    """A frozen character who is, or came as, a player's. Their id is the character's."""

    at: Spot
    owned: Int8


class Ledger(Component, world=True):
    """The budgets, and the running totals of tier changes."""

    active_budget: Int32
    background_budget: Int32
    over_budget: Int32
    saved: Int32
    promoted: Int64
    demoted: Int64
    frozen: Int64
    thawed: Int64
    generated: Int64
    last_joined: Id
    last_spawned: Id = FIRST_SPAWNED
    departed: Int64
    letters_queued: Int64
    planning: Int32  # the district that is being planned
    slices_planned: Int8
    unsettled: Int8  # the Background tier has changes left over for the next tick
    unfilled: Int8  # and chunks are wanted that did not fit into this one


@kernel
def is_street(place: int) -> bool:
    """Whether a place's id stands for a region's streets, or for nowhere, and not for a home, workplace or the like."""
    return place % REGION_SIZE == 0


@kernel
def region_of(place_or_resident: int) -> int:
    """The number of the region that a place is in, or that a resident was born in."""
    return place_or_resident // REGION_SIZE


@kernel
def row_of(everyone: Rows[Me], who: int) -> int:
    """Where a character stands in every `Everyone`, or -1 if they are not Active."""
    low, high = 0, len(everyone)
    while low < high:
        middle = (low + high) // 2
        if everyone[middle].id < who:
            low = middle + 1
        else:
            high = middle
    return low if low < len(everyone) and everyone[low].id == who else -1


@kernel
def seen_as(me: Me, body: Body) -> int:
    """The id that others know a character by: their own, or a passing one while their face is covered."""
    return body.alias or me.id


@kernel
def row_seen_as(everyone: Rows[Me], bodies: Rows[Body], who: int) -> int:
    """Like `row_of`, for an id that comes from someone's beliefs. Someone in disguise answers only to their alias."""
    row = row_of(everyone, who)
    if row >= 0:
        return -1 if bodies[row].alias else row
    for other in range(len(bodies) if who >= FIRST_ALIAS else 0):
        if bodies[other].alias == who:
            return other
    return -1


@kernel
def estimated_spot(where: Whereabouts, tick: int) -> int:
    """The straight-line guess at where a Background character is, which decides when it is promoted."""
    if tick >= where.arrives:
        return where.target
    done, whole = tick - where.departed, where.arrives - where.departed
    east, south = x_of(where.target) - x_of(where.origin), y_of(where.target) - y_of(where.origin)
    return shifted(where.origin, east * done // whole, south * done // whole)  # on the floor that they set out from


@kernel
def grant_tag(scope: Rows[Scope], npc: int, tag: int, expires: int) -> int:
    """Tag `npc`, or renew its tag. When a focus has its fill, the tag that expires first gives way.

    Returns when that one would have expired, or 0.
    """
    chosen = 0
    for row in range(len(scope)):
        if scope[row].npc == npc:
            chosen = row
            break
        if scope[row].expires < scope[chosen].expires:
            chosen = row
    lost = 0 if scope[chosen].npc == npc else min(scope[chosen].expires, expires)
    if scope[chosen].expires <= expires:
        scope[chosen].npc, scope[chosen].tag, scope[chosen].expires = npc, tag, expires
    return lost
