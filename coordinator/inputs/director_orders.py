"""The orders of world rules, as inputs. They follow from the state, so they are not journalled."""

from contextlib import suppress
from dataclasses import fields

import numpy as np

from ...knowledge.naming import FactNames
from ...state.characters import WALKING, Whereabouts, estimated_spot
from ...state.compiling.digests import is_engine
from ...state.errors import BadInputError, RuleError
from ...state.features.inputs import Input, UnknownInput, whole
from ...state.rng import purpose
from ...state.rules.director import Director, Instruction, OrderKind
from ...state.spots import position_of
from ...workers.context import Context
from ..characters import Characters
from .types import BackUp, Depart, Direct, Overlay, PlantFact, Restore, Spawn, StageEvent


def as_inputs(characters: Characters, orders: bytes) -> list[Input]:
    try:
        return [item for order in np.frombuffer(orders, Instruction.dtype) if (item := _as_input(characters, order))]
    except BadInputError as error:
        directors = [
            rule.name for rule in characters.book.rules if Director in rule.outlets and not is_engine(rule.function)
        ]
        raise RuleError(
            " or ".join(directors), characters.tick, f"it gave an order that makes no sense: {error}"
        ) from None


def _as_input(characters: Characters, order: Instruction) -> Input | None:
    pack, at = characters.context.pack, position_of(order.at)
    match order.doing:
        case OrderKind.OVERLAY:
            kind = list(pack.overlays)[whole("the overlay", order.what, 1, len(pack.overlays)) - 1]
            if not (spot := order.at or _spot_of(characters, order.who)):
                return None
            (item := Overlay(kind, position_of(spot), order.amount or None)).check(pack)
            return item
        case OrderKind.REMOVE:
            return Depart(order.who)
        case OrderKind.INPUT:
            return _feature_input(characters.context, order)
        case OrderKind.BACK_UP:
            return BackUp(order.who)
        case OrderKind.RESTORE:
            return Restore(order.who)
        case OrderKind.SPAWN:
            start = list(pack.starts)[whole("the start", order.what, 1, len(pack.starts)) - 1]
            return Spawn(order.who, at if order.at else None, start)
        case OrderKind.SEND:
            activity = [*pack.activities, None][whole("the activity", order.what, WALKING, len(pack.activities) - 1)]
            return Direct(order.who, at, activity, order.amount)
    names, number = FactNames(pack), whole("the fact", order.what, 1, len(pack.facts))
    fact, value = f"{names.key(number)}:{order.about}", names.value(number, whole("the value", order.value, 0, 1 << 53))
    names.claim(fact, value)
    return (
        PlantFact(order.who, fact, value)
        if order.doing == OrderKind.PLANT
        else StageEvent(fact, at, value, order.amount)
    )


def _feature_input(context: Context, order: Instruction) -> Input:
    """One whose feature is off, or that fails its checks, is refused like any order that cannot be done."""
    for kind in context.book.inputs.values():
        if purpose(kind.action) == order.what:
            with suppress(BadInputError):
                (item := kind(*(order.who, order.about)[: len(fields(kind))])).check(context.pack)
                return item
    return UnknownInput([order.what, order.who, order.about])


def _spot_of(characters: Characters, who: int) -> int:
    """0 for someone who has not been generated."""
    found = characters.find(who)
    return 0 if found is None else estimated_spot(found[Whereabouts][0], characters.tick)
