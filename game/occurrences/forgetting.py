"""Each part is forgotten in its own time, and a description a trait at a time. It depends on age alone."""

from reachsim.api import (
    Claim,
    Confidence,
    FactBelief,
    Me,
    Now,
    Part,
    Phase,
    Presence,
    Rows,
    Tier,
    When,
    Write,
    between,
    forget_claim,
    is_due,
    mix,
    rule,
    ticks_in,
    with_trait,
)

from .learning import MemoryTuning

_EVERY_MINUTES, _TRAITS, _LONGEST = 10, 8, 12


@rule(When.MINUTE | When.THAW, order=Phase.LIVE + 65)
def forget_occurrences(
    me: Me,
    presence: Presence,
    claims: Write[Rows[Claim]],
    facts: Write[Rows[FactBelief]],
    tuning: MemoryTuning,
    now: Now,
) -> None:
    if not is_due(now, me.id, _EVERY_MINUTES) and presence.tier >= Tier.BACKGROUND:
        return
    for claim in claims:
        if claim.occurrence == 0:
            continue
        if 2 * now.tick > claim.learned + claim.expires and not claim.made_up:
            claim.confidence = min(claim.confidence, Confidence.KNOWS_OF.value)
        if claim.part == Part.DESCRIPTION:
            for trait in range(_TRAITS):
                lasts = between(mix(claim.root + trait), tuning.fade_minutes, _LONGEST * tuning.fade_minutes)
                if now.tick - claim.learned >= ticks_in(now, lasts):
                    claim.value = with_trait(claim.value, trait, 0)
        if now.tick >= claim.expires or (claim.part == Part.DESCRIPTION and claim.value == 0):
            for fact in facts:
                if fact.occurrence == claim.occurrence and (claim.part == Part.WHAT or claim.part == fact.part):
                    fact.fact = fact.occurrence = 0
            forget_claim(claim)
