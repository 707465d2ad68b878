"""Picking a pocket. On tiles it is the verb `steal`, for players too; without, a letter with the same odds."""

from typing import NamedTuple

import numpy as np

from reachsim.api import (
    WALKING,
    Belief,
    Body,
    Catalog,
    Component,
    Deed,
    Everyone,
    Id,
    Ints,
    LetterKind,
    Mail,
    Me,
    Now,
    OccurrenceId,
    Outbox,
    Pack,
    Phase,
    Rows,
    Skill,
    Tick,
    Tier,
    When,
    Write,
    between,
    dice,
    group,
    in_sight,
    kernel,
    level_of,
    number_in,
    purpose,
    reason,
    report,
    rule,
    ticks_in,
    within,
)
from reachsim.game.inventory import FUMBLED, STEAL, BelongingsTuning
from reachsim.game.money import Deal, Wallet, pay
from reachsim.game.npc_verbs import Attempt, attempt
from reachsim.game.people import Motives, Urgency, propose, withdraw
from reachsim.game.witnesses import Provocation, Voice, give_cause

from .schemes import Misdeed, Scheme, TroubleTuning

_SLEIGHT, _HAUL, _CLOSE_IN = purpose("sleight of hand"), purpose("haul"), purpose("close in")
_REACH_TILES, _STALK_MINUTES = 2, 6

CLOSING_IN = reason("close_in", "they have picked their mark", stored_as="closing in")


class Lift(LetterKind, stored_as="trouble_lift"):
    """The sender has had a hand in the recipient's pocket. It tells the recipient nothing."""


class Loot(NamedTuple):
    item: Ints  # the number of the item `money`, or 0

    @classmethod
    def from_pack(cls, pack: Pack) -> "Loot":
        return cls(np.array([number_in(pack.items, "money")], np.int64))


class Stalking(Component, stored_as="trouble_stalking"):
    mark: Id
    cause: OccurrenceId
    until: Tick


@group
class Thief(NamedTuple):
    scheme: Write[Scheme]
    stalking: Write[Stalking]
    skills: Rows[Skill]
    belongings: BelongingsTuning
    loot: Loot


@kernel
def steal_from(thief: Thief, voice: Voice, mark: int, catalog: Catalog) -> None:
    me, now, scheme = voice.me.id, voice.now, thief.scheme
    scheme.misdeed = Misdeed.NONE
    if voice.presence.tier == Tier.ACTIVE:
        thief.stalking.mark, thief.stalking.cause = mark, scheme.cause
        thief.stalking.until = now.tick + ticks_in(now, _STALK_MINUTES)
        return
    succeeds = dice(now, me, _SLEIGHT) % 100 < level_of(thief.skills, thief.belongings.skill)
    if succeeds:
        Lift.send(voice.outbox, me, mark)
    if catalog.facts[catalog.basics[0].theft].occurs:
        theft = report(voice.outbox, me, catalog.basics[0].theft, me, mark, now)
        theft.cause, theft.thing = scheme.cause, thief.loot.item[0] * succeeds


@rule(When.ACTIVE_TICK, order=Phase.PLAN + 80)
def close_in(
    body: Body, stalking: Write[Stalking], tried: Write[Attempt], beliefs: Rows[Belief], motives: Motives
) -> None:
    now = motives.now
    if now.tick >= stalking.until:
        return
    row = in_sight(beliefs, stalking.mark)
    if row >= 0 and within(body.at, beliefs[row].at, _REACH_TILES):
        attempt(tried, STEAL, stalking.mark, 0, 0, now)
        stalking.until = now.tick
        withdraw(motives, _CLOSE_IN)
    elif row >= 0:
        motive = propose(
            motives, _CLOSE_IN, beliefs[row].place, WALKING, Urgency.PRESSING + 8, stalking.until, CLOSING_IN
        )
        motive.at, motive.other = beliefs[row].at, stalking.mark


@rule(When.WORLD, order=Phase.ACT - 10)
def give_thefts_a_cause(
    deeds: Everyone[Deed], stalkings: Everyone[Stalking], provocations: Write[Everyone[Provocation]], now: Now
) -> None:
    for row in range(len(deeds)):
        if deeds[row].tick == now.tick and deeds[row].verb == STEAL and stalkings[row].until == now.tick - 1:
            give_cause(provocations[row], stalkings[row].cause, deeds[row].target, now)


@rule(When.ACTIVE_TICK, order=Phase.ACT + 10)
def lift_coins(me: Me, deed: Deed, outbox: Outbox, now: Now) -> None:
    if deed.tick == now.tick and deed.verb == STEAL and deed.outcome != FUMBLED:
        Lift.send(outbox, me.id, deed.target)


@rule(When.MINUTE, order=Phase.NOTICE + 27)
def lose_coins(wallet: Wallet, inbox: Rows[Mail], tuning: TroubleTuning, now: Now) -> None:
    for mail in inbox:
        if mail.sender == 0:
            break
        if mail.kind == Lift.kind:
            haul = between(dice(now, wallet.me.id, _HAUL), tuning.haul // 4, tuning.haul)
            pay(wallet, mail.sender, min(haul, max(0, wallet.person.means)), Deal.OTHER.value)
