"""Setting one character on another: as an operator's input, or as a world rule's order."""

from typing import Annotated

from reachsim.api import (
    BadInputError,
    Control,
    Controller,
    Director,
    Id,
    Input,
    LetterKind,
    Pack,
    RefusedError,
    StoredAs,
    World,
    kernel,
    order_input,
    purpose,
    reason,
)
from reachsim.game.witnesses import provoke

INCITED = reason("combat", "they were set on their victim", stored_as="incited")

_INCITE, _INCITED_MINUTES = purpose("incite"), 180


class Incited(LetterKind, lost_on_restore=True):
    target: Annotated[Id, StoredAs("subject")]


class Incite(Input):
    """Have `npc` attack `target`, from their next minute on, wherever they believe them to be."""

    npc: Id
    target: Id

    def check(self, pack: Pack) -> None:
        if self.npc == self.target:
            raise BadInputError("nobody can be set on themselves")

    def apply(self, world: World) -> None:
        if not world.exists(self.target):
            raise RefusedError("nobody", f"{self.target} has departed, or is nobody")
        if world.read(Control, self.npc).controller == Controller.INPUTS:
            raise RefusedError("taken", f"{self.npc} is a player's, and takes no orders")
        provoke(world, self.npc, self.target, INCITED, _INCITED_MINUTES)
        world.send(Incited, self.npc, target=self.target)


@kernel
def incite(director: Director, who: int, target: int) -> None:
    """For world rules: have someone attack another, wherever they believe them to be."""
    order_input(director, _INCITE, who, target)
