"""A storyteller's hand. World rules give orders, which take effect like inputs once all of those rules have run."""

from enum import IntEnum
from typing import NamedTuple

from ..characters import WORLD
from ..compiling.kernels import kernel
from ..tables.records import Id, Int8, Int64, Ints, Record, Rows, Spot
from .outlets import LAST_SPAWNED, REFUSED, next_record


class OrderKind(IntEnum):
    """Which order an action of one of the pack's events gives."""

    SHOW = 0
    PLANT = 1
    SEND = 2
    SPAWN = 3
    REMOVE = 4
    OVERLAY = 5
    INPUT = 6
    BACK_UP = 7
    RESTORE = 8


class Instruction(Record):
    who: Id
    at: Spot
    about: Id
    value: Int64
    what: Int64  # a fact, an activity, a start or an overlay
    amount: Int64  # of minutes, of loudness or of radius
    doing: Int8 = OrderKind.SHOW


class Director(NamedTuple):
    """A world rule asks for this to give the orders below."""

    orders: Rows[Instruction]
    counts: Ints


@kernel
def spawn(director: Director, start: int, at: int) -> int:
    """Have someone appear, from one of the pack's starts, near `at` or with 0 where that says. Returns their id.

    That is 0 once a game has run out of ids.
    """
    who = int(director.counts[LAST_SPAWNED]) + 1
    if who >= WORLD:
        director.counts[REFUSED] += 1
        return 0
    director.counts[LAST_SPAWNED] = who
    _order(director, OrderKind.SPAWN, who, at, start, 0)
    return who


@kernel
def remove(director: Director, who: int) -> None:
    """Take someone in any tier out of the world for good."""
    _order(director, OrderKind.REMOVE, who, 0, 0, 0)


@kernel
def direct(director: Director, who: int, to: int, activity: int, minutes: int) -> None:
    """Have someone in any tier go to a spot, and take up an activity there, or with -1 stand idle."""
    _order(director, OrderKind.SEND, who, to, activity, minutes)


@kernel
def plant(director: Director, who: int, fact: int, about: int, value: int) -> None:
    """Have someone believe a claim, from their next minute on."""
    order = _order(director, OrderKind.PLANT, who, 0, fact, 0)
    order.about, order.value = about, value


@kernel
def show(director: Director, at: int, fact: int, about: int, value: int, loudness: int) -> None:
    """Make a claim plain to whoever sees `at` on the next tick, and a suspicion to whoever only hears."""
    order = _order(director, OrderKind.SHOW, 0, at, fact, loudness)
    order.about, order.value = about, value


@kernel
def overlay(director: Director, kind: int, at: int, who: int, radius: int) -> None:
    """Bring about damage, a shock or an annex: `at` a spot, or with 0 where `who` is. A radius of 0 is the pack's."""
    _order(director, OrderKind.OVERLAY, who, at, kind, radius)


@kernel
def order_input(director: Director, action: int, first: int, second: int) -> None:
    """Apply a feature's input whose fields are one or two numbers. `action` is `purpose` of its name on the wire."""
    _order(director, OrderKind.INPUT, first, 0, action, 0).about = second


@kernel
def back_up(director: Director, who: int) -> None:
    """Keep a copy of someone's mind and of their side of their relationships."""
    _order(director, OrderKind.BACK_UP, who, 0, 0, 0)


@kernel
def restore(director: Director, who: int) -> None:
    """Have someone wake where they were last backed up, with the mind that they had then."""
    _order(director, OrderKind.RESTORE, who, 0, 0, 0)


@kernel
def _order(director: Director, doing: int, who: int, at: int, what: int, amount: int) -> Instruction:
    order = director.orders[next_record(director.counts)]
    order.doing, order.who, order.at, order.what, order.amount = doing, who, at, what, amount
    order.about = order.value = 0
    return order
