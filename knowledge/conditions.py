"""Whether a character believes what a line or an event of the pack's asks for."""

from ..content.lookup.script import ANY, ClaimRow, GateRow, Script, rows_in
from ..state.compiling.kernels import kernel
from ..state.tables.records import Rows
from .facts import FactBelief
from .terms import BeliefState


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
def meets_conditions(script: Script, gate: GateRow, facts: Rows[FactBelief]) -> bool:
    """Whether they believe all that the gate asks for, and nothing that it rules out."""
    return _all_are(script, gate.knows, facts, True) and _all_are(script, gate.unaware, facts, False)


@kernel
def _all_are(script: Script, claims: int, facts: Rows[FactBelief], believed: bool) -> bool:
    first, stop = rows_in(claims)
    for row in range(first, stop):
        if (belief_matching(facts, script.claims[row]) >= 0) != believed:
            return False
    return True
