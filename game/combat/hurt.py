"""Damage that a host's own game has dealt."""

from typing import Annotated, Any

from reachsim.api import (
    Body,
    Catalog,
    Happening,
    Id,
    Input,
    Now,
    Presence,
    RefusedError,
    Tier,
    Within,
    World,
    expose,
    ticks_in,
)

from .attacks import SAME_FIGHT_MINUTES
from .wounds import Blows, FightTuning


class Hurt(Input):
    """`target` takes `damage`, out of `tuning.fighting.health`. If it is `lethal`, it kills whom it fells.

    With an `attacker`, who must be Active, it is an assault to whoever sees it.
    """

    target: Id
    damage: Annotated[int, Within(0, 1_000_000)]
    attacker: Id | None = None
    lethal: bool = False

    def apply(self, world: World) -> None:
        if self.attacker and world.read(Presence, self.attacker).tier != Tier.ACTIVE:
            raise RefusedError("no_body", f"{self.attacker} is not Active; relocate them first")
        with world.edit(Blows, self.target) as blows:
            blows.taken, blows.struck, blows.striker = blows.taken + self.damage, world.tick, self.attacker or 0
            blows.slain, blows.recognised, blows.lawful = world.tick if self.lethal else blows.slain, 0, 0
            blows.alias = world.read(Body, self.attacker).alias if self.attacker else 0
        if self.attacker and self.attacker != self.target:
            self._announce(world, self.attacker)

    def _announce(self, world: World, attacker: int) -> None:
        now, loudness = world.lookup(Now), world.lookup(FightTuning).fist_tiles
        with world.edit(Blows, attacker) as own:
            if own.foe != self.target or own.announced < now.tick - ticks_in(now, SAME_FIGHT_MINUTES):
                with world.edit(Happening) as edited:
                    events: Any = edited
                    expose(events, world.lookup(Catalog).basics[0].assault, attacker, self.target, loudness, now)
                own.announced = now.tick
            own.foe, own.dealt, own.landed, own.weapon = self.target, now.tick, self.damage > 0, 0
            own.loudness = min(loudness, 1000)
