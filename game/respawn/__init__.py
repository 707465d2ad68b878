"""People back their minds up, and the dead wake with what they knew then."""

from reachsim.api import Feature

from .rules import BackingUp, Died, request_backup_or_respawn, respawn

__all__ = ["feature"]


feature = Feature(
    "respawn", needs=["people", "combat"], rules=[request_backup_or_respawn, respawn], letters=[BackingUp, Died]
)
