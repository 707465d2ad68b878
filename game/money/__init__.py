"""Wages, rent and prices move money between people. Only the stated sources and sinks change the total."""

from reachsim.api import Feature

from .accounts import Deal, MoneyTuning, Payment, Purse, Wallet, account_panel, from_outside, pay, settle_payments
from .bills import open_account, pay_bills
from .owners import OWNER_SPAN, owner_of

__all__ = [
    "OWNER_SPAN",
    "Deal",
    "MoneyTuning",
    "Payment",
    "Purse",
    "Wallet",
    "feature",
    "from_outside",
    "owner_of",
    "pay",
]

feature = Feature(
    "money",
    needs=["people", "households", "occurrences"],
    rules=[open_account, settle_payments, pay_bills],
    letters=[Payment],
    character_panels={"Money": account_panel},
)
