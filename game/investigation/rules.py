"""A guard's questions go through the same letters as a player's."""

from typing import NamedTuple

import numpy as np

from reachsim.api import (
    FIRST_ALIAS,
    Amount,
    Belief,
    Character,
    Confidence,
    Ints,
    Pack,
    Part,
    Phase,
    Positive,
    Rows,
    Source,
    Tier,
    Tuning,
    When,
    attendee,
    believed,
    best_claim,
    dice,
    headcount,
    is_believed,
    is_street,
    kernel,
    mix,
    period_ticks,
    purpose,
    report,
    rule,
    ticks_in,
    within,
)
from reachsim.game.occurrences import Recall, conclude, rule_out
from reachsim.game.questions import Asking, Testimony, ask
from reachsim.game.witnesses import Voice

_WITNESS = purpose("pick a witness")


class InvestigationTuning(Tuning, section="investigation"):
    ask_minutes: Positive
    open_minutes: Amount


class ClearingKind(NamedTuple):
    fact: Ints  # the number of the fact `cleared`, or 0

    @classmethod
    def from_pack(cls, pack: Pack) -> "ClearingKind":
        fact = pack.facts.get("cleared")
        return cls(np.array([list(pack.facts).index("cleared") + 1 if fact and fact.occurrence else 0], np.int64))


@rule(When.MINUTE, order=Phase.NOTICE + 50)
def check_alibis(
    own: Character,
    voice: Voice,
    recall: Recall,
    testimony: Rows[Testimony],
    beliefs: Rows[Belief],
    clearing: ClearingKind,
    tuning: InvestigationTuning,
) -> None:
    me, now, claims = own.me.id, voice.now, recall.claims
    if own.person.role < 0 or not recall.catalog.roles[own.person.role].guards or own.control.owned:
        return
    may_ask = (now.minute + me) % tuning.ask_minutes == 0
    for claim in claims:
        if claim.part != Part.ACTOR or not is_believed(claim) or not recall.catalog.facts[claim.kind].crime:
            continue
        when = best_claim(claims, claim.occurrence, Part.WHEN.value)
        scene = believed(claims, claim.occurrence, Part.WHERE.value)
        if when < 0 or scene == 0 or claim.source == Source.DIRECT_OBSERVATION or claim.teller == claim.value:
            continue
        earliest, latest = period_ticks(claims[when].value)
        if _has_alibi(testimony, claim.value, scene, earliest, latest):
            rule_out(claims, claim)
            conclude(claims, recall.facts, claim.occurrence, recall.atlas, recall.catalog, recall.limits)
            if clearing.fact[0]:
                report(voice.outbox, me, clearing.fact[0], me, claim.value, now).cause = claim.occurrence
        elif may_ask and now.tick - claim.learned < ticks_in(now, tuning.open_minutes):
            witness = _someone_to_ask(own, voice, beliefs)
            if witness not in (0, me, claim.value):
                query, may_ask = ask(voice, witness, Asking.SAW.value), False
                query.person, query.time, query.minutes = claim.value, latest, 15


@kernel
def _has_alibi(testimony: Rows[Testimony], suspect: int, scene: int, earliest: int, latest: int) -> bool:
    """It takes the undisputed word of another who is not distrusted: that they were elsewhere, or not there."""
    for said in testimony:
        is_firm = said.teller != suspect and said.confidence >= Confidence.KNOWS_OF and not said.disputed
        is_elsewhere = said.person == suspect and (said.place == scene) == (said.absent != 0)
        if is_firm and is_elsewhere and said.since <= earliest and latest <= said.until:
            return True
    return False


@kernel
def _someone_to_ask(own: Character, voice: Voice, beliefs: Rows[Belief]) -> int:
    luck, place = dice(voice.now, own.me.id, _WITNESS), own.where.place
    if own.presence.tier != Tier.ACTIVE:
        present = 0 if is_street(place) else headcount(voice.rosters, place)
        return attendee(voice.rosters, place, luck % present) if present else 0
    chosen, best = 0, -1
    for belief in beliefs:
        is_near = belief.confidence == Confidence.DIRECT and within(own.body.at, belief.at, voice.hearing.speech_tiles)
        if 0 < belief.subject < FIRST_ALIAS and is_near and mix(luck ^ belief.subject) > best:
            chosen, best = belief.subject, mix(luck ^ belief.subject)
    return chosen
