"""Trouble among the frozen. One who is thawed draws what they did, and it stands if the other was frozen then too.

The other reports it, so it is in the history once, and both have it from there. Only the last days are drawn.
"""

from reachsim.api import (
    MINUTES_PER_DAY,
    WORLD,
    Catalog,
    Character,
    Component,
    Description,
    Int8,
    Int64,
    LetterKind,
    Mail,
    Now,
    Outbox,
    Phase,
    Rows,
    Tick,
    Traits,
    When,
    Write,
    between,
    describe,
    dice,
    is_between,
    kernel,
    minutes_away,
    mix,
    purpose,
    report,
    rule,
    ticks_in,
)
from reachsim.game.households import Biography
from reachsim.game.money import Deal, Wallet, pay
from reachsim.game.people import Bond, Tie

from .schemes import GRUDGE, IN_DEBT, Misdeed, TroubleTuning, is_tempted, may_offend
from .theft import Loot

_RECALL = purpose("recall trouble")
_MOST_MINUTES, _WAKING_HOURS = 3 * MINUTES_PER_DAY, 16
_FIRST_MINUTE, _LAST_MINUTE = 9 * 60, 21 * 60


class Absence(Component, stored_as="trouble_absence"):
    """When they were last frozen."""

    since: Tick
    until: Tick


class Recollection(LetterKind, returns=True, lost_on_restore=True, stored_as="trouble_recollection"):
    """The sender did this to the recipient, at the recipient's home."""

    cause: Int64
    looks: Description
    tick: Tick
    misdeed: Int8 = Misdeed.NONE


@rule(When.THAW, order=Phase.PREPARE + 65)
def trouble_after_absence(
    own: Character,
    life: Biography,
    absence: Write[Absence],
    bonds: Rows[Bond],
    outbox: Outbox,
    catalog: Catalog,
    traits: Traits,
    tuning: TroubleTuning,
    now: Now,
) -> None:
    absence.since, absence.until = own.presence.since, now.tick
    minutes, luck = min(minutes_away(own.presence, now), _MOST_MINUTES), dice(now, own.me.id, _RECALL)
    if minutes == 0 or not may_offend(own, life, catalog):
        return
    # So many hours of brooding, in percent.
    hours, needs_a_mark = minutes * _WAKING_HOURS * tuning.absent_percent // MINUTES_PER_DAY, own.person.means < 0
    for bond in bonds:
        draw, misdeed, cause = mix(luck ^ bond.other), Misdeed.NONE.value, GRUDGE
        if bond.affinity <= tuning.hatred_below and is_tempted(draw, tuning.assault_per_million * hours // 100, tuning):
            misdeed = Misdeed.ASSAULT.value
        elif bond.affinity <= tuning.grudge_below and is_tempted(
            mix(draw), tuning.quarrel_per_million * hours // 100, tuning
        ):
            misdeed = Misdeed.QUARREL.value
        elif needs_a_mark and Tie.NONE < bond.tie < Tie.FRIEND:
            needs_a_mark, cause = False, IN_DEBT
            misdeed = Misdeed.THEFT.value * is_tempted(luck, tuning.theft_per_million * hours // 100, tuning)
        ago = _minutes_ago(minutes, mix(draw + 1), now) if misdeed else 0
        if ago:
            letter = Recollection.send(outbox, own.me.id, bond.other)
            letter.misdeed, letter.cause, letter.tick = misdeed, cause, now.tick - ticks_in(now, ago)
            letter.looks = describe(own.person.looks, traits)


@rule(When.MINUTE, order=Phase.NOTICE + 29)
def recall_trouble(
    wallet: Wallet, absence: Absence, inbox: Rows[Mail], loot: Loot, catalog: Catalog, tuning: TroubleTuning, now: Now
) -> None:
    basics = catalog.basics[0]
    for mail in inbox:
        if mail.sender == 0:
            break
        told = Recollection.of(mail)
        if mail.kind != Recollection.kind or mail.sender == WORLD or not absence.since <= told.tick < absence.until:
            continue
        is_theft = told.misdeed == Misdeed.THEFT
        kind = basics.theft if is_theft else basics.assault if told.misdeed == Misdeed.ASSAULT else basics.confrontation
        if catalog.facts[kind].occurs:
            news = report(wallet.outbox, wallet.me.id, kind, mail.sender, wallet.me.id, now)
            news.tick, news.place, news.cause, news.looks = told.tick, wallet.person.home, told.cause, told.looks
            news.thing = loot.item[0] * is_theft
        if is_theft:
            pay(wallet, mail.sender, min(tuning.haul // 2, max(0, wallet.person.means)), Deal.OTHER.value)


@kernel
def _minutes_ago(minutes: int, luck: int, now: Now) -> int:
    """A time by day within the last so many minutes, or 0 if they find none."""
    for attempt in range(8):
        ago = between(mix(luck + attempt), 1, minutes)
        if is_between(now.minute - ago, _FIRST_MINUTE, _LAST_MINUTE):
            return ago
    return 0
