"""Triangles. Two people's fondness shows now and then, and it weighs on a third only once they have learned of it."""

from ..content.lookup.catalog import Catalog
from ..knowledge.facts import FactBelief
from ..knowledge.terms import ANSWER, WITNESSED, BeliefState
from ..knowledge.thoughts import THOUGHTS, Musing, Thought, muse
from ..state.characters import Control, Me, Presence, Whereabouts
from ..state.clock import Now, happens
from ..state.limits import Limits, count_hit
from ..state.mail.letters import Mail, Outbox, send
from ..state.rng import purpose
from ..state.rosters import Rosters
from ..state.rules.declaration import When, Write, rule
from ..state.tables.records import Rows
from ..world.senses.sound import HearingTuning
from .errands import MotiveTuning
from .lives import Bond, Mood, bond_row, bond_with, bounded, cheer
from .voice import Utterance, Voice, make_public

_SHOW = purpose("show fondness")


@rule(When.MINUTE)
def jealousy(
    me: Me,
    control: Control,
    presence: Presence,
    bonds: Write[Rows[Bond]],
    mood: Write[Mood],
    thoughts: Write[Rows[Thought]],
    utterance: Write[Utterance],
    facts: Rows[FactBelief],
    where: Whereabouts,
    inbox: Rows[Mail],
    outbox: Outbox,
    rosters: Rosters,
    catalog: Catalog,
    tuning: MotiveTuning,
    hearing: HearingTuning,
    now: Now,
    limits: Limits,
) -> None:
    closeness = catalog.basics[0].closeness
    if closeness == 0:
        return
    for mail in inbox:
        row = bond_row(bonds, mail.sender) if mail.kind == ANSWER and mail.value == where.place else -1
        if (
            row >= 0
            and not control.owned
            and bonds[row].affinity >= tuning.fond_affinity
            and happens(now, me.id, _SHOW, tuning.show_per_mille)
        ):
            scene = send(outbox, me.id, mail.sender, WITNESSED)
            scene.fact, scene.as_of = closeness, now.tick
            scene.subject, scene.value = min(me.id, mail.sender), max(me.id, mail.sender)
            make_public(
                Voice(me.id, where.place, presence, utterance, outbox, rosters, hearing, now, limits),
                scene,
                WITNESSED,
                0,
                0,
            )
            break

    for belief in facts:
        if belief.fact != closeness or me.id in (belief.about, belief.value) or belief.state == BeliefState.STALE:
            continue
        if (now.tick - belief.learned) // now.ticks_per_minute % 60:
            continue
        for beloved, rival in (belief.about, belief.value), (belief.value, belief.about):
            row = bond_row(bonds, beloved) if beloved and rival else -1
            if row >= 0 and bonds[row].affinity >= tuning.fond_affinity:
                bond = bond_with(bonds, rival, limits)
                bond.affinity = bounded(bond.affinity + tuning.jealous_affinity)
                cheer(mood, tuning.jealous_mood)
                if belief.learned == now.tick:
                    count_hit(
                        limits,
                        THOUGHTS,
                        muse(thoughts, Musing.JEALOUSY.value, rival, int(closeness), belief.about, now.tick),
                    )
                break
