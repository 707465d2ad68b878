"""Friends and lovers agree to meet, and each keeps the appointment or breaks it."""

from reachsim.api import Feature

from .rules import Acceptance, Invitation, invite, keep_appointment

__all__ = ["feature"]

feature = Feature(
    "appointments",
    needs=["people", "occurrences", "households", "money", "venues"],
    rules=[invite, keep_appointment],
    letters=[Invitation, Acceptance],
)
