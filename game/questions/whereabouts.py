"""Answers from the diary: where they were, and who else was. A criminal has one story, and was never at the scene."""

from typing import NamedTuple

from reachsim.api import (
    NEVER,
    WALKING,
    WHEREABOUTS,
    Claim,
    Component,
    Confidence,
    Id,
    Now,
    Origin,
    Part,
    Person,
    Reach,
    Rows,
    Source,
    Tick,
    Write,
    believed,
    group,
    is_believed,
    kernel,
    log_cause,
    period_ticks,
    root_of,
    send,
    ticks_in,
)
from reachsim.game.diary import Company, Stay, ended, stay_at
from reachsim.game.occurrences import Recall, has_done, is_covering_for
from reachsim.game.people import knows
from reachsim.game.witnesses import Voice

from .letters import Alibi, NotSeen, OnTheWay, Query, Seen

_MOST_NAMED = 6


class CoverStory(Component, reach=Reach.MIND):
    """What they say instead of the stay that began at `since`."""

    place: Id
    companion: Id
    since: Tick = NEVER


@group
class Day(NamedTuple):
    person: Person
    stays: Rows[Stay]
    company: Rows[Company]
    story: Write[CoverStory]


@kernel
def give_alibi(voice: Voice, recall: Recall, day: Day, query: Query, listener: int, may_lie: bool) -> bool:
    me, now, row = voice.me.id, voice.now, stay_at(day.stays, query.time, voice.now)
    if row < 0:
        for stay in day.stays:
            if stay.place and stay.since < query.time:
                OnTheWay.send(voice.outbox, me, listener)
                return True
        return False
    stay, story = day.stays[row], day.story
    if may_lie and hides(recall, day, stay, me, now):
        _state(voice, recall, Alibi.kind, listener, me, story.place, stay.since, ended(stay, now), True)
        if story.companion:
            _state(voice, recall, Seen.kind, listener, story.companion, story.place, stay.since, ended(stay, now), True)
        return True
    _state(voice, recall, Alibi.kind, listener, me, stay.place, stay.since, ended(stay, now), False)
    _name_company(voice, recall, day, stay, query, listener, may_lie)
    return True


@kernel
def hides(recall: Recall, day: Day, stay: Stay, me: int, now: Now) -> bool:
    """Whether they lie about a stay. If so, `day.story` holds what they say instead."""
    is_guilty = _wrongdoer(recall, stay, me, now) == me
    if is_guilty and day.story.since != stay.since:
        _invent(day.story, recall, day.person, stay)
    return is_guilty


@kernel
def tell_who_was_there(voice: Voice, recall: Recall, day: Day, query: Query, listener: int, may_lie: bool) -> bool:
    me, now, span, has_said = voice.me.id, voice.now, ticks_in(voice.now, query.minutes), False
    for stay in day.stays:
        since, until = max(stay.since, query.time - span), min(ended(stay, now), query.time + span)
        if stay.place == 0 or since > until or query.place not in (0, stay.place):
            continue
        wrongdoer = _wrongdoer(recall, stay, me, now) if may_lie else 0
        if wrongdoer == me:
            continue
        if _name_company(voice, recall, day, stay, query, listener, may_lie):
            has_said = True
        elif query.person != me and knows(day.person, recall.bonds, query.person, recall.atlas):
            if may_lie and _needs_an_alibi(recall, query.person, stay, since, until):
                _state(voice, recall, Seen.kind, listener, query.person, stay.place, since, until, True)
                has_said = True
            elif not stay.partial and wrongdoer != query.person:
                denial = NotSeen.send(voice.outbox, me, listener)
                denial.person, denial.place, denial.since, denial.until = query.person, stay.place, since, until
                has_said = True
    return has_said


@kernel
def _name_company(
    voice: Voice, recall: Recall, day: Day, stay: Stay, query: Query, listener: int, may_lie: bool
) -> int:
    now, span, named = voice.now, ticks_in(voice.now, query.minutes), 0
    shielded = _wrongdoer(recall, stay, voice.me.id, now) if may_lie else 0
    for other in day.company:
        until = ended(other, now)
        is_then = other.since <= query.time + span and until >= query.time - span
        is_there = other.other not in (0, shielded) and stay.since <= other.since <= ended(stay, now)
        is_wanted = is_then and is_there and query.person in (0, other.other) and named < _MOST_NAMED
        if is_wanted and knows(day.person, recall.bonds, other.other, recall.atlas):
            _state(voice, recall, Seen.kind, listener, other.other, stay.place, other.since, until, False)
            named += 1
    return named


@kernel
def _wrongdoer(recall: Recall, stay: Stay, me: int, now: Now) -> int:
    """Whose crime during this stay they are hiding: their own, or a loved one's. 0 for nobody's."""
    for when in recall.claims:
        if _is_crime_during(recall, when, stay.since - now.ticks_per_minute, ended(stay, now) + now.ticks_per_minute):
            who = me if has_done(recall.claims, when.occurrence, me) else is_covering_for(recall, when.occurrence)
            if who and believed(recall.claims, when.occurrence, Part.WHERE.value) == stay.place:
                return who
    return 0


@kernel
def _needs_an_alibi(recall: Recall, person: int, stay: Stay, since: int, until: int) -> bool:
    for when in recall.claims:
        if _is_crime_during(recall, when, since, until) and is_covering_for(recall, when.occurrence) == person:
            return believed(recall.claims, when.occurrence, Part.WHERE.value) != stay.place
    return False


@kernel
def _is_crime_during(recall: Recall, when: Claim, since: int, until: int) -> bool:
    if when.part != Part.WHEN or not is_believed(when) or not recall.catalog.facts[when.kind].crime:
        return False
    return period_ticks(when.value)[0] <= until and period_ticks(when.value)[1] >= since


@kernel
def _invent(story: CoverStory, recall: Recall, person: Person, stay: Stay) -> None:
    """Somewhere that they often are, with whoever is likeliest to bear them out."""
    story.since, story.place, story.companion, fondest = stay.since, person.home, 0, 0
    for place in person.other_haunt, person.haunt:
        story.place = place if place not in (0, stay.place) else story.place
    for bond in recall.bonds:
        if bond.other and bond.talks and bond.affinity > fondest:
            story.companion, fondest = bond.other, bond.affinity


@kernel
def _state(
    voice: Voice, recall: Recall, kind: int, listener: int, person: int, place: int, since: int, until: int, lie: bool
) -> None:
    letter = send(voice.outbox, voice.me.id, listener, kind)
    seen = Seen.of(letter)
    seen.person, seen.place, seen.since, seen.until = person, place, since, until
    letter.as_of, letter.learned, letter.detail = (since + until) // 2, since, WALKING
    letter.root, letter.confidence = root_of(voice.me.id, 0), Confidence.KNOWS_DETAILS
    entry = log_cause(recall.causes, voice.me.id, WHEREABOUTS, person, place, since)
    if lie:
        entry.source, entry.origin = Source.BACKGROUND, Origin.LIE
        voice.utterance.duped, voice.utterance.lied = listener, voice.now.tick
