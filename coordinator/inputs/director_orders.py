"""The orders of world rules, as inputs. They follow from the state, so they are not journalled."""

import numpy as np

from ...knowledge.naming import FactNames
from ...state.characters import WALKING, Whereabouts, estimated_spot
from ...state.compiling.digests import is_engine
from ...state.errors import BadInputError, RuleError
from ...state.rules.director import Director, Doing, Instruction
from ...state.spots import position_of
from ..authority import Authority
from .types import (
    BackUp,
    Depart,
    Direct,
    Incite,
    Input,
    Overlay,
    PlantFact,
    Restore,
    Spawn,
    StageEvent,
    check_names,
    whole,
)


def as_inputs(authority: Authority, orders: bytes) -> list[Input]:
    try:
        return [item for order in np.frombuffer(orders, Instruction.dtype) if (item := _as_input(authority, order))]
    except BadInputError as error:
        directors = [
            rule.name for rule in authority.book.rules if Director in rule.outlets and not is_engine(rule.function)
        ]
        raise RuleError(
            " or ".join(directors), authority.tick, f"it gave an order that makes no sense: {error}"
        ) from None


def _as_input(authority: Authority, order: Instruction) -> Input | None:
    pack, at = authority.stage.pack, position_of(order.at)
    match order.doing:
        case Doing.OVERLAY:
            kind = list(pack.overlays)[whole("the overlay", order.what, 1, len(pack.overlays)) - 1]
            if not (spot := order.at or _spot_of(authority, order.who)):
                return None
            check_names(pack, item := Overlay(kind, position_of(spot), order.amount or None))
            return item
        case Doing.REMOVE:
            return Depart(order.who)
        case Doing.INCITE:
            return Incite(order.who, order.about) if order.who != order.about else None
        case Doing.BACK_UP:
            return BackUp(order.who)
        case Doing.RESTORE:
            return Restore(order.who)
        case Doing.SPAWN:
            start = list(pack.starts)[whole("the start", order.what, 1, len(pack.starts)) - 1]
            return Spawn(order.who, at if order.at else None, start)
        case Doing.SEND:
            activity = [*pack.activities, None][whole("the activity", order.what, WALKING, len(pack.activities) - 1)]
            return Direct(order.who, at, activity, order.amount)
    names, number = FactNames(pack), whole("the fact", order.what, 1, len(pack.facts))
    fact, value = f"{names.key(number)}:{order.about}", names.value(number, whole("the value", order.value, 0, 1 << 53))
    names.claim(fact, value)
    return (
        PlantFact(order.who, fact, value) if order.doing == Doing.PLANT else StageEvent(fact, at, value, order.amount)
    )


def _spot_of(authority: Authority, who: int) -> int:
    """0 for someone who has not been generated."""
    found = authority.find(who)
    return 0 if found is None else estimated_spot(found[Whereabouts][0], authority.tick)
