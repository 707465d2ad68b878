"""Verbs: what a character can do, besides move.

The engine checks that the target is in sight and in reach, and writes the `Deed`. A rule then carries it out.
"""

from enum import Enum, Flag, auto
from typing import Annotated, Self

import numpy as np

from ..characters import Control, ItemNumber
from ..compiling.kernels import kernel
from ..rng import purpose
from ..tables.components import Component, Writer
from ..tables.records import Id, Int32, Int64, Reason, Spot, Tick


class On(Flag):
    """What a verb can be used on. Combine them with `|`."""

    PERSON = auto()
    FALLEN = auto()  # a person who is down
    THING = auto()  # a tile that is an object or a door, or that has a description
    CONTAINER = auto()
    LOCK = auto()
    SHUT_DOOR = auto()  # these two only where doors open and shut
    OPEN_DOOR = auto()


class Topic(Enum):
    """What a verb needs besides a target."""

    NONE = "it needs no fact"
    QUESTION = "a fact or a person that they know of"
    TRUTH = "a claim that they believe"
    FALSEHOOD = "a claim that they do not believe, on a matter that they know of"
    ITEM = "something that they carry"


class Verb(int):
    """To a kernel it is a number, to compare with `Deed.verb`. `ticks` must pass before the character's next deed.

    With no `reach_tiles` it reaches as far as their ranged weapon, and to the floors above and below.
    `Interact` uses it on the targets in `default_on`. With `describes`, a player who uses it reads a description.
    `stored_as` is the name that it had when it was first saved, for one that has been renamed since.
    """

    name: str
    stored_name: str
    on: On
    reach_tiles: int | None
    ticks: int
    topic: Topic
    default_on: On
    describes: bool

    def __new__(
        cls,
        name: str,
        *,
        on: On,
        reach_tiles: int | None,
        ticks: int = 1,
        topic: Topic = Topic.NONE,
        stored_as: str = "",
        default_on: On | None = None,
        describes: bool = False,
    ) -> Self:
        verb = super().__new__(cls, purpose(stored_as or name))
        verb.stored_name, verb.default_on, verb.describes = stored_as or name, default_on or On(0), describes
        verb.name, verb.on, verb.reach_tiles, verb.ticks, verb.topic = name, on, reach_tiles, max(1, ticks), topic
        return verb


class Deed(Component, writer=Writer.RESOLVE):
    """The last verb that a character used. It is for rules to carry out while `tick` is now."""

    verb: Int32
    tick: Tick
    until: Tick
    fact: Annotated[int, np.int16, "facts"]
    item: ItemNumber
    target: Id  # 0 for a thing
    at: Spot
    about: Id
    value: Int64
    outcome: Int64  # a world rule sets it to a line of the pack's, which tells a player how it went
    refused: Reason  # why it came to nothing, if it did


@kernel
def refuse(deed: Deed, control: Control, why: int) -> None:
    """For world rules: the deed comes to nothing, and takes no time. A player is given the `reason`."""
    deed.verb, deed.until, deed.refused = 0, deed.tick, why
