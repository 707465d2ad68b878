"""People seek out friends and liars, and avoid those whom they fear."""

from reachsim.api import Feature

from .rules import Accusation, Errand, errands

__all__ = ["Accusation", "Errand", "feature"]


feature = Feature("errands", needs=["people", "witnesses"], rules=[errands], letters=[Accusation])
