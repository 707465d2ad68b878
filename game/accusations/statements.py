"""Says what a player has chosen to. Blaming someone is a conclusion, unless they know better: then it is a lie."""

from reachsim.api import (
    NEVER,
    BeliefState,
    Confidence,
    Mail,
    Manner,
    Now,
    Part,
    Phase,
    Rows,
    Source,
    When,
    best_claim,
    kernel,
    mix,
    occurrence_id,
    period,
    report,
    rule,
)
from reachsim.game.occurrences import Recall, conclude, has_done, infer_actor, make_up, tell_account
from reachsim.game.witnesses import Voice

from .letters import Statement

_ACTOR = Part.ACTOR.value


@rule(When.MINUTE, order=Phase.LIVE + 42)
def make_statements(voice: Voice, recall: Recall, inbox: Rows[Mail]) -> None:
    me, now, claims = voice.me.id, voice.now, recall.claims
    for mail in inbox:
        if mail.sender == 0:
            break
        if mail.kind != Statement.kind:
            continue
        said = Statement.of(mail)
        occurrence, kind = said.occurrence or _invent(voice, recall, said), said.of_kind
        for claim in claims:
            kind = claim.kind if claim.occurrence == occurrence else kind
        if kind == 0:  # they have just forgotten it
            continue
        confesses, seen = said.actor == me and has_done(claims, occurrence, me), best_claim(claims, occurrence, _ACTOR)
        is_open = best_claim(claims, occurrence, Part.WHAT.value) >= 0 and said.actor != me
        if said.actor and is_open and (seen < 0 or claims[seen].source != Source.DIRECT_OBSERVATION):
            _settle_on(recall, occurrence, said.actor, now)
        elif said.actor and not confesses:
            make_up(recall, me, occurrence, kind, _ACTOR, said.actor, now)
        if said.target:
            make_up(recall, me, occurrence, kind, Part.TARGET.value, said.target, now)
        if said.place:
            make_up(recall, me, occurrence, kind, Part.WHERE.value, said.place, now)
        if said.time != NEVER:
            make_up(recall, me, occurrence, kind, Part.WHEN.value, period(said.time, said.time), now)
        tell_account(voice, recall, occurrence, said.listener, Manner.IN_EARNEST.value, confesses)


@kernel
def _settle_on(recall: Recall, occurrence: int, suspect: int, now: Now) -> None:
    for claim in recall.claims:
        if claim.occurrence == occurrence and claim.part == _ACTOR and not claim.made_up:
            claim.state = BeliefState.ACTIVE if claim.value == suspect else BeliefState.STALE
    infer_actor(recall.claims, occurrence, suspect, Confidence.KNOWS_DETAILS.value, now, recall.limits)
    conclude(recall.claims, recall.facts, occurrence, recall.atlas, recall.catalog, recall.limits)


@kernel
def _invent(voice: Voice, recall: Recall, said: Statement) -> int:
    """It has just happened, here. The history gets it, as something that never did."""
    me, now, place = voice.me.id, voice.now, voice.where.place
    occurrence = occurrence_id(now, now.tick, mix(me) ^ said.actor, said.of_kind)
    make_up(recall, me, occurrence, said.of_kind, Part.WHAT.value, 0, now)
    make_up(recall, me, occurrence, said.of_kind, Part.WHEN.value, period(now.tick, now.tick), now)
    make_up(recall, me, occurrence, said.of_kind, Part.WHERE.value, place, now)
    entry = report(voice.outbox, me, said.of_kind, said.actor, 0, now)
    entry.invented, entry.cause, entry.place = 1, occurrence, place
    return occurrence
