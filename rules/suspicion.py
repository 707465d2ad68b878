"""Whoever said what turns out not to be so loses trust and becomes a person of interest. Being accused stings."""

from ..knowledge.beliefs import Sighting
from ..knowledge.facts import FactBelief
from ..knowledge.terms import ACCUSATION, WHEREABOUTS, Belied
from ..knowledge.thoughts import Musing, Thought, muse
from ..state.clock import Now
from ..state.kernels import kernel
from ..state.mail import Mail
from ..state.records import Rows
from ..state.rules import When, Write, rule
from ..state.tuning import Amount, Signed, Tuning
from .lives import Bond, Mood, Regard, bond_with, bounded, cheer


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
    inbox: Rows[Mail],
    tuning: SuspicionTuning,
    now: Now,
) -> None:
    for belief in facts:
        if belief.belied == Belied.JUST_NOW and belief.fact:
            belief.belied = Belied.EARLIER
            _blame(bonds, thoughts, belief.teller, int(belief.fact), belief.about, tuning, now)
    for told in history:
        if told.belied == Belied.JUST_NOW and told.subject:
            told.belied = Belied.EARLIER
            _blame(bonds, thoughts, told.teller, WHEREABOUTS, told.subject, tuning, now)
    for mail in inbox:
        if mail.kind == ACCUSATION:
            accuser = bond_with(bonds, mail.sender)
            accuser.affinity = bounded(accuser.affinity + tuning.confronted_mood)
            accuser.fear = bounded(accuser.fear + tuning.confronted_fright)
            cheer(mood, tuning.confronted_mood)


@kernel
def _blame(
    bonds: Rows[Bond], thoughts: Rows[Thought], teller: int, fact: int, about: int, tuning: SuspicionTuning, now: Now
) -> None:
    bond = bond_with(bonds, teller)
    bond.trust, bond.regard = bounded(min(bond.trust, 0) - tuning.trust_loss), Regard.PERSON_OF_INTEREST
    muse(thoughts, Musing.CONTRADICTION.value, teller, fact, about, now.tick)
