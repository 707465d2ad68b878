"""A poor liar gives themselves away to the one that they lie to."""

from ..knowledge.terms import FALTERING
from ..state.characters import Me
from ..state.clock import Now, happens
from ..state.mail.letters import Outbox, send
from ..state.rng import purpose
from ..state.rules.declaration import When, rule
from ..state.rules.tuning import Percent, SkillKey, Tuning
from ..state.tables.records import Rows
from .talents import Skill, level_of
from .voice import Utterance

_NERVE = purpose("nerve")


class LyingTuning(Tuning, section="lying"):
    skill: SkillKey
    falter_percent: Percent


@rule(When.ACTIVE_TICK | When.BACKGROUND_MINUTE)
def faltering(me: Me, said: Utterance, skills: Rows[Skill], outbox: Outbox, tuning: LyingTuning, now: Now) -> None:
    if said.duped and said.lied == now.tick:
        clumsiness = 100 - level_of(skills, tuning.skill)
        if happens(now, me.id, _NERVE, tuning.falter_percent * clumsiness * clumsiness // 1000):
            send(outbox, me.id, said.duped, FALTERING)
