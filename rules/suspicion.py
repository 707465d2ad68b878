"""Whoever said what turns out not to be so, or faltered over it, loses trust and becomes a person of interest."""

from ..content.lookup.catalog import Catalog
from ..knowledge.beliefs import Sighting
from ..knowledge.facts import FactBelief
from ..knowledge.terms import ACCUSATION, FALTERING, WHEREABOUTS, Belied, Confidence
from ..knowledge.thoughts import THOUGHTS, Musing, Thought, muse
from ..state.characters import Whereabouts
from ..state.clock import Now
from ..state.compiling.kernels import kernel
from ..state.limits import Limits, count_hit
from ..state.mail.letters import Mail
from ..state.rules.declaration import When, Write, rule
from ..state.rules.tuning import Amount, Signed, Tuning
from ..state.tables.records import Rows
from .lives import Bond, Mood, Plan, Regard, asleep, bond_with, bounded, cheer


class SuspicionTuning(Tuning, section="suspicion"):
    trust_loss: Amount
    fright: Amount
    confronted_mood: Signed
    confronted_fright: Amount


@rule(When.MINUTE)
def suspicion(
    facts: Write[Rows[FactBelief]],
    history: Write[Rows[Sighting]],
    bonds: Write[Rows[Bond]],
    thoughts: Write[Rows[Thought]],
    mood: Write[Mood],
    plan: Plan,
    where: Whereabouts,
    inbox: Rows[Mail],
    catalog: Catalog,
    tuning: SuspicionTuning,
    now: Now,
    limits: Limits,
) -> None:
    for belief in facts:
        if belief.belied == Belied.JUST_NOW and belief.fact:
            belief.belied = Belied.EARLIER
            _blame(bonds, belief.teller, tuning, limits)
            count_hit(
                limits,
                THOUGHTS,
                muse(thoughts, Musing.CONTRADICTION.value, belief.teller, belief.fact, belief.about, now.tick),
            )
    for told in history:
        if told.belied == Belied.JUST_NOW and told.subject:
            told.belied = Belied.EARLIER
            _blame(bonds, told.teller, tuning, limits)
            count_hit(
                limits,
                THOUGHTS,
                muse(thoughts, Musing.CONTRADICTION.value, told.teller, WHEREABOUTS, told.subject, now.tick),
            )
    for mail in inbox:
        if mail.kind == ACCUSATION:
            accuser = bond_with(bonds, mail.sender, limits)
            accuser.affinity = bounded(accuser.affinity + tuning.confronted_mood)
            accuser.fear = bounded(accuser.fear + tuning.confronted_fright)
            cheer(mood, tuning.confronted_mood)
        elif mail.kind == FALTERING and not asleep(plan, where, catalog):
            _blame(bonds, mail.sender, tuning, limits)
            count_hit(limits, THOUGHTS, muse(thoughts, Musing.DOUBT.value, mail.sender, 0, 0, now.tick))
            for belief in facts:
                if belief.teller == mail.sender and belief.teller_learned == mail.sent:
                    belief.confidence = Confidence.SUSPECTS


@kernel
def _blame(bonds: Rows[Bond], teller: int, tuning: SuspicionTuning, limits: Limits) -> None:
    bond = bond_with(bonds, teller, limits)
    bond.trust, bond.regard = bounded(min(bond.trust, 0) - tuning.trust_loss), Regard.PERSON_OF_INTEREST
