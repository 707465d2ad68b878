"""Finds where a compiled rule stores a fraction in a column, which would drop it without a word.

The compiler's types say which values are floats. A float that is sure to be whole, such as `1e3` or
`np.floor(x * 1.5)`, loses nothing, and passes.
"""

import operator
from typing import Any, NamedTuple

import numpy as np
from numba import types

from .digests import is_engine
from .numba_internals import Overload, Step, TypedCode

ROUNDING = {operator.floordiv, np.floor_divide, np.floor, np.ceil, np.rint, np.trunc, np.fix, np.sign}
ROUNDING_UNLESS_TO_PLACES = {round, np.round, np.around}
# From whole numbers, these make whole numbers.
EXACT = {
    *(operator.add, operator.sub, operator.mul, operator.mod, operator.pow, abs, min, max, float, divmod),
    *(np.abs, np.minimum, np.maximum, np.clip, np.where, np.float32, np.float64, enumerate, zip),
}


class Store(NamedTuple):
    file: str
    line: int
    column: str | None

    @property
    def message(self) -> str:
        where = f"the column `{self.column}`" if self.column else "a column"
        advice = "divide with //, round with int() or share_of, or count in smaller units"
        return f"stores a fraction in {where}, which holds only whole numbers; {advice}"


def stored_fractions(rule: Overload) -> list[Store]:
    """In the rule and its helpers. A store by one of the engine's helpers is laid to the game's line that calls it."""
    code = rule.typed_code()
    return sorted(dict.fromkeys(_Flow(code, frozenset(), ()).stores), key=lambda store: store[:2]) if code else []


class _Flow:
    """Follows fractions through one function, given the numbers of the arguments that may be fractions."""

    def __init__(self, code: TypedCode, arguments: frozenset[int], callers: tuple[Any, ...]) -> None:
        self._code, self._arguments, self._callers = code, arguments, callers
        self._fractions: set[str] = set()
        self._helpers: dict[tuple[int, frozenset[int]], _Flow | None] = {}
        self._constants = {step.result: step.subject for step in code.steps if step.kind == "constant"}
        self._origins = {step.result: step for step in code.steps if step.result}
        floats = [step for step in code.steps if step.result and _holds_floats(code.types.get(step.result))]
        while found := {step.result for step in floats if self._makes_fraction(step)} - self._fractions:
            self._fractions |= found
        self.returns_fraction = any(step.inputs[0] in self._fractions for step in code.steps if step.kind == "return")
        self.stores = [store for step in code.steps for store in self._stores(step)]

    def _makes_fraction(self, step: Step) -> bool:
        is_given_one = not self._fractions.isdisjoint(step.inputs)
        match step.kind:
            case "argument":
                default = self._code.types.get(f"arg.{step.result}")
                return step.subject in self._arguments or has_fraction(getattr(default, "value", 0))
            case "constant":
                return has_fraction(step.subject)
            case "attribute" if step.inputs[0] in self._constants:
                return has_fraction(getattr(self._constants[step.inputs[0]], step.subject, 0.5))
            case "attribute" if isinstance(self._code.types[step.inputs[0]], types.Module):
                return has_fraction(getattr(self._code.types[step.inputs[0]].pymod, step.subject))
            case "helper":
                return (helper := self._helper(step)) is None or helper.returns_fraction
            case "call" if step.subject in ROUNDING:
                return False
            case "call" if step.subject in ROUNDING_UNLESS_TO_PLACES:
                return is_given_one and len(step.inputs) > 1
            case "call" if step.subject not in EXACT and not isinstance(step.subject, types.NumberClass):
                return True
        return is_given_one

    def _helper(self, step: Step) -> "_Flow | None":
        given = frozenset(number for number, name in enumerate(step.inputs) if name in self._fractions)
        if (key := (id(step), given)) not in self._helpers:
            code = None if step.subject.function in self._callers else step.subject.typed_code()
            self._helpers[key] = _Flow(code, given, (*self._callers, step.subject.function)) if code else None
        return self._helpers[key]

    def _stores(self, step: Step) -> list[Store]:
        if step.kind == "store" and step.inputs[1] in self._fractions:
            container = self._code.types[step.inputs[0]]
            if not _holds_floats(getattr(container, "this", container)):
                origin = self._origins.get(step.inputs[0])
                is_column = origin and origin.kind == "attribute" and isinstance(container, types.Array)
                column = step.subject or (origin.subject if origin and is_column else None)
                return [Store(step.file, step.line, column)]
        if step.kind == "helper":
            is_ours = is_engine(step.subject.function)
            if not (is_ours and self._fractions.isdisjoint(step.inputs)) and (helper := self._helper(step)):
                return [Store(step.file, step.line, store.column) if is_ours else store for store in helper.stores]
        return []


def has_fraction(value: Any) -> bool:
    if isinstance(value, tuple | list):
        return any(map(has_fraction, value))
    value = getattr(value, "value", value)  # of an enum's member
    is_float = isinstance(value, float | np.floating) or (isinstance(value, np.ndarray) and value.dtype.kind == "f")
    return is_float and bool(np.any(value != np.floor(value)))


def _holds_floats(kind: Any) -> bool:
    if isinstance(kind, types.BaseTuple):
        return any(map(_holds_floats, kind))
    if isinstance(kind, types.Record):
        return any(_holds_floats(member) for _, member in kind.members)
    for part in "dtype", "yield_type", "first_type", "type":  # of an array, an iterator, its next item, an optional
        if isinstance(inner := getattr(kind, part, None), types.Type):
            return _holds_floats(inner)
    return isinstance(kind, types.Float) or (isinstance(kind, types.Omitted) and isinstance(kind.value, float))
