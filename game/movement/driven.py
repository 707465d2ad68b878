"""A body that a host drives. Its mind still chooses where to go, and the host says how that went."""

import numpy as np

from reachsim.api import (
    WALKING,
    Array,
    Atlas,
    Body,
    Control,
    Id,
    Input,
    RefusedError,
    World,
    place_at,
    walkable,
    within,
)

from .steps import STANDING, Gait, Intent
from .target_spots import TargetSpot
from .walking import NO_WAY

_NEAR_TILES = 4


class Arrive(Input):
    """The host has brought `character` to within 2 m of their goal. They take the last step, and settle there."""

    character: Id

    def apply(self, world: World) -> None:
        _check_driven(world, self.character)
        goal, atlas = world.read(TargetSpot, self.character).at, world.lookup(Atlas)
        with world.edit(Body, self.character) as body:
            if not (goal and within(body.at, goal, _NEAR_TILES) and walkable(atlas, goal)):
                raise RefusedError("out_of_reach", f"{self.character} is not within 2 m of their goal")
            if body.at != goal and body.activity == WALKING:
                body.at, body.place, body.posture = goal, place_at(atlas, goal), STANDING


class GiveUp(Input):
    """The host finds no way to the goal of `character`. They choose another seat, or else wait, and later ask again."""

    character: Id

    def apply(self, world: World) -> None:
        _check_driven(world, self.character)
        with world.edit(Gait, self.character) as gait:
            gait.gave_up = world.tick


def goals(world: World) -> Array:
    wanted = world.rows(TargetSpot)
    wanted["at"] = np.where(world.rows(Intent)["reason"] == NO_WAY, 0, wanted["at"])
    found: Array = wanted
    return found


def _check_driven(world: World, who: int) -> None:
    if not world.read(Control, who).driven:
        raise RefusedError("not_driven", f"no host drives {who}")
