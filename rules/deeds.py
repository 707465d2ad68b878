"""The verbs of talk. Someone who is spoken to answers on their next minute step, as they would answer anyone."""

from ..content.lookup.catalog import Catalog
from ..knowledge.beliefs import Belief, belief_about
from ..knowledge.facts import FactBelief
from ..knowledge.terms import HAIL, QUESTION, WHEREABOUTS, WITNESSED
from ..state.causes import CauseLog
from ..state.characters import Me, Presence, Whereabouts
from ..state.clock import Now
from ..state.compiling.kernels import kernel
from ..state.limits import Limits
from ..state.mail.letters import Outbox, send
from ..state.rosters import Rosters
from ..state.rules.declaration import When, Write, rule
from ..state.rules.verbs import Deed, On, Topic, Verb
from ..state.tables.records import Rows
from ..world.map.atlas import Atlas, tile_at
from ..world.senses.sound import HearingTuning
from .lives import Mood, Person
from .relationships import RelationshipTuning, greet
from .talents import Skill, level_of
from .telling import tell_fact, tell_whereabouts
from .voice import Utterance, Voice, address

TALK = Verb("talk", on=On.PERSON, reach_tiles=6, ticks=3)
ASK = Verb("ask", on=On.PERSON, reach_tiles=6, ticks=3, topic=Topic.QUESTION)
TELL = Verb("tell", on=On.PERSON, reach_tiles=6, ticks=3, topic=Topic.TRUTH)
LIE = Verb("lie", on=On.PERSON, reach_tiles=6, ticks=3, topic=Topic.FALSEHOOD)
EXAMINE = Verb("examine", on=On.PERSON | On.THING, reach_tiles=4, ticks=2)


@rule(When.ACTIVE_MINUTE | When.ACTIVE_TICK, verbs=[TALK, ASK, TELL, LIE, EXAMINE])
def deeds(
    me: Me,
    deed: Deed,
    person: Person,
    mood: Mood,
    presence: Presence,
    where: Whereabouts,
    skills: Rows[Skill],
    facts: Write[Rows[FactBelief]],
    beliefs: Write[Rows[Belief]],
    utterance: Write[Utterance],
    outbox: Outbox,
    causes: CauseLog,
    rosters: Rosters,
    atlas: Atlas,
    catalog: Catalog,
    hearing: HearingTuning,
    talking: RelationshipTuning,
    now: Now,
    limits: Limits,
) -> None:
    """It comes first in a minute's step too, before anything can make them forget what they were about to say."""
    if deed.tick != now.tick or utterance.acted == now.tick:
        return
    utterance.acted = now.tick
    voice = Voice(me.id, where.place, presence, utterance, outbox, rosters, hearing, now, limits)
    if deed.verb == TALK:
        greet(outbox, me, deed.target, HAIL, person, where, mood, level_of(skills, talking.skill))
        address(voice, deed.target)
    elif deed.verb == ASK:
        question = send(outbox, me.id, deed.target, QUESTION)
        question.fact, question.subject = deed.fact, deed.about
        address(voice, deed.target)
    elif deed.verb == TELL or deed.verb == LIE:
        row = belief_about(beliefs, deed.about) if deed.fact == WHEREABOUTS else _belief_behind(facts, deed)
        if row >= 0 and deed.fact == WHEREABOUTS:
            tell_whereabouts(voice, causes, deed.target, beliefs[row], deed.value)
        elif row >= 0:
            tell_fact(voice, causes, deed.target, facts[row], deed.value, catalog)
    elif deed.verb == EXAMINE and deed.target == 0 and tile_at(atlas, deed.at).teaches:
        clue = send(outbox, me.id, me.id, WITNESSED)
        clue.fact, clue.as_of = tile_at(atlas, deed.at).teaches, now.tick
        clue.subject = catalog.facts[clue.fact].about


@kernel
def _belief_behind(facts: Rows[FactBelief], deed: Deed) -> int:
    """The row with the value that they claim, or else with the one that they are hiding, or -1."""
    chosen = -1
    for row in range(len(facts)):
        if facts[row].fact == deed.fact and facts[row].about == deed.about:
            chosen = row if chosen < 0 or facts[row].value == deed.value else chosen
    return chosen
