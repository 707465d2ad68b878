"""A poor liar gives themselves away to the one that they lie to."""

from reachsim.api import (
    LetterKind,
    Me,
    Now,
    Outbox,
    Percent,
    Phase,
    Rows,
    Skill,
    SkillKey,
    Tuning,
    When,
    happens,
    level_of,
    purpose,
    rule,
)
from reachsim.game.witnesses import Utterance

_STUMBLE = purpose("nerve")


class SignOfLying(LetterKind, stored_as="faltering", lost_on_restore=True):
    """The sender has stumbled over what they have just said."""


class LyingTuning(Tuning, section="lying"):
    skill: SkillKey
    falter_percent: Percent


@rule(When.ACTIVE_TICK | When.BACKGROUND_MINUTE, order=Phase.REPORT, stored_as="faltering")
def give_away_lie(me: Me, said: Utterance, skills: Rows[Skill], outbox: Outbox, tuning: LyingTuning, now: Now) -> None:
    if said.duped and said.lied == now.tick:
        clumsiness = 100 - level_of(skills, tuning.skill)
        if happens(now, me.id, _STUMBLE, tuning.falter_percent * clumsiness * clumsiness // 1000):
            SignOfLying.send(outbox, me.id, said.duped)
