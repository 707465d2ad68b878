"""How an NPC takes it. The roll is the same each time, so asking again gets nowhere without more to go on."""

from reachsim.api import (
    NEVER,
    Amount,
    Character,
    Confidence,
    Mail,
    Manner,
    Now,
    Part,
    Percent,
    Phase,
    Rows,
    Tuning,
    When,
    believed,
    is_believed,
    kernel,
    purpose,
    rule,
    trait,
)
from reachsim.game.gossip import Shrug
from reachsim.game.occurrences import Recall, conclude, has_done, infer_actor, tell_account
from reachsim.game.people import Plan, bond_with, clamp_feeling
from reachsim.game.questions import is_approachable
from reachsim.game.witnesses import Voice, address

from .letters import Admission, Challenge, Confession, Denial, Showing, TurnsCold

_NERVE, _TEMPER = purpose("brazen it out"), purpose("take offence")


class AccusationTuning(Tuning, section="accusations"):
    confess_percent: Percent
    cold_percent: Percent
    offence: Amount


@rule(When.MINUTE, order=Phase.LIVE + 45)
def face_challenges(
    own: Character, voice: Voice, recall: Recall, plan: Plan, inbox: Rows[Mail], tuning: AccusationTuning
) -> None:
    for mail in inbox:
        if mail.sender == 0:
            break
        if mail.kind in (Challenge.kind, Showing.kind) and is_approachable(own, plan, recall.catalog):
            address(voice, mail.sender)
            if mail.kind == Challenge.kind:
                _answer(own, voice, recall, mail.sender, Challenge.of(mail), tuning)
            else:
                _look_at(own, voice, recall, mail.sender, Showing.of(mail).item, tuning)


@kernel
def _answer(
    own: Character, voice: Voice, recall: Recall, accuser: int, challenge: Challenge, tuning: AccusationTuning
) -> None:
    me, crime = own.me.id, _own_crime(recall, own.me.id, challenge.occurrence)
    breaks = _breaks(own, accuser, challenge.grounds, tuning, voice.now)
    if breaks and crime:
        _confess(voice, recall, crime, accuser)
    elif breaks and voice.utterance.duped == accuser:
        Admission.send(voice.outbox, me, accuser)
    elif trait(voice.now, me ^ accuser << 20, _TEMPER) % 100 < tuning.cold_percent:
        bond = bond_with(recall.bonds, accuser, recall.limits)
        bond.trust = clamp_feeling(min(0, bond.trust) - tuning.offence)
        bond.affinity = clamp_feeling(bond.affinity - tuning.offence)
        TurnsCold.send(voice.outbox, me, accuser)
    else:
        Denial.send(voice.outbox, me, accuser)


@kernel
def _look_at(own: Character, voice: Voice, recall: Recall, shower: int, item: int, tuning: AccusationTuning) -> None:
    """They say what they know of such a thing. Whoever was robbed of one wonders how the other came by it."""
    me, occurrence, latest = own.me.id, 0, NEVER
    for claim in recall.claims:
        if claim.part == Part.THING and claim.value == item and is_believed(claim) and claim.learned > latest:
            occurrence, latest = claim.occurrence, claim.learned
    if occurrence and _own_crime(recall, me, occurrence) and _breaks(own, shower, 1, tuning, voice.now):
        _confess(voice, recall, occurrence, shower)
    elif not (occurrence and tell_account(voice, recall, occurrence, shower, Manner.IN_EARNEST.value, False)):
        Shrug.send(voice.outbox, me, shower)
    elif believed(recall.claims, occurrence, Part.TARGET.value) == me and not believed(
        recall.claims, occurrence, Part.ACTOR.value
    ):
        infer_actor(recall.claims, occurrence, shower, Confidence.SUSPECTS.value, voice.now, recall.limits)
        conclude(recall.claims, recall.facts, occurrence, recall.atlas, recall.catalog, recall.limits)


@kernel
def _breaks(own: Character, accuser: int, grounds: int, tuning: AccusationTuning, now: Now) -> bool:
    chance = grounds * tuning.confess_percent - own.person.dishonesty // 2
    return trait(now, own.me.id ^ accuser << 20, _NERVE) % 100 < chance


@kernel
def _own_crime(recall: Recall, me: int, occurrence: int) -> int:
    """That one, or with 0 their latest. 0 if it is none of theirs."""
    crime, latest = 0, NEVER
    for claim in recall.claims:
        is_crime = claim.part == Part.WHAT and is_believed(claim) and recall.catalog.facts[claim.kind].crime == 1
        is_meant = is_crime and occurrence in (0, claim.occurrence) and claim.learned > latest
        if is_meant and has_done(recall.claims, claim.occurrence, me):
            crime, latest = claim.occurrence, claim.learned
    return crime


@kernel
def _confess(voice: Voice, recall: Recall, crime: int, listener: int) -> None:
    Confession.send(voice.outbox, voice.me.id, listener).occurrence = crime
    tell_account(voice, recall, crime, listener, Manner.IN_EARNEST.value, True)
