"""What someone has made up their mind to do, and why. It is hidden until they do it."""

from enum import IntEnum
from typing import Any

from reachsim.api import (
    ActivityKey,
    Amount,
    Catalog,
    Character,
    Component,
    Id,
    Int8,
    KindKey,
    Now,
    OccurrenceId,
    Percent,
    PerMille,
    Positive,
    Signed,
    Tick,
    Tuning,
    kernel,
    reason,
    ticks_in,
)
from reachsim.game.households import Biography, is_adult
from reachsim.game.people import is_guard

IN_DEBT = reason("trouble", "they were in debt", stored_as="debt")
GRUDGE = reason("trouble", "they bore a grudge", stored_as="grudge")
BAD_DAY = reason("trouble", "tempers were short at home", stored_as="short temper")
AFRAID = reason("trouble", "they were afraid of their victim", stored_as="fear")


class Misdeed(IntEnum):
    NONE = 0
    QUARREL = 1
    THEFT = 2
    BLACKMAIL = 3
    ASSAULT = 4


class Scheme(Component, stored_as="trouble_scheme"):
    target: Id  # or 0, for whoever offers
    cause: OccurrenceId  # or a `reason`; for blackmail, what they know
    since: Tick
    until: Tick
    misdeed: Int8 = Misdeed.NONE


class TroubleTuning(Tuning, section="trouble"):
    rate_percent: Amount
    theft_per_million: Amount
    quarrel_per_million: Amount
    assault_per_million: Amount
    domestic_per_million: Amount
    blackmail_per_million: Amount
    grudge_below: Signed
    hatred_below: Signed
    murder_below: Signed
    terror_above: Amount
    revenge_percent: Percent
    slip_per_mille: PerMille
    armed_per_mille: PerMille
    scheme_minutes: Positive
    onlookers: Amount
    haul: Positive
    hush_money: Positive
    quarrel_affinity: Signed
    wronged_affinity: Signed
    betrayed_affinity: Signed
    absent_percent: Amount
    brooding_minutes: Amount
    activity: ActivityKey
    affair: KindKey
    blackmail: KindKey


@kernel
def resolve_on(scheme: Scheme, misdeed: int, target: int, cause: int, tuning: TroubleTuning, now: Now) -> None:
    """It gives way to nothing less grave."""
    if misdeed > scheme.misdeed or now.tick >= scheme.until:
        scheme.misdeed, scheme.target, scheme.cause = misdeed, target, cause
        scheme.since, scheme.until = now.tick, now.tick + ticks_in(now, tuning.scheme_minutes)


@kernel
def is_tempted(luck: int, per_million: int, tuning: TroubleTuning) -> bool:
    return luck % 100_000_000 < per_million * tuning.rate_percent


@kernel
def may_offend(own: Character, life: Biography, catalog: Catalog) -> bool:
    """Children, guards, players' characters and those who live outside any household are left out of it."""
    return life.household != 0 and is_adult(life) and not own.control.owned and not is_guard(own.person, catalog)


def scheme_panel(scheme: Scheme, now: Now) -> list[dict[str, Any]]:
    if not scheme.misdeed or now.tick >= scheme.until:
        return []
    return [
        {"means to": Misdeed(scheme.misdeed).name.lower(), "target": scheme.target or None, "until tick": scheme.until}
    ]
