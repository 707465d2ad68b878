"""What people know to begin with, what they catch up on after a freeze, and what they forget."""

from ..content.lookup.catalog import Catalog
from ..content.lookup.script import Script
from ..knowledge.beliefs import Belief
from ..knowledge.decay import DecayTuning, fade, fade_fact
from ..knowledge.facts import FactBelief, new_belief, root_of
from ..knowledge.terms import Confidence, Source
from ..state.characters import Control, Me, Presence, Tier
from ..state.clock import Now, trait
from ..state.compiling.kernels import kernel
from ..state.limits import Limits
from ..state.mail.letters import Outbox, read_board
from ..state.rng import purpose
from ..state.rules.declaration import When, Write, rule
from ..state.tables.records import Rows
from .gates import belongs
from .gossip import GossipTuning
from .lives import Job, Person

_LORE = purpose("lore")
_MOST_NOTES = 3  # from one board


@rule(When.BIRTH)
def lore(
    me: Me,
    person: Person,
    control: Control,
    facts: Write[Rows[FactBelief]],
    catalog: Catalog,
    script: Script,
    now: Now,
    limits: Limits,
) -> None:
    """Their own part comes first, so it outranks what their faction believes, or everyone."""
    for given in script.lore:
        if given.start == control.start if given.start else belongs(script, given.people, me, person, control):
            _know(me, facts, given.fact, given.about, given.value, catalog, now, limits)
    for fact in range(1, 0 if control.start else len(catalog.facts)):
        if trait(now, me.id, _LORE + fact) % 1000 < catalog.facts[fact].known_per_mille:
            _know(me, facts, fact, catalog.facts[fact].about, 0, catalog, now, limits)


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


@rule(When.THAW)
def catching_up(
    me: Me, person: Person, job: Job, presence: Presence, outbox: Outbox, tuning: GossipTuning, now: Now
) -> None:
    """They were at their haunts all along, so they hear some of what was really said there, from who said it."""
    since = 0 if presence.tier == Tier.UNGENERATED else presence.since
    notes = min(_MOST_NOTES, (now.tick - since) // now.ticks_per_minute // tuning.catch_up_minutes)
    for place in person.haunt, person.other_haunt * (person.other_haunt != person.haunt), job.workplace * job.employed:
        if place and notes:
            read_board(outbox, me.id, place, since, notes)


@rule(When.MINUTE | When.THAW)
def forgetting(beliefs: Write[Rows[Belief]], facts: Write[Rows[FactBelief]], decay: DecayTuning, now: Now) -> None:
    for belief in beliefs:
        if belief.subject != 0:
            fade(belief, now, decay)
    for fact in facts:
        if fact.fact != 0:
            fade_fact(fact, now, decay)
