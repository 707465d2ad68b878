"""The verbs of talk. Someone who is spoken to answers on their next minute step, as they would answer anyone."""

from reachsim.api import (
    QUESTION,
    WHEREABOUTS,
    WITNESSED,
    Atlas,
    Catalog,
    Deed,
    FactBelief,
    Mind,
    On,
    Person,
    Phase,
    Rows,
    Skill,
    Topic,
    Verb,
    When,
    belief_about,
    kernel,
    level_of,
    rule,
    send,
    tile_at,
)
from reachsim.game.people import Mood
from reachsim.game.relationships import Hail, RelationshipTuning, greet
from reachsim.game.witnesses import Voice, address

from .telling import tell_fact, tell_whereabouts

TALK = Verb("talk", on=On.PERSON, reach_tiles=6, ticks=3, default_on=On.PERSON)
ASK = Verb("ask", on=On.PERSON, reach_tiles=6, ticks=3, topic=Topic.QUESTION)
TELL = Verb("tell", on=On.PERSON, reach_tiles=6, ticks=3, topic=Topic.TRUTH)
LIE = Verb("lie", on=On.PERSON, reach_tiles=6, ticks=3, topic=Topic.FALSEHOOD)
EXAMINE = Verb("examine", on=On.PERSON | On.THING, reach_tiles=4, ticks=2, default_on=On.THING, describes=True)


@rule(When.ACTIVE_MINUTE | When.ACTIVE_TICK, verbs=[TALK, ASK, TELL, LIE, EXAMINE], order=Phase.ACT, stored_as="deeds")
def talk_verbs(
    voice: Voice,
    mind: Mind,
    deed: Deed,
    person: Person,
    mood: Mood,
    skills: Rows[Skill],
    atlas: Atlas,
    catalog: Catalog,
    talking: RelationshipTuning,
) -> None:
    """It comes first in a minute's step too, before anything can make them forget what they were about to say."""
    me, outbox, now = voice.me, voice.outbox, voice.now
    if deed.tick != now.tick or voice.utterance.acted == now.tick:
        return
    voice.utterance.acted = now.tick
    if deed.verb == TALK:
        greet(outbox, me, deed.target, Hail.kind, person, voice.where, mood, level_of(skills, talking.skill))
        address(voice, deed.target)
    elif deed.verb == ASK:
        question = send(outbox, me.id, deed.target, QUESTION)
        question.fact, question.subject = deed.fact, deed.about
        address(voice, deed.target)
    elif deed.verb == TELL or deed.verb == LIE:
        address(voice, deed.target)  # an account of an occurrence follows only on their minute step
        row = belief_about(mind.beliefs, deed.about) if deed.fact == WHEREABOUTS else _belief_behind(mind.facts, deed)
        if row >= 0 and deed.fact == WHEREABOUTS:
            tell_whereabouts(voice, mind.causes, deed.target, mind.beliefs[row], deed.value)
        elif row >= 0:
            tell_fact(voice, mind.causes, deed.target, mind.facts[row], deed.value, catalog)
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
