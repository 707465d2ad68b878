"""A mechanic of the game's own: wages. A rule is given what its annotations ask for, and nothing else."""

from typing import Annotated

from reachsim.api import Component, Int32, Now, Shown, Tuning, When, Whereabouts, Write, rule
from reachsim.game.people import Job


class Purse(Component):
    """Everyone has one. It is saved, hashed and shown by `reachsim inspect` with no more work."""

    coins: Annotated[Int32, Shown(owner_only=True)]


class Wages(Tuning, section="wages"):
    """Filled from `tuning.wages` in pack.yaml."""

    per_hour: Int32 = 1


@rule(When.MINUTE)
def earn(purse: Write[Purse], job: Job, where: Whereabouts, wages: Wages, now: Now) -> None:
    if now.minute % 60 == 0 and where.place == job.workplace:
        purse.coins += wages.per_hour
