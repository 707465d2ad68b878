"""For a brief: what someone would say of each fact, if this listener asked."""

from reachsim.api import (
    QUESTION,
    BeliefState,
    Briefing,
    Catalog,
    Character,
    FactBelief,
    Now,
    Rows,
    Script,
)
from reachsim.game.people import Bond, bond_row

from .dialogue import scripted_answer
from .gossip import GossipTuning, false_value, familiarity_with, story_told, would_say

_LIAR = 50  # the dishonesty from which they would sooner lie than not


def brief(
    own: Character,
    facts: Rows[FactBelief],
    bonds: Rows[Bond],
    catalog: Catalog,
    script: Script,
    tuning: GossipTuning,
    now: Now,
    words: Briefing,
) -> dict[str, list[str]]:
    me, listener, said = own.me.id, words.listener, []
    row, lying = bond_row(bonds, listener), own.person.dishonesty >= _LIAR
    trust, familiarity = bonds[row].trust if row >= 0 else 0, familiarity_with(bonds, listener, tuning)
    for belief in facts:
        if (
            belief.fact == 0
            or belief.occurrence
            or belief.state == BeliefState.STALE
            or listener in (belief.teller, belief.about)
        ):
            continue
        line, behind, value = scripted_answer(own, QUESTION, belief.fact, trust, facts, script)
        if behind >= 0:
            said.append(words.claim(facts[behind].fact, facts[behind].about, value))
        elif not line and would_say(me, belief, bonds, familiarity, lying, catalog, tuning, now):
            story = story_told(facts, belief, values := catalog.facts[belief.fact].values)
            value = story if story >= 0 else false_value(me, belief, values) if lying else belief.value
            said.append(words.claim(belief.fact, belief.about, value))
    return {"would_tell": said}
