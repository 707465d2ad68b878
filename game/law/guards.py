"""Guards hunt whom they believe to be guilty, and those who go for help tell the first guard that they reach."""

from typing import Annotated

import numpy as np

from reachsim.api import (
    ASKING,
    Amount,
    Atlas,
    Belief,
    BeliefState,
    Body,
    Catalog,
    CauseLog,
    Character,
    Confidence,
    FactBelief,
    Mail,
    Now,
    Outbox,
    Phase,
    Positive,
    Rows,
    Tier,
    Tuning,
    When,
    Within,
    Write,
    attends,
    belief_about,
    dice,
    in_sight,
    is_street,
    kernel,
    place_of,
    purpose,
    rule,
    send,
    ticks_in,
    within,
)
from reachsim.game.combat import Aim, Alarm, Felled, raise_alarm
from reachsim.game.gossip import tell_fact, tell_whereabouts
from reachsim.game.people import Plan, Surroundings, asleep, is_guard, is_post, someone_here
from reachsim.game.witnesses import Voice

_INQUIRY = purpose("inquiry")


class LawTuning(Tuning, section="law"):
    confidence: Annotated[int, np.int64, Within(0, 2)]
    hunt_minutes: Amount
    ask_minutes: Positive


@rule(When.MINUTE, order=Phase.PLAN + 5, stored_as="hunting")
def hunt_criminals(
    own: Character,
    plan: Plan,
    alarm: Write[Alarm],
    facts: Write[Rows[FactBelief]],
    around: Surroundings,
    inbox: Rows[Mail],
    outbox: Outbox,
    catalog: Catalog,
    tuning: LawTuning,
    now: Now,
) -> None:
    me, where, beliefs, rosters = own.me, own.where, around.beliefs, around.rosters
    if not is_guard(own.person, catalog) or own.control.owned:
        return
    if alarm.aim not in (Aim.CALM.value, Aim.HUNT.value):
        return
    chosen, best = -1, -1
    if not asleep(plan, where, catalog):
        for row in range(len(facts)):
            crime = facts[row]
            if crime.fact == 0 or not catalog.facts[crime.fact].crime or crime.about in (0, me.id):
                continue
            if crime.state == BeliefState.STALE or now.tick - crime.as_of > ticks_in(now, tuning.hunt_minutes):
                continue
            seen = in_sight(beliefs, crime.about)
            rank = (1 + (seen >= 0) << 33) + crime.as_of  # one in sight comes first, and then the latest
            if _is_settled(crime, facts, inbox, catalog) or (
                seen >= 0 and beliefs[seen].activity == catalog.basics[0].felled
            ):
                crime.state = BeliefState.STALE
            elif crime.confidence >= tuning.confidence and rank > best:
                chosen, best = row, rank
    if chosen < 0:
        alarm.aim = Aim.CALM
        return
    crime = facts[chosen]
    is_new = alarm.aim != Aim.HUNT or alarm.foe != crime.about
    raise_alarm(alarm, Aim.HUNT.value, crime.about, tuning.hunt_minutes, now)
    if in_sight(beliefs, crime.about) < 0 and (is_new or (now.minute + me.id) % tuning.ask_minutes == 0):
        informant = someone_here(around, dice(now, me.id, _INQUIRY))
        if is_new and attends(rosters, where.place, crime.teller):
            informant = crime.teller
        if informant not in (0, me.id, crime.about):
            question = send(outbox, me.id, informant, ASKING)
            question.subject, question.value = crime.about, where.place


@rule(When.MINUTE, order=Phase.PLAN + 10, stored_as="reporting")
def report_crime(
    voice: Voice,
    around: Surroundings,
    body: Body,
    alarm: Write[Alarm],
    facts: Write[Rows[FactBelief]],
    beliefs: Write[Rows[Belief]],
    causes: CauseLog,
    atlas: Atlas,
    catalog: Catalog,
) -> None:
    where = voice.where
    if alarm.aim != Aim.FETCH:
        return
    guard, on_tiles = 0, voice.presence.tier == Tier.ACTIVE
    for belief in beliefs:
        if belief.guard and belief.subject not in (0, alarm.foe):
            beside = belief.confidence == Confidence.DIRECT and within(body.at, belief.at, voice.hearing.speech_tiles)
            shares_place = not is_street(where.place) and attends(voice.rosters, where.place, belief.subject)
            guard = belief.subject if (beside if on_tiles else shares_place) else guard
    if guard == 0 and not on_tiles and is_post(place_of(atlas, where.place), catalog):
        guard = someone_here(around, dice(voice.now, voice.me.id, _INQUIRY))
    if guard in (0, voice.me.id):
        return
    latest = -1
    known = belief_about(beliefs, alarm.foe)
    if known >= 0 and not is_street(beliefs[known].place):
        tell_whereabouts(voice, causes, guard, beliefs[known], beliefs[known].place)
    for row in range(len(facts)):
        is_theirs = facts[row].about == alarm.foe or (facts[row].about == 0 and facts[row].occurrence != 0)
        if facts[row].fact and is_theirs and catalog.facts[facts[row].fact].crime:
            latest = row if latest < 0 or facts[row].as_of > facts[latest].as_of else latest
    if latest >= 0:
        tell_fact(voice, causes, guard, facts[latest], facts[latest].value, catalog)
    alarm.aim = Aim.CALM


@kernel
def _is_settled(crime: FactBelief, facts: Rows[FactBelief], inbox: Rows[Mail], catalog: Catalog) -> bool:
    for mail in inbox:
        if mail.kind == Felled.kind and mail.sender == crime.about:
            return True
    for other in facts:
        if other.fact == catalog.basics[0].arrest != 0 and other.about == crime.about and other.as_of >= crime.as_of:
            return True
    return False
