"""A sound that tells nothing, from a host's own world."""

from typing import Annotated, Any

from reachsim.api import OPERATOR, Happening, Input, Position, RefusedError, Within, World


class Noise(Input):
    """Players hear it as a sound of the kind `event`, and NPCs who hear it look round. Loudness is in tiles."""

    at: Position
    loudness: Annotated[int, Within(1, 1000)] = 20

    def apply(self, world: World) -> None:
        spot = world.spot(self.at)
        with world.edit(Happening) as edited:
            events: Any = edited
            if not len(free := (events["sender"] == 0).nonzero()[0]):
                raise RefusedError("full", "no more can happen on this tick")
            events[free[0]] = Happening.array(sender=OPERATOR, at=spot, loudness=self.loudness)[0]
