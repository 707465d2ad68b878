"""A payment changes one side at once, and the other by a letter. One for somebody who is frozen comes back, and is
booked as a source or a sink: their own catching up stands in for it.
"""

from enum import IntEnum
from typing import Annotated, Any, NamedTuple

from reachsim.api import (
    WORLD,
    Amount,
    Component,
    Int8,
    Int32,
    Int64,
    KindKey,
    LetterKind,
    Mail,
    Me,
    Outbox,
    Percent,
    Person,
    Phase,
    Rows,
    Signed,
    StoredAs,
    Tuning,
    When,
    Write,
    group,
    kernel,
    rule,
)

_MOST_MEANS = 2_000_000_000


class Deal(IntEnum):
    """What a payment is for."""

    OTHER = 0
    WAGE = 1
    RENT = 2
    PURCHASE = 3


class Purse(Component, stored_as="money_books"):
    """Beside `Person.means`. Over everybody, means are `opening + sources - sinks`, but for letters on their way."""

    opening: Int64
    sources: Int64
    sinks: Int64
    spent: Int64  # on meals, goods and outings
    shifts_paid: Int32
    day: Int32  # whose bills they last paid


class Payment(LetterKind, returns=True, stored_as="money_payment"):
    """What the recipient gains, or if it is negative, owes."""

    amount: Annotated[Int64, StoredAs("value")]
    deal: Annotated[Int8, StoredAs("confidence")] = Deal.OTHER


class MoneyTuning(Tuning, section="money"):
    wage_percent: Amount
    least_wage: Amount
    sales_percent: Amount
    stock_percent: Percent
    rent: Amount
    upkeep_percent: Percent
    owns_from_wealth: Amount
    pension: Amount
    dole: Amount
    tax_above: Amount
    tax_percent: Percent
    ruin_below: Signed
    debtor_percent: Percent
    arrears: KindKey
    ruin: KindKey


@group
class Wallet(NamedTuple):
    """What a rule needs in order to `pay`."""

    me: Me
    person: Write[Person]
    purse: Write[Purse]
    outbox: Outbox


@kernel
def pay(wallet: Wallet, other: int, amount: int, deal: int) -> None:
    """With a negative `amount`, collect. An `other` of 0 is outside the town."""
    wallet.purse.spent += amount * (deal == Deal.PURCHASE)
    if other == 0:
        from_outside(wallet, -amount)
    elif amount and other != wallet.me.id:
        _credit(wallet, -amount)
        payment = Payment.send(wallet.outbox, wallet.me.id, other)
        payment.amount, payment.deal = amount, deal


@kernel
def from_outside(wallet: Wallet, amount: int) -> None:
    """Money that enters the town, or with a negative `amount` leaves it."""
    _credit(wallet, amount)
    _book(wallet.purse, amount)


@rule(When.MINUTE, order=Phase.NOTICE + 25)
def settle_payments(wallet: Wallet, inbox: Rows[Mail], tuning: MoneyTuning) -> None:
    for mail in inbox:
        if mail.sender == 0:
            break
        if mail.kind != Payment.kind:
            continue
        payment = Payment.of(mail)
        if mail.sender == WORLD:
            _book(wallet.purse, -payment.amount)
            continue
        _credit(wallet, payment.amount)
        if payment.deal == Deal.WAGE:  # the shift's work is sold
            from_outside(wallet, -payment.amount * tuning.sales_percent // 100)
        elif payment.deal != Deal.OTHER:
            percent = tuning.upkeep_percent if payment.deal == Deal.RENT else tuning.stock_percent
            from_outside(wallet, -(payment.amount * percent // 100))


@kernel
def _credit(wallet: Wallet, amount: int) -> None:
    means = max(-_MOST_MEANS, min(_MOST_MEANS, wallet.person.means + amount))
    _book(wallet.purse, means - wallet.person.means - amount)  # what will not fit
    wallet.person.means = means


@kernel
def _book(purse: Purse, amount: int) -> None:
    purse.sources += max(0, amount)
    purse.sinks += max(0, -amount)


def account_panel(person: Person, purse: Purse) -> list[dict[str, Any]]:
    return [{"means": person.means, "began with": purse.opening, "spent": purse.spent}]
