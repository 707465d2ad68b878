"""Whether a part of the pack's story applies to a character: by who they are, and by what they believe."""

from ..content.lookup.script import ANY, ClaimRow, GateRow, Script, rows_in
from ..knowledge.facts import FactBelief
from ..knowledge.terms import BeliefState
from ..state.characters import Control, Me
from ..state.compiling.kernels import kernel
from ..state.tables.records import Rows
from .lives import Person


@kernel
def belongs(script: Script, people: int, me: Me, person: Person, control: Control) -> bool:
    """Whether they are among `people`: members of the cast, or those with a tag, a faction or a role."""
    first, stop = rows_in(people)
    for row in range(first, stop):
        way = script.groups[row]
        if way.who == me.id or way.faction == person.faction or (way.players and control.owned):
            return True
        if way.role >= 0 and way.role == person.role:
            return True
    return first == stop


@kernel
def belief_matching(facts: Rows[FactBelief], claim: ClaimRow) -> int:
    """The row of a belief in the claim that is not stale, or -1."""
    for row in range(len(facts)):
        held = facts[row]
        matches = held.fact == claim.fact and claim.about in (ANY, held.about) and claim.value in (ANY, held.value)
        if matches and held.state != BeliefState.STALE:
            return row
    return -1


@kernel
def is_minded(script: Script, gate: GateRow, facts: Rows[FactBelief]) -> bool:
    """Whether they believe all that the gate asks for, and nothing that it rules out."""
    return _all_are(script, gate.knows, facts, True) and _all_are(script, gate.unaware, facts, False)


@kernel
def _all_are(script: Script, claims: int, facts: Rows[FactBelief], believed: bool) -> bool:
    first, stop = rows_in(claims)
    for row in range(first, stop):
        if (belief_matching(facts, script.claims[row]) >= 0) != believed:
            return False
    return True
