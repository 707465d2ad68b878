"""Putting a person to a description, rightly or wrongly.

A witness does so on talking with someone. A guard does so on sight too, and goes by others' descriptions as well.
"""

from reachsim.api import (
    FIRST_ALIAS,
    Belief,
    Character,
    Claim,
    Confidence,
    Crowd,
    Mail,
    Now,
    Part,
    Phase,
    Positive,
    Rows,
    Source,
    Traits,
    Tuning,
    When,
    believed,
    best_claim,
    compare_looks,
    describe,
    is_believed,
    kernel,
    row_seen_as,
    rule,
)
from reachsim.game.people import is_guard
from reachsim.game.relationships import Talk, is_talk

from .conclusions import conclude, infer_actor
from .learning import Recall

_MASKED_TRAITS = 2  # that must agree, of someone who still wears the mask


class RecognitionTuning(Tuning, section="recognition"):
    least_traits: Positive
    sure_traits: Positive


@rule(When.MINUTE, order=Phase.NOTICE + 8)
def recognise_strangers(
    own: Character,
    recall: Recall,
    crowd: Crowd,
    beliefs: Rows[Belief],
    inbox: Rows[Mail],
    traits: Traits,
    tuning: RecognitionTuning,
    now: Now,
) -> None:
    on_watch = is_guard(own.person, recall.catalog)
    for claim in recall.claims:
        if claim.part != Part.DESCRIPTION or not is_believed(claim) or own.control.owned:
            continue
        is_own = claim.source == Source.DIRECT_OBSERVATION
        actor = best_claim(recall.claims, claim.occurrence, Part.ACTOR.value)
        is_settled = actor >= 0 and recall.claims[actor].confidence and recall.claims[actor].value < FIRST_ALIAS
        if is_settled or not (is_own or on_watch):
            continue
        for mail in inbox:
            if is_talk(mail):
                _compare(recall, claim, mail.sender, describe(Talk.of(mail).looks, traits), tuning, now)
        for belief in beliefs:
            if on_watch and belief.subject and belief.confidence == Confidence.DIRECT:
                row = row_seen_as(crowd.everyone, crowd.bodies, belief.subject)
                if row >= 0:
                    _compare(recall, claim, belief.subject, crowd.bodies[row].looks, tuning, now)


@kernel
def _compare(recall: Recall, claim: Claim, who: int, looks: int, tuning: RecognitionTuning, now: Now) -> None:
    agree, differ = compare_looks(claim.value, looks)
    is_still_masked = who >= FIRST_ALIAS and agree == compare_looks(claim.value, claim.value)[0]
    is_sure = differ == 0 and agree >= (_MASKED_TRAITS if is_still_masked else tuning.sure_traits)
    is_bystander = who == claim.teller or who == believed(recall.claims, claim.occurrence, Part.TARGET.value)
    if (is_sure or (agree >= tuning.least_traits and differ <= 1)) and not is_bystander:
        occurrence = claim.occurrence
        infer_actor(recall.claims, occurrence, who, int(is_sure), now, recall.limits)
        conclude(recall.claims, recall.facts, occurrence, recall.atlas, recall.catalog, recall.limits)
