"""Leaving an item on the ground, and picking one up. It lies there as the trace of a `dropped` occurrence."""

from typing import Any

from reachsim.api import (
    Atlas,
    Body,
    Gear,
    Item,
    PlayerInput,
    RefusedError,
    Report,
    World,
    count_of,
    makes_out,
    number_in,
    stow,
    within,
)

from .traces import Trace

DROPPED = "dropped"  # the key of its fact
_REACH_TILES = 3


def drop_item(world: World, who: int, item: int) -> None:
    """Of someone in any tier. It is on the ground from their next minute."""
    if not (fact := world.pack.facts.get(DROPPED)) or not fact.occurrence:
        raise RefusedError("unknown_verb", "nothing can be dropped in this game")
    carried: Any
    with world.edit(Item, who) as carried:
        if not count_of(carried, item):
            raise RefusedError("no_item", "you do not carry that")
        stow(carried, item, -1)
    world.send(Report, who, of_kind=number_in(world.pack.facts, DROPPED), actor=who, thing=item, tick=world.tick)


class Drop(PlayerInput):
    """Leave something that they carry where they stand."""

    item: str

    def apply(self, world: World) -> None:
        drop_item(world, self.character, number_in(world.pack.items, self.item))


class PickUp(PlayerInput):
    """Take something that lies in reach and in view."""

    item: str

    def apply(self, world: World) -> None:
        body, atlas, senses = world.read(Body, self.character), world.lookup(Atlas), world.lookup(Gear).senses
        wanted = number_in(world.pack.facts, DROPPED), number_in(world.pack.items, self.item)
        traces: Any
        carried: Any
        with world.edit(Trace) as traces:
            for trace in traces[(traces["occurrence"] != 0) & (traces["until"] > world.tick)]:
                is_near = (trace.kind, trace.thing) == wanted and within(body.at, trace.at, _REACH_TILES)
                if is_near and makes_out(atlas, senses, body, trace.at, 100):
                    with world.edit(Item, self.character) as carried:
                        if not stow(carried, trace.thing, 1):
                            raise RefusedError("no_room", "there is no room for it")
                    traces["until"][traces["occurrence"] == trace.occurrence] = world.tick
                    return
        raise RefusedError("no_item", "you see no such thing in reach")
