"""The pack's dialogue. What a line fits is the speaker's own mind, so nobody says what they have no way to know."""

from reachsim.api import (
    ANY,
    QUESTION,
    Catalog,
    CauseLog,
    Character,
    DialogueRow,
    FactBelief,
    Mail,
    Rows,
    Script,
    belongs,
    kernel,
    meets_conditions,
    rows_in,
    say,
)
from reachsim.game.relationships import Hail
from reachsim.game.witnesses import Voice

from .telling import tell_fact


@kernel
def answer_by_the_script(
    speaker: Character,
    voice: Voice,
    prompt: Mail,
    trust: int,
    facts: Rows[FactBelief],
    causes: CauseLog,
    script: Script,
    catalog: Catalog,
) -> bool:
    line, row, value = scripted_answer(speaker, prompt.kind, prompt.fact, trust, facts, script)
    if line:
        say(voice.outbox, speaker.me.id, prompt.sender, line)
    if row >= 0:
        tell_fact(voice, causes, prompt.sender, facts[row], value, catalog)
    return line != 0


@kernel
def scripted_answer(
    speaker: Character, kind: int, fact: int, trust: int, facts: Rows[FactBelief], script: Script
) -> tuple[int, int, int]:
    """The code of the first line that fits, or 0; the belief behind what it claims, or -1; and the value it gives."""
    for line in script.dialogue:
        prompted = (kind == QUESTION and line.asked == fact) if line.asked else kind == Hail.kind
        if not prompted or trust < line.trust:
            continue
        if not belongs(script, line.people, speaker.me, speaker.person, speaker.control):
            continue
        row, value = _claim_of(line, script, facts)
        if meets_conditions(script, line, facts) and (row >= 0 or line.claims == 0):
            return line.line, row, value
    return 0, -1, 0


@kernel
def _claim_of(line: DialogueRow, script: Script, facts: Rows[FactBelief]) -> tuple[int, int]:
    """The belief behind what the line claims, or -1, and the value that it gives."""
    chosen, value = -1, 0
    if line.claims:
        for row in range(len(facts)):
            claim, held = script.claims[rows_in(line.claims)[0]], facts[row]
            if held.fact != claim.fact or claim.about not in (ANY, held.about):
                continue
            firmer = chosen < 0 or held.confidence > facts[chosen].confidence
            if held.value == claim.value or (firmer and (chosen < 0 or facts[chosen].value != claim.value)):
                chosen, value = row, held.value if claim.value == ANY else claim.value
    return chosen, value
