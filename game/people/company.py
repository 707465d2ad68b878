"""Who is with someone, as far as they can tell. On tiles it takes seeing them, and without, being at the same place."""

from typing import NamedTuple

from reachsim.api import (
    FIRST_ALIAS,
    Belief,
    Confidence,
    Crowd,
    Me,
    Presence,
    Rosters,
    Rows,
    Tier,
    Whereabouts,
    attendee,
    attends,
    group,
    headcount,
    in_sight,
    is_street,
    kernel,
    mix,
    row_of,
)


@group
class Surroundings(NamedTuple):
    """What a rule needs in order to know who is with its character. It is not for birth or thaw."""

    me: Me
    presence: Presence
    where: Whereabouts
    beliefs: Rows[Belief]
    rosters: Rosters
    crowd: Crowd


@kernel
def is_masked(crowd: Crowd, who: int) -> bool:
    """Whether they are Active, with their face covered."""
    row = row_of(crowd.everyone, who)
    return row >= 0 and crowd.bodies[row].alias != 0


@kernel
def is_here(around: Surroundings, who: int) -> bool:
    """A mask hides them in either tier."""
    place = around.where.place
    if around.presence.tier != Tier.ACTIVE:
        return not is_street(place) and attends(around.rosters, place, who) and not is_masked(around.crowd, who)
    row = in_sight(around.beliefs, who)
    return row >= 0 and around.beliefs[row].place == place


@kernel
def someone_here(around: Surroundings, luck: int) -> int:
    """Another whose face shows, or 0."""
    place, chosen, best = around.where.place, 0, -1
    if around.presence.tier != Tier.ACTIVE:
        present = 0 if is_street(place) else headcount(around.rosters, place)
        chosen = attendee(around.rosters, place, luck % present) if present else 0
        return 0 if chosen == around.me.id or is_masked(around.crowd, chosen) else chosen
    for belief in around.beliefs:
        is_seen = 0 < belief.subject < FIRST_ALIAS and belief.confidence == Confidence.DIRECT and belief.place == place
        if is_seen and mix(luck ^ belief.subject) > best:
            chosen, best = belief.subject, mix(luck ^ belief.subject)
    return chosen


@kernel
def onlookers(around: Surroundings) -> int:
    """How many others they believe could see what they do."""
    if around.presence.tier != Tier.ACTIVE:
        return max(0, headcount(around.rosters, around.where.place) - 1)
    count = 0
    for belief in around.beliefs:
        count += belief.subject != 0 and belief.confidence == Confidence.DIRECT
    return count
