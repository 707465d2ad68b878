"""It shows when someone has been at a place for a while: the coat is off, and the glass is half empty.

That is what lets a sighting refute something that was said earlier. It shows only roughly, and never in the street.
"""

from reachsim.api import (
    Body,
    Component,
    Id,
    Now,
    Phase,
    Presence,
    Reach,
    Tick,
    Tier,
    When,
    Whereabouts,
    Write,
    is_street,
    kernel,
    rule,
)

_STEP_MINUTES = 5  # a watcher's guess is rounded down to this, so it is never too long
_LONGEST_MINUTES = 120  # after which one stay looks like another


class Visit(Component, reach=Reach.PUBLIC):
    """The place that a character is at, and since when."""

    place: Id
    since: Tick


@rule(When.MINUTE, order=Phase.REPORT)
def track_visit(visit: Write[Visit], body: Body, where: Whereabouts, presence: Presence, now: Now) -> None:
    place = body.place if presence.tier == Tier.ACTIVE else where.place
    if place != visit.place:
        visit.place, visit.since = place, now.tick


@rule(When.THAW, order=Phase.PREPARE)
def end_visit(visit: Write[Visit]) -> None:
    """Nothing says where they went while they were frozen."""
    visit.place = 0


@kernel
def seems_here_since(visit: Visit, body: Body, now: Now) -> int:
    """The tick since which a watcher can tell that they have been at their place."""
    if visit.place != body.place or is_street(body.place):
        return now.tick
    minutes = min((now.tick - visit.since) // now.ticks_per_minute, _LONGEST_MINUTES)
    return now.tick - (minutes - minutes % _STEP_MINUTES) * now.ticks_per_minute
