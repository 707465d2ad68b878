"""Keys, access lists, and locking, unlocking and picking."""

from reachsim.api import Feature

from .rules import lock_if_picked, locks, update_keyring

__all__ = ["feature", "lock_if_picked"]


feature = Feature("locks", needs=["movement", "witnesses"], rules=[update_keyring, locks])
