"""The pack's dialogue. What a line fits is the speaker's own mind, so nobody says what they have no way to know."""

from typing import NamedTuple

from ..content.lookup.catalog import Catalog
from ..content.lookup.script import ANY, DialogueRow, Script, rows_in
from ..knowledge.facts import FactBelief
from ..knowledge.terms import HAIL, LINE, QUESTION
from ..state.causes import CauseLog
from ..state.characters import Control, Me
from ..state.compiling.kernels import kernel
from ..state.mail.letters import Mail, Outbox, send
from ..state.tables.records import Rows
from .gates import belongs, is_minded
from .lives import Person
from .telling import tell_fact
from .voice import Voice


class Speaker(NamedTuple):
    me: Me
    person: Person
    control: Control
    voice: Voice


@kernel
def say(outbox: Outbox, speaker: int, listener: int, line: int) -> None:
    """Say a line of the pack's. A player reads it as speech."""
    send(outbox, speaker, listener, LINE).value = line


@kernel
def answer_by_the_script(
    speaker: Speaker,
    prompt: Mail,
    trust: int,
    facts: Rows[FactBelief],
    causes: CauseLog,
    script: Script,
    catalog: Catalog,
) -> bool:
    """Say the first line that fits, if any does."""
    for line in script.dialogue:
        prompted = (prompt.kind == QUESTION and line.asked == prompt.fact) if line.asked else prompt.kind == HAIL
        if not prompted or trust < line.trust:
            continue
        if not belongs(script, line.people, speaker.me, speaker.person, speaker.control):
            continue
        row, value = _claim_of(line, script, facts)
        if is_minded(script, line, facts) and (row >= 0 or line.claims == 0):
            say(speaker.voice.outbox, speaker.me.id, prompt.sender, line.line)
            if row >= 0:
                tell_fact(speaker.voice, causes, prompt.sender, facts[row], value, catalog)
            return True
    return False


@kernel
def _claim_of(line: DialogueRow, script: Script, facts: Rows[FactBelief]) -> tuple[int, int]:
    """The belief behind what the line claims, or -1, and the value that it gives."""
    chosen, value = -1, 0
    for row in range(len(facts) if line.claims else 0):
        claim, held = script.claims[rows_in(line.claims)[0]], facts[row]
        if held.fact != claim.fact or claim.about not in (ANY, held.about):
            continue
        firmer = chosen < 0 or held.confidence > facts[chosen].confidence
        if held.value == claim.value or (firmer and (chosen < 0 or facts[chosen].value != claim.value)):
            chosen, value = row, held.value if claim.value == ANY else claim.value
    return chosen, value
