"""A player's changes of clothes."""

from typing import Any

from reachsim.api import Item, PlayerInput, RefusedError, World, count_of, number_in

from .clothes import dress, undress
from .pack_section import CLOTHES


class Wear(PlayerInput):
    """Put on something that they carry."""

    item: str

    def apply(self, world: World) -> None:
        carried: Any = world.read(Item, self.character)
        if not count_of(carried, number := _number(world, self.item)):
            raise RefusedError("no_item", "you do not carry that")
        if self.item not in CLOTHES.of(world.pack):
            raise RefusedError("wrong_item", "that cannot be worn")
        if not dress(world, self.character, number):
            raise RefusedError("no_room", "you wear all that you can")


class TakeOff(PlayerInput):
    """Take off something that they wear."""

    item: str

    def apply(self, world: World) -> None:
        if not undress(world, self.character, _number(world, self.item)):
            raise RefusedError("no_item", "you are not wearing that")


def _number(world: World, item: str) -> int:
    """One that does not exist fares like one that they lack."""
    return number_in(world.pack.items, item)
