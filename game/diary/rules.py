"""A stay or a companion is written when it begins and when it ends, so a quiet hour changes nothing."""

from typing import Any, NamedTuple

from reachsim.api import (
    LAST_TICK,
    Belief,
    Catalog,
    Character,
    Component,
    Crowd,
    Id,
    Int8,
    Limit,
    Limits,
    Now,
    Phase,
    PlaceId,
    Policy,
    Positive,
    Presence,
    Reach,
    Rosters,
    Rows,
    Source,
    Tick,
    Tier,
    Tuning,
    When,
    Write,
    attendee,
    attends,
    belief_about,
    count_hit,
    group,
    headcount,
    is_street,
    kernel,
    rule,
    ticks_in,
)
from reachsim.game.people import Bond, Plan, asleep, is_masked

_OPEN = -1  # in place of when it ended
_SMALL_COMPANY = 6  # among more, they note only those whom they know

DIARY = Limit("diary", Policy.KEEP_BEST, "a character recalls their last 8 stays, and 20 people whom they were with")


class DiaryTuning(Tuning, section="diary"):
    look_minutes: Positive


class Stay(Component, reach=Reach.MIND, rows=8, stored_as="diary_stay"):
    """Their latest stays at places, newest first. In between they were in the streets."""

    place: PlaceId
    since: Tick
    until: Tick
    partial: Int8  # someone may have been there without their noting it


class Company(Component, reach=Reach.MIND, rows=20, stored_as="diary_company"):
    """Someone who was at the same place throughout."""

    other: Id
    since: Tick
    until: Tick


@group
class _Room(NamedTuple):
    rosters: Rosters
    crowd: Crowd
    beliefs: Rows[Belief]


@kernel
def ended(row: Stay | Company, now: Now) -> int:
    """When a stay or a companion's presence ended, which is now if it has not."""
    return now.tick if row.until == _OPEN else row.until


@kernel
def stay_at(stays: Rows[Stay], tick: int, now: Now) -> int:
    """The row for where they were then, or -1."""
    for row in range(len(stays)):
        if stays[row].place and stays[row].since <= tick <= ended(stays[row], now):
            return row
    return -1


@rule(When.THAW, order=Phase.PREPARE + 70)
def close_diary(presence: Presence, stays: Write[Rows[Stay]], company: Write[Rows[Company]]) -> None:
    """They recall nothing of the time that they were frozen."""
    _leave(stays, company, presence.since, presence.since)


@rule(When.MINUTE, order=Phase.LIVE + 70)
def keep_diary(
    own: Character,
    plan: Plan,
    bonds: Rows[Bond],
    room: _Room,
    stays: Write[Rows[Stay]],
    company: Write[Rows[Company]],
    catalog: Catalog,
    tuning: DiaryTuning,
    now: Now,
    limits: Limits,
) -> None:
    rosters = room.rosters
    place, stay, interval = own.where.place, stays[0], ticks_in(now, tuning.look_minutes)
    is_staying = stay.until == _OPEN and stay.place == place
    if not is_staying:
        if stay.until == _OPEN:
            minutes = (now.tick - now.ticks_per_minute - stay.since) // interval * tuning.look_minutes
            _leave(stays, company, now.tick - now.ticks_per_minute, stay.since + ticks_in(now, minutes))
        if is_street(place):
            return
        count_hit(limits, DIARY, stays[len(stays) - 1].place != 0)
        for older in range(len(stays) - 1, 0, -1):
            stays[older] = stays[older - 1]
        stay.place, stay.since, stay.until, stay.partial = place, now.tick, _OPEN, 0
    if (now.tick - stay.since) % interval:
        return
    is_awake = not asleep(plan, own.where, catalog)
    for other in company:
        if other.other and other.until == _OPEN and not (is_awake and _is_here(own, room, other.other, interval, now)):
            other.until = max(other.since, now.tick - interval)
    present = headcount(rosters, place) if is_awake else 0
    stay.partial |= present > _SMALL_COMPANY or not is_awake
    for number in range(present if present <= _SMALL_COMPANY else len(bonds)):
        who = attendee(rosters, place, number) if present <= _SMALL_COMPANY else bonds[number].other
        if who not in (0, own.me.id):
            if _is_here(own, room, who, interval, now):
                _note(company, stays, who, now, limits)
            elif attends(rosters, place, who):
                stay.partial = 1


@kernel
def _is_here(own: Character, room: _Room, who: int, interval: int, now: Now) -> bool:
    """On tiles it takes having seen them there. A mask hides them in either tier."""
    if not attends(room.rosters, own.where.place, who):
        return False
    if own.presence.tier != Tier.ACTIVE:
        return not is_masked(room.crowd, who)
    row = belief_about(room.beliefs, who)
    if row < 0 or room.beliefs[row].source != Source.DIRECT_OBSERVATION:
        return False
    return room.beliefs[row].place == own.where.place and now.tick - room.beliefs[row].observed < interval


@kernel
def _note(company: Rows[Company], stays: Rows[Stay], who: int, now: Now, limits: Limits) -> None:
    oldest, least = company[0], LAST_TICK + 1
    for other in company:
        if other.other == who and other.until == _OPEN:
            return
        rank = ended(other, now) if other.other else -1
        if rank < least:
            oldest, least = other, rank
    count_hit(limits, DIARY, oldest.other != 0)
    for stay in stays:
        stay.partial |= oldest.other != 0 and stay.place != 0 and stay.since <= oldest.since <= ended(stay, now)
    oldest.other, oldest.since, oldest.until = who, now.tick, _OPEN


@kernel
def _leave(stays: Rows[Stay], company: Rows[Company], left: int, looked: int) -> None:
    if stays[0].until == _OPEN:
        stays[0].until = max(stays[0].since, left)
        for other in company:
            if other.until == _OPEN:
                other.until = max(other.since, looked)


def diary_panel(stays: Rows[Stay], company: Rows[Company], now: Now) -> list[dict[str, Any]]:
    return [
        {
            "place": stay.place,
            "from tick": stay.since,
            "to tick": ended(stay, now),
            "with": len({one.other for one in company if one.other and stay.since <= one.since <= ended(stay, now)}),
        }
        for stay in stays
        if stay.place
    ]
