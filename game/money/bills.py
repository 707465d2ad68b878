"""Wages for each shift, and once a day rent, pensions and tax. A thawed person settles all that fell due at once."""

from reachsim.api import (
    MINUTES_PER_DAY,
    Character,
    Me,
    Now,
    Person,
    Phase,
    Script,
    Setting,
    Tier,
    When,
    Write,
    between,
    kernel,
    mix,
    place_of,
    purpose,
    reason,
    rule,
    trait,
)
from reachsim.game.households import Biography, is_adult
from reachsim.game.occurrences import report_own
from reachsim.game.people import Job, part_of_cast

from .accounts import Deal, MoneyTuning, Purse, Wallet, from_outside, pay
from .owners import landlord_of, owner_of

_DEBT = purpose("debt")
_RENT_MINUTE = 8 * 60  # from when, over two hours, each day's bills are paid

RENT_DUE = reason("bills", "the rent was more than they had", stored_as="rent due")
DEEP_IN_DEBT = reason("bills", "their debts had grown beyond paying", stored_as="deep in debt")


@rule(When.BIRTH, order=Phase.PREPARE + 8)
def open_account(
    me: Me, person: Write[Person], purse: Write[Purse], life: Biography, script: Script, tuning: MoneyTuning, now: Now
) -> None:
    who = me.id
    luck = trait(now, who, _DEBT)
    if life.household and is_adult(life) and part_of_cast(script, who) < 0 and luck % 100 < tuning.debtor_percent:
        person.means = tuning.ruin_below * between(mix(luck), 20, 90) // 100
    purse.opening, purse.day = person.means, _day_of(who, now)


@rule(When.MINUTE | When.THAW, order=Phase.LIVE + 15)
def pay_bills(
    wallet: Wallet, own: Character, life: Biography, job: Job, setting: Setting, tuning: MoneyTuning, now: Now
) -> None:
    person, purse, atlas = wallet.person, wallet.purse, setting.atlas
    shifts, days = job.shifts_worked - purse.shifts_paid, _day_of(own.me.id, now) - purse.day
    if shifts == 0 and days == 0:
        return
    is_first = purse.day == 0  # after an upgrade
    purse.shifts_paid, purse.day = job.shifts_worked, purse.day + days
    if is_first:
        purse.opening = person.means
    if is_first or own.control.owned or person.home == 0 or not is_adult(life):
        return
    is_live, role, was = own.presence.tier >= Tier.BACKGROUND, setting.catalog.roles[person.role], person.means
    if shifts:
        employer = (
            owner_of(atlas, place_of(atlas, job.workplace)) if is_live and job.workplace and not role.guards else 0
        )
        wage = max(tuning.least_wage, role.means * tuning.wage_percent // 100)
        pay(wallet, employer * (employer != own.me.id), -shifts * wage, Deal.WAGE.value)
    if days == 0:
        return
    home = place_of(atlas, person.home)
    if not job.employed:
        from_outside(wallet, days * (tuning.dole if job.workplace else tuning.pension))
    if home.wealth < tuning.owns_from_wealth:
        pay(wallet, landlord_of(atlas, home.id) * is_live, days * tuning.rent * home.wealth // 100, Deal.RENT.value)
    from_outside(wallet, -(max(0, person.means - tuning.tax_above) * min(100, days * tuning.tax_percent) // 100))
    if person.means < tuning.ruin_below:
        from_outside(wallet, -person.means)
        report_own(wallet.outbox, own.me.id, tuning.ruin, 0, DEEP_IN_DEBT, person.home, now)
    elif person.means < 0 <= was:
        report_own(wallet.outbox, own.me.id, tuning.arrears, 0, RENT_DUE, person.home, now)


@kernel
def _day_of(who: int, now: Now) -> int:
    return 2 + (now.minute - _RENT_MINUTE - mix(who) % 120) // MINUTES_PER_DAY
