"""Keys, access lists, and locking, unlocking and picking."""

from reachsim.api import Feature

from .rules import locks, update_keyring

__all__ = ["feature"]


feature = Feature("locks", needs=["movement", "witnesses"], rules=[update_keyring, locks])
