"""Whoever talks with a player stays Active for a while, wherever they go."""

from reachsim.api import Feature

from .rules import keep_contacts_active

__all__ = ["feature"]


feature = Feature("contacts", needs=["relationships"], rules=[keep_contacts_active])
