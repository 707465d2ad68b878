"""What follows from the claims about one occurrence, as facts. The law and the pack's story act on those."""

from reachsim.api import (
    Atlas,
    BeliefState,
    Catalog,
    Claim,
    FactBelief,
    Limits,
    Now,
    Part,
    PlaceKind,
    Rows,
    Source,
    belief_in,
    believed,
    best_claim,
    claim_row,
    has_region,
    is_believed,
    kernel,
    new_belief,
    new_claim,
    period_ticks,
    place_of,
    region_of,
    root_of,
)

_PLACE_KINDS = len(PlaceKind)


@kernel
def conclude(
    claims: Rows[Claim], facts: Rows[FactBelief], occurrence: int, atlas: Atlas, catalog: Catalog, limits: Limits
) -> None:
    """Bring the facts up to date with the claims: one about each whom they blame, or else one about nobody."""
    what = best_claim(claims, occurrence, Part.WHAT.value)
    if what < 0 or catalog.facts[claims[what].kind].everyday:
        return
    kind = catalog.facts[claims[what].kind]
    part, value = Part.TARGET.value if kind.about_target else Part.ACTOR.value, 0
    if kind.values == 0:
        value = believed(claims, occurrence, Part.TARGET.value)
    elif kind.values == _PLACE_KINDS:
        place = believed(claims, occurrence, Part.WHERE.value)
        value = place_of(atlas, place).kind if place and has_region(atlas, region_of(place)) else 0
    is_named = best_claim(claims, occurrence, part) >= 0
    for fact in facts:
        if fact.occurrence == occurrence and fact.fact:
            row = claim_row(claims, occurrence, part, fact.about)
            if fact.value != value or (row < 0 or not is_believed(claims[row]) if fact.part else is_named):
                fact.fact = fact.occurrence = 0
    when = best_claim(claims, occurrence, Part.WHEN.value)
    as_of = period_ticks(claims[when].value)[1] if when >= 0 else claims[what].learned
    for claim in claims:
        if claim.occurrence == occurrence and is_believed(claim) and claim.part == part * is_named:
            _hold(facts, claim, claim.value if is_named else kind.about, value, as_of, catalog, limits)


@kernel
def _hold(
    facts: Rows[FactBelief], claim: Claim, about: int, value: int, as_of: int, catalog: Catalog, limits: Limits
) -> None:
    row = belief_in(facts, claim.kind, about, value)
    if row >= 0 and facts[row].occurrence != claim.occurrence:
        if facts[row].as_of > as_of:
            return
        facts[row].fact, row = 0, -1  # it has happened again
    if row < 0:
        row = new_belief(facts, claim.kind, about, value, catalog.facts[claim.kind], claim.learned, limits)
    if row >= 0:
        fact = facts[row]
        fact.occurrence, fact.part, fact.as_of, fact.root = claim.occurrence, claim.part, as_of, claim.root
        fact.confidence, fact.source, fact.learned = claim.confidence, claim.source, claim.learned
        fact.teller, fact.teller_learned = claim.teller, claim.told
        fact.state = fact.state if fact.state == BeliefState.STALE else claim.state


@kernel
def infer_actor(claims: Rows[Claim], occurrence: int, suspect: int, confidence: int, now: Now, limits: Limits) -> None:
    """Come to think that someone did it, unless they have been ruled out. Then `conclude`."""
    what, row = (
        best_claim(claims, occurrence, Part.WHAT.value),
        claim_row(claims, occurrence, Part.ACTOR.value, suspect),
    )
    if what >= 0 and row < 0:
        kind, expires = claims[what].kind, claims[what].expires
        row = new_claim(claims, occurrence, Part.ACTOR.value, suspect, now.tick, expires - 1, limits)
        if row >= 0:
            claims[row].kind, claims[row].source, claims[row].root = kind, Source.INFERRED, root_of(suspect, now.tick)
    if row >= 0:
        claims[row].confidence = max(claims[row].confidence, confidence)


@kernel
def rule_out(claims: Rows[Claim], claim: Claim) -> None:
    """It stays in the mind, so that hearing it again changes nothing. Then `conclude`."""
    claim.state, standing = BeliefState.STALE, 0
    for other in claims:
        standing += other.occurrence == claim.occurrence and other.part == claim.part and is_believed(other)
    if standing == 1:
        claims[best_claim(claims, claim.occurrence, claim.part)].state = BeliefState.ACTIVE
