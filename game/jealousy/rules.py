"""Triangles. Two people's fondness shows now and then, and it weighs on a third only once they have learned of it."""

from reachsim.api import (
    THOUGHTS,
    WITNESSED,
    BeliefState,
    Catalog,
    Control,
    FactBelief,
    Mail,
    Now,
    PerMille,
    Phase,
    Rows,
    Signed,
    Thought,
    ThoughtKind,
    Tuning,
    When,
    Write,
    add_thought,
    count_hit,
    happens,
    purpose,
    rule,
    send,
)
from reachsim.game.people import Bond, Mood, Tie, bond_row, bond_with, cheer, clamp_feeling
from reachsim.game.relationships import Answer, Talk
from reachsim.game.witnesses import Voice, make_public

_SHOW = purpose("show fondness")


class JealousyTuning(Tuning, section="motives"):
    fond_affinity: Signed
    show_per_mille: PerMille
    jealous_mood: Signed
    jealous_affinity: Signed


@rule(When.MINUTE, order=Phase.LIVE + 40)
def jealousy(
    voice: Voice,
    control: Control,
    bonds: Write[Rows[Bond]],
    mood: Write[Mood],
    thoughts: Write[Rows[Thought]],
    facts: Rows[FactBelief],
    inbox: Rows[Mail],
    catalog: Catalog,
    tuning: JealousyTuning,
    now: Now,
) -> None:
    me = voice.me
    closeness = catalog.basics[0].closeness
    if closeness == 0:
        return
    for mail in inbox:
        row = (
            bond_row(bonds, mail.sender)
            if mail.kind == Answer.kind and Talk.of(mail).place == voice.where.place
            else -1
        )
        if (
            row >= 0
            and not control.owned
            and bonds[row].affinity >= tuning.fond_affinity
            and bonds[row].tie < Tie.HOUSEMATE  # which would be no news
            and happens(now, me.id, _SHOW, tuning.show_per_mille)
        ):
            scene = send(voice.outbox, me.id, mail.sender, WITNESSED)
            scene.fact, scene.as_of = closeness, now.tick
            scene.subject, scene.value = min(me.id, mail.sender), max(me.id, mail.sender)
            make_public(
                voice,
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
            is_family = row >= 0 and Tie.RELATIVE <= bonds[row].tie < Tie.PARTNER
            if row >= 0 and bonds[row].affinity >= tuning.fond_affinity and not is_family:
                bond = bond_with(bonds, rival, voice.limits)
                bond.affinity = clamp_feeling(bond.affinity + tuning.jealous_affinity)
                cheer(mood, tuning.jealous_mood)
                if belief.learned == now.tick:
                    count_hit(
                        voice.limits,
                        THOUGHTS,
                        add_thought(
                            thoughts, ThoughtKind.JEALOUSY.value, rival, int(closeness), belief.about, now.tick
                        ),
                    )
                break
