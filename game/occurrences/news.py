"""Occurrences come up in talk by their salience, for as long as the teller remembers when they were."""

from reachsim.api import (
    RETELL,
    Body,
    Control,
    Mail,
    Manner,
    Now,
    Part,
    Phase,
    Rows,
    When,
    claim_row,
    dice,
    is_believed,
    kernel,
    mix,
    period_ticks,
    purpose,
    rule,
    ticks_in,
)
from reachsim.game.gossip import GossipTuning
from reachsim.game.people import Plan, arrived, asleep, bond_row
from reachsim.game.relationships import Hail, Talk, is_talk
from reachsim.game.witnesses import Voice

from .learning import Recall
from .telling import tell_account

_NEWS = purpose("bring up an occurrence")


@rule(When.MINUTE, order=Phase.LIVE + 35)
def pass_on_news(
    voice: Voice, recall: Recall, body: Body, control: Control, plan: Plan, inbox: Rows[Mail], tuning: GossipTuning
) -> None:
    where, now = voice.where, voice.now
    for mail in inbox:
        if mail.sender == 0:
            break
        if mail.kind == RETELL:
            tell_account(voice, recall, mail.subject, mail.value, Manner.IN_EARNEST.value, False)
        if not is_talk(mail) or control.owned or body.alias or now.tick - mail.sent > now.ticks_per_minute:
            continue
        is_chat = Talk.of(mail).place == where.place and arrived(plan, where)
        if (is_chat or mail.kind == Hail.kind) and not asleep(plan, where, recall.catalog):
            topic = _topic(recall, mail.sender, dice(now, voice.me.id ^ mail.sender << 20, _NEWS), tuning, now)
            if topic:
                tell_account(voice, recall, topic, mail.sender, Manner.IN_PASSING.value, False)


@kernel
def _topic(recall: Recall, listener: int, luck: int, tuning: GossipTuning, now: Now) -> int:
    chosen, total, half_life, row = 0, 0, ticks_in(now, tuning.news_minutes), bond_row(recall.bonds, listener)
    trust, talks = (recall.bonds[row].trust, recall.bonds[row].talks) if row >= 0 else (0, 0)
    familiarity = (talks >= tuning.known_talks and trust >= tuning.distrusted) * (1 + (trust >= tuning.trusted))
    for when in recall.claims:
        if when.part != Part.WHEN or not is_believed(when) or when.teller == listener:
            continue
        kind = recall.catalog.facts[when.kind]
        is_about_them = claim_row(recall.claims, when.occurrence, Part.ACTOR.value, listener) >= 0
        if min(when.confidence, familiarity) >= kind.disclosure and not is_about_them:
            weight = 100 * kind.salience * half_life // (half_life + max(0, now.tick - period_ticks(when.value)[1]))
            total += weight
            if weight and mix(luck ^ when.occurrence) % total < weight:
                chosen = when.occurrence
    return chosen if luck % 10_000 < total else 0
