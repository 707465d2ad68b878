"""Occurrences come up in talk while the teller remembers when they were: by salience, and by whom they concern."""

from reachsim.api import (
    ACCOUNT,
    ACCOUNT_OVERHEARD,
    RETELL,
    Account,
    Body,
    Claim,
    Control,
    Disclosure,
    Mail,
    Manner,
    Part,
    Phase,
    Rows,
    When,
    Write,
    believed,
    dice,
    is_believed,
    kernel,
    listener_bit,
    mix,
    period_ticks,
    purpose,
    rule,
    ticks_in,
)
from reachsim.game.gossip import (
    GossipTuning,
    SaidHere,
    familiarity_with,
    keeps_confidences,
    note_said_here,
    novelty,
    was_said_here,
)
from reachsim.game.people import Plan, arrived, asleep
from reachsim.game.relationships import Hail, Talk, is_talk
from reachsim.game.witnesses import Voice

from .learning import Recall, is_near_to
from .telling import tell_account

_NEWS = purpose("bring up an occurrence")
_JUST_NOW_MINUTES = 60
_EXPOSING = -1 << 15  # the one bit of `told_to` that stands for no listener


@rule(When.MINUTE, order=Phase.LIVE + 35)
def pass_on_news(
    voice: Voice,
    recall: Recall,
    body: Body,
    control: Control,
    plan: Plan,
    said: Write[SaidHere],
    inbox: Rows[Mail],
    tuning: GossipTuning,
) -> None:
    where, now, minds_repeats = voice.where, voice.now, tuning.repeat_percent < 100
    for mail in inbox:
        if mail.sender == 0:
            break
        if minds_repeats and mail.kind in (ACCOUNT, ACCOUNT_OVERHEARD):
            note_said_here(said, voice, Account.of(mail).occurrence)
        if mail.kind == RETELL:  # a player has chosen to tell it, and holds nothing back
            tell_account(voice, recall, mail.subject, mail.value, Manner.IN_EARNEST.value, control.owned != 0)
        if not is_talk(mail) or control.owned or body.alias or now.tick - mail.sent > now.ticks_per_minute:
            continue
        is_chat = Talk.of(mail).place == where.place and arrived(plan, where)
        if (is_chat or mail.kind == Hail.kind) and not asleep(plan, where, recall.catalog):
            row = _topic(recall, voice, said, mail, tuning)
            if row >= 0:
                recall.claims[row].told_to |= listener_bit(mail.sender)
                if minds_repeats:
                    note_said_here(said, voice, recall.claims[row].occurrence)
                tell_account(voice, recall, recall.claims[row].occurrence, mail.sender, Manner.IN_PASSING.value, False)


@kernel
def make_known(claims: Rows[Claim], occurrence: int) -> None:
    """From now on they tell it to anyone, however secret it is."""
    for claim in claims:
        if claim.occurrence == occurrence and claim.part == Part.WHEN:
            claim.told_to = _EXPOSING


@kernel
def _topic(recall: Recall, voice: Voice, said: SaidHere, talk: Mail, tuning: GossipTuning) -> int:
    """The row of the `Part.WHEN` of what comes up, or -1."""
    me, now = voice.me.id, voice.now
    listener, claims, chosen, total = talk.sender, recall.claims, -1, 0
    luck, half_life = dice(now, me ^ listener << 20, _NEWS), ticks_in(now, tuning.news_minutes)
    familiarity = familiarity_with(recall.bonds, listener, tuning)
    for row in range(len(claims)):
        when = claims[row]
        if when.part != Part.WHEN or not is_believed(when) or when.teller == listener:
            continue
        kind, actor = recall.catalog.facts[when.kind], believed(claims, when.occurrence, Part.ACTOR.value)
        target = believed(claims, when.occurrence, Part.TARGET.value)
        is_own, is_exposing = me in (actor, target), when.told_to < 0
        is_kept = kind.disclosure == Disclosure.SECRET and (
            is_own or (when.teller != 0 and keeps_confidences(me, tuning, now))
        )
        if listener == actor or (listener == target and kind.everyday) or (kind.crime and actor == me):
            continue
        age_ticks = max(0, now.tick - period_ticks(when.value)[1])
        is_here = believed(claims, when.occurrence, Part.WHERE.value) == Talk.of(talk).place
        if kind.everyday and is_here and (not is_own or age_ticks < ticks_in(now, _JUST_NOW_MINUTES)):
            continue  # what has just been done in this very room is no news
        if not is_exposing and (is_kept or min(when.confidence, familiarity) < kind.disclosure):
            continue
        weight = 100 * kind.salience * half_life // (half_life + age_ticks)
        if not is_exposing and talk.kind != Hail.kind:
            weight = weight * novelty(when.told_to, listener, tuning) // 100
        if talk.kind != Hail.kind and was_said_here(said, voice, when.occurrence):
            continue
        if when.teller and not is_own and not is_near_to(recall, actor, target, kind.salience):
            weight = weight * tuning.hearsay_percent // 100
        total += weight
        if weight and mix(luck ^ when.occurrence) % total < weight:
            chosen = row
    return chosen if luck % 10_000 < total else -1
