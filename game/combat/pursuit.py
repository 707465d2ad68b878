"""Where an alarm takes someone: after a foe, to a guard, or away. They go by where they believe people to be."""

from typing import NamedTuple

from reachsim.api import (
    FAR,
    WALKING,
    Atlas,
    Belief,
    BeliefState,
    Body,
    Catalog,
    Confidence,
    Control,
    Controller,
    Keyring,
    Nearby,
    Now,
    Person,
    Phase,
    Presence,
    Rosters,
    Rows,
    Tier,
    When,
    Whereabouts,
    Write,
    along_line,
    attends,
    belief_about,
    contains,
    cost_for,
    estimated_spot,
    group,
    is_street,
    kernel,
    place_of,
    places_in,
    reason,
    rule,
    steps_between,
    streets_of,
    ticks_in,
    tiles_along_axes,
    walkable,
    within,
    within_view,
)
from reachsim.game.movement import NO_WAY, Intent, is_locked_out
from reachsim.game.people import Motives, Plan, is_post, withdraw

from .alarms import ALARM, Aim, Alarm, CourageTuning, divert, is_hostile
from .wounds import Health, is_down

CLOSE_TILES = 8  # within which a foe in sight is gone for directly
LYING = reason("pursuit", "they are down", stored_as=1424442642)
FIGHTING = reason("pursuit", "they are fighting", stored_as=1679417539)
CHASING = reason("pursuit", "they believe that the one they are after is there", stored_as=165415588)
SEARCHING = reason(
    "pursuit", "they are searching where they believe that the one they are after is", stored_as=707736178
)
FETCHING = reason("pursuit", "they are going for a guard", stored_as=488480351)
FLEEING = reason("pursuit", "they are running from danger", stored_as=362837954)


@group
class _Chase(NamedTuple):
    person: Person
    body: Body
    presence: Presence
    plan: Plan
    alarm: Write[Alarm]
    where: Whereabouts
    keyring: Keyring
    atlas: Atlas
    now: Now


@rule(When.ACTIVE_TICK | When.BACKGROUND_MINUTE, order=Phase.PLAN + 90)
def pursuit(
    chase: _Chase,
    motives: Motives,
    control: Control,
    beliefs: Write[Rows[Belief]],
    health: Health,
    nearby: Nearby,
    intent: Intent,
    rosters: Rosters,
    catalog: Catalog,
    tuning: CourageTuning,
) -> None:
    person, plan, alarm, where = chase.person, chase.plan, chase.alarm, chase.where
    now = chase.now
    if alarm.aim == Aim.CALM and not plan.alarmed and not is_down(health):
        return
    if (
        now.tick >= alarm.until
        or is_down(health)
        or control.controller == Controller.INPUTS
        or alarm.decided <= chase.presence.restored
    ):
        alarm.aim = Aim.CALM
    if control.controller == Controller.INPUTS or where.place == 0:
        return
    on_tiles, basics = _on_tiles(chase), catalog.basics[0]
    row = belief_about(beliefs, alarm.foe)
    if is_down(health):
        divert(motives, alarm, where.place, chase.body.at * on_tiles, basics.felled, LYING)
    elif is_hostile(alarm) and not on_tiles and not is_street(where.place) and attends(rosters, where.place, alarm.foe):
        divert(motives, alarm, where.place, 0, basics.wandering, FIGHTING)
    elif is_hostile(alarm) and row >= 0:
        is_stuck = on_tiles and plan.reason == CHASING and intent.reason == NO_WAY
        _go_after(chase, motives, beliefs[row], nearby.unknown, is_stuck, catalog, tuning)
    elif alarm.aim == Aim.FETCH and _go_for_help(chase, motives, beliefs, catalog):
        pass
    elif alarm.aim in (Aim.FETCH.value, Aim.FLEE.value):
        alarm.refuge = alarm.refuge or (person.home if person.home != where.place else person.haunt) or -1
        divert(motives, alarm, max(alarm.refuge, 0 if on_tiles else where.place), 0, basics.at_home, FLEEING)
    else:
        withdraw(motives, ALARM)


@kernel
def _go_after(
    chase: _Chase, motives: Motives, foe: Belief, unknown: int, is_stuck: bool, catalog: Catalog, tuning: CourageTuning
) -> None:
    """To the spot where they were last known to be, round that place for a while, and then to their haunt."""
    plan, alarm, body, now, basics = chase.plan, chase.alarm, chase.body, chase.now, catalog.basics[0]
    if _on_tiles(chase) and foe.confidence == Confidence.DIRECT:
        alarm.searching = 0
        if foe.activity == basics.felled:
            alarm.aim = Aim.CALM if alarm.aim == Aim.FIGHT else Aim.HUNT  # a guard makes up their mind each minute
            divert(motives, alarm, 0, 0, WALKING, FIGHTING)
        elif within_view(body.at, foe.at, body.range_tiles) or _is_at_hand(chase, foe.at):
            divert(motives, alarm, 0, 0, WALKING, FIGHTING)  # with no place to go, `attack_or_retreat` has their legs
        elif plan.reason != CHASING or not within(plan.at, foe.at, CLOSE_TILES // 2) or within(plan.at, body.at, 1):
            divert(motives, alarm, foe.place, foe.at, WALKING, CHASING)
        return
    known = foe.state != BeliefState.STALE and (_on_tiles(chase) or not is_street(foe.place))
    place = foe.place if known else foe.haunt * (foe.haunt != alarm.tried)
    if not _can_go(chase, place):
        withdraw(motives, ALARM)
        return
    spot = (foe.at if known and walkable(chase.atlas, foe.at) else place_of(chase.atlas, place).entrance) * _on_tiles(
        chase
    )
    is_there = within(body.at, spot, 2) if _on_tiles(chase) else chase.where.place == place
    if plan.place != place or foe.observed > alarm.searching:
        alarm.searching = 0
    if alarm.searching == 0 and (is_there or is_stuck):
        alarm.searching = now.tick
    if alarm.searching == 0:
        divert(motives, alarm, place, spot, WALKING if _on_tiles(chase) else basics.wandering, CHASING)
    elif now.tick - alarm.searching <= ticks_in(now, tuning.search_minutes):
        # Somebody whom they sense and cannot see is worth a look, and a street is searched from where they stand.
        hiding = unknown if _on_tiles(chase) and unknown and contains(place_of(chase.atlas, place), unknown) else 0
        spot = hiding or (spot if is_street(place) else 0)
        divert(motives, alarm, place, spot, WALKING if spot else basics.wandering, SEARCHING)
    else:
        alarm.tried, alarm.searching, foe.state = place, 0, BeliefState.STALE


@kernel
def _go_for_help(chase: _Chase, motives: Motives, beliefs: Rows[Belief], catalog: Catalog) -> bool:
    """To the guard whom they saw last, or else to the nearest post. False if they know of neither."""
    plan, alarm, latest = chase.plan, chase.alarm, -1
    for row in range(len(beliefs)):
        belief = beliefs[row]
        if belief.guard and belief.subject not in (0, alarm.foe) and belief.state != BeliefState.STALE:
            usable = (_on_tiles(chase) or not is_street(belief.place)) and _can_go(chase, belief.place)
            latest = row if usable and (latest < 0 or belief.observed > beliefs[latest].observed) else latest
    if latest >= 0:
        guard = beliefs[latest]
        is_there = within(chase.body.at, guard.at, 2) if _on_tiles(chase) else chase.where.place == guard.place
        if is_there and guard.confidence != Confidence.DIRECT:
            guard.state = BeliefState.STALE
        elif plan.reason != FETCHING or plan.place != guard.place or not within(plan.at, guard.at, 2):
            activity = WALKING if _on_tiles(chase) else catalog.basics[0].wandering
            divert(motives, alarm, guard.place, guard.at * _on_tiles(chase), activity, FETCHING)
        return True
    alarm.refuge = alarm.refuge or _nearest_post(chase, catalog)
    if alarm.refuge:
        divert(motives, alarm, alarm.refuge, 0, catalog.basics[0].wandering, FETCHING)
    else:
        alarm.aim = Aim.FLEE
    return alarm.refuge != 0


@kernel
def _nearest_post(chase: _Chase, catalog: Catalog) -> int:
    nearest, least = 0, FAR
    here = chase.body.at if _on_tiles(chase) else estimated_spot(chase.where, chase.now.tick)
    for row in places_in(chase.atlas, chase.where.place):
        place = chase.atlas.places[row]
        if is_post(place, catalog) and tiles_along_axes(here, place.entrance) < least and _can_go(chase, place.id):
            nearest, least = place.id, tiles_along_axes(here, place.entrance)
    return nearest


@kernel
def _can_go(chase: _Chase, place: int) -> bool:
    """Without tiles, nobody leaves their region or passes a lock. With them, they go as far as there is a way."""
    if place == 0 or (streets_of(place) != streets_of(chase.where.place) and not _on_tiles(chase)):
        return False
    return _on_tiles(chase) or not is_locked_out(chase.atlas, place_of(chase.atlas, place), chase.person, chase.keyring)


@kernel
def _is_at_hand(chase: _Chase, spot: int) -> bool:
    """Whether it is close, with nothing but open ground between."""
    here = chase.body.at
    for step in range(1, min(CLOSE_TILES, steps_between(here, spot))):
        if not cost_for(chase.atlas, chase.keyring.barred, along_line(here, spot, step)):
            return False
    return within(here, spot, CLOSE_TILES)


@kernel
def _on_tiles(chase: _Chase) -> bool:
    return chase.presence.tier == Tier.ACTIVE
