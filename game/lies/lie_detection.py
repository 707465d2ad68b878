"""Whoever said what turns out not to be so, or faltered over it, loses trust and becomes a person of interest."""

from reachsim.api import (
    THOUGHTS,
    WHEREABOUTS,
    Amount,
    Belied,
    Catalog,
    Confidence,
    FactBelief,
    Limits,
    Mail,
    Now,
    Phase,
    Rows,
    Sighting,
    Signed,
    Thought,
    ThoughtKind,
    Tuning,
    When,
    Whereabouts,
    Write,
    add_thought,
    count_hit,
    rule,
)
from reachsim.game.errands import Accusation
from reachsim.game.people import Life, asleep, bond_with, cheer, clamp_feeling, distrust

from .poor_liars import SignOfLying


class SuspicionTuning(Tuning, section="suspicion"):
    trust_loss: Amount
    confronted_mood: Signed
    confronted_fright: Amount


@rule(When.MINUTE, order=Phase.NOTICE + 10, stored_as="suspicion")
def lie_detection(
    life: Life,
    facts: Write[Rows[FactBelief]],
    history: Write[Rows[Sighting]],
    thoughts: Write[Rows[Thought]],
    where: Whereabouts,
    inbox: Rows[Mail],
    catalog: Catalog,
    tuning: SuspicionTuning,
    now: Now,
    limits: Limits,
) -> None:
    bonds = life.bonds
    for belief in facts:
        if belief.belied == Belied.JUST_NOW and belief.fact:
            belief.belied = Belied.EARLIER
            distrust(bond_with(bonds, belief.teller, limits), tuning.trust_loss)
            count_hit(
                limits,
                THOUGHTS,
                add_thought(
                    thoughts, ThoughtKind.CONTRADICTION.value, belief.teller, belief.fact, belief.about, now.tick
                ),
            )
    for told in history:
        if told.belied == Belied.JUST_NOW and told.subject:
            told.belied = Belied.EARLIER
            distrust(bond_with(bonds, told.teller, limits), tuning.trust_loss)
            count_hit(
                limits,
                THOUGHTS,
                add_thought(
                    thoughts, ThoughtKind.CONTRADICTION.value, told.teller, WHEREABOUTS, told.subject, now.tick
                ),
            )
    for mail in inbox:
        if mail.kind == Accusation.kind:
            accuser = bond_with(bonds, mail.sender, limits)
            accuser.affinity = clamp_feeling(accuser.affinity + tuning.confronted_mood)
            accuser.fear = clamp_feeling(accuser.fear + tuning.confronted_fright)
            cheer(life.mood, tuning.confronted_mood)
        elif mail.kind == SignOfLying.kind and not asleep(life.plan, where, catalog):
            distrust(bond_with(bonds, mail.sender, limits), tuning.trust_loss)
            count_hit(limits, THOUGHTS, add_thought(thoughts, ThoughtKind.DOUBT.value, mail.sender, 0, 0, now.tick))
            for belief in facts:
                if belief.teller == mail.sender and belief.teller_learned == mail.sent:
                    belief.confidence = Confidence.SUSPECTS
