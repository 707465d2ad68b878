"""What people know to begin with, and what they forget."""

from reachsim.api import (
    Belief,
    Catalog,
    Confidence,
    Control,
    Crises,
    FactBelief,
    Limits,
    Me,
    Now,
    Person,
    Phase,
    Rows,
    Script,
    Source,
    When,
    Write,
    belongs,
    kernel,
    new_belief,
    purpose,
    region_of,
    root_of,
    rule,
    trait,
)

from .decay import DecayTuning, fade, fade_fact

_LORE = purpose("lore")


@rule(When.BIRTH, order=Phase.PREPARE + 20, stored_as="lore")
def starting_knowledge(
    me: Me,
    person: Person,
    control: Control,
    facts: Write[Rows[FactBelief]],
    catalog: Catalog,
    script: Script,
    crises: Crises,
    now: Now,
    limits: Limits,
) -> None:
    """Their own part comes first, so it outranks what their faction believes, or everyone."""
    for given in script.lore:
        if given.start == control.start if given.start else belongs(script, given.people, me, person, control):
            truth = _true_value(crises, given.fact) if given.about == catalog.facts[given.fact].about else 0
            _know(me, facts, given.fact, given.about, given.value or truth, catalog, now, limits)
    if not control.start:
        for fact in range(1, len(catalog.facts)):
            drawn = trait(now, me.id, _LORE + fact) % 1000 < catalog.facts[fact].known_per_mille
            if drawn and _is_known_in(crises, fact, region_of(person.home or me.id)):
                _know(me, facts, fact, catalog.facts[fact].about, _true_value(crises, fact), catalog, now, limits)


@kernel
def _true_value(crises: Crises, fact: int) -> int:
    """The first, unless it tells of a crisis."""
    for crisis in crises.rows:
        if crisis.fact == fact:
            return crisis.value
    return 0


@kernel
def _is_known_in(crises: Crises, fact: int, region: int) -> bool:
    """Word of a crisis has not yet left the district where it struck."""
    for crisis in crises.rows:
        if crisis.fact == fact:
            return crisis.region == region
    return True


@kernel
def _know(
    me: Me, facts: Rows[FactBelief], fact: int, about: int, value: int, catalog: Catalog, now: Now, limits: Limits
) -> None:
    for held in facts:
        if held.fact == fact and held.about == about:
            return
    row = new_belief(facts, fact, about, value, catalog.facts[fact], now.tick, limits)
    if row >= 0:
        facts[row].source, facts[row].confidence = Source.BACKGROUND, Confidence.KNOWS_DETAILS
        facts[row].root, facts[row].as_of = root_of(me.id, 0), -catalog.facts[fact].known_minutes * now.ticks_per_minute


@rule(When.MINUTE | When.THAW, order=Phase.LIVE + 60)
def forgetting(beliefs: Write[Rows[Belief]], facts: Write[Rows[FactBelief]], decay: DecayTuning, now: Now) -> None:
    for belief in beliefs:
        if belief.subject != 0:
            fade(belief, now, decay)
    for fact in facts:
        if fact.fact != 0:
            fade_fact(fact, now, decay)
