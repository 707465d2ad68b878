"""What an expression in a rule may be, as far as its source tells. A value is the set of all that it may be."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import islice
from typing import Any

import numpy as np
from numba import types

from ...state.compiling.fractions import has_fraction

Value = frozenset[Any]

_MOST_ITEMS = 32  # that are looked at, of a constant list


class Plain(Enum):
    UNKNOWN = auto()
    INDEX = auto()  # one whole number, and not an array of them
    SLICE = auto()
    FRACTION = auto()
    TEXT = auto()


UNKNOWN, INDEX, SLICE, FRACTION, TEXT = (frozenset([plain]) for plain in Plain)


@dataclass(frozen=True)
class View:
    """Part of what the rule is given, and not a copy. `kind` is its type, in the compiler's terms."""

    parameter: int
    kind: Any
    column: str | None = None


@dataclass(frozen=True)
class Constant:
    """An object that exists before the rule runs."""

    identity: object
    thing: Any = field(compare=False)


@dataclass(frozen=True)
class Group:
    """A tuple or a list."""

    items: tuple[Value, ...]
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Stream:
    """Any number of items."""

    item: Value


@dataclass(frozen=True)
class Method:
    owner: Value
    name: str


@dataclass(frozen=True)
class Nested:
    """A function that is defined inside another."""

    node: ast.FunctionDef | ast.Lambda


def one(possibility: object) -> Value:
    return frozenset([possibility])


def union(values: Iterable[Value]) -> Value:
    return frozenset[Any]().union(*values) or UNKNOWN


def constant(thing: Any) -> Value:
    return one(Constant(repr(thing) if isinstance(thing, int | float | str) else id(thing), thing))


def constants(value: Value) -> list[Any]:
    return [each.thing for each in value if isinstance(each, Constant)]


def views(value: Value) -> list[View]:
    return [each for each in value if isinstance(each, View)]


def may_be(value: Value, plain: Plain) -> bool:
    """Or may hold one."""
    for each in value:
        match each:
            case Constant(thing=thing) if plain is Plain.FRACTION and has_fraction(thing):
                return True
            case Constant(thing=thing) if plain is Plain.TEXT and _has_text(thing):
                return True
            case Group(items) if may_be(union(items), plain):
                return True
            case Stream(item) if may_be(item, plain):
                return True
    return plain in value


def _has_text(thing: Any) -> bool:
    return any(map(_has_text, thing)) if isinstance(thing, tuple | frozenset | set) else isinstance(thing, str | bytes)


def carried(*values: Value) -> Value:
    """The result of arithmetic on these."""
    return FRACTION if may_be(union(values), Plain.FRACTION) else UNKNOWN


def attribute(value: Value, name: str) -> Value:
    return union(_attribute(each, name) for each in value)


def _attribute(owner: Any, name: str) -> Value:
    match owner:
        case Constant(thing=thing):
            return constant(getattr(thing, name)) if hasattr(thing, name) else UNKNOWN
        case Group(items, names) if name in names:
            return items[names.index(name)]
        case View(parameter, types.BaseNamedTuple() as kind) if name in kind.fields:
            return _view(parameter, kind[kind.fields.index(name)], name)
        case View(parameter, kind) if name in getattr(getattr(kind, "dtype", kind), "fields", ()):
            is_array = isinstance(kind, types.Array)
            return _view(parameter, kind.copy(dtype=types.int64), name) if is_array else INDEX
        case View() if name in ("T", "flat"):
            return one(owner)
    return one(Method(one(owner), name))


def item(value: Value, key: Value, *, copies: bool) -> Value:
    """`value[key]`. With `copies`, a key that is not sure to be a number or a slice may be a mask, which copies."""
    return union(_item(each, key, copies) for each in value)


def _item(owner: Any, key: Value, copies: bool) -> Value:
    keys = constants(key) if len(constants(key)) == len(key) else []
    match owner:
        case View() if keys and all(isinstance(each, str) for each in keys):
            return union(_attribute(owner, name) for name in keys)
        case View(parameter, types.Array() as kind, column):
            parts = next((each.items for each in key if isinstance(each, Group)), (key,))
            dropped = [part for part in parts if part != SLICE and constants(part) not in ([...], [None])]
            if copies and not all(map(is_index, dropped)):
                return UNKNOWN
            axes = kind.ndim - len(dropped)
            return _view(parameter, kind.copy(ndim=axes) if axes > 0 else kind.dtype, column)
        case Group(items) if len(keys) == 1 and isinstance(keys[0], int) and -len(items) <= keys[0] < len(items):
            return items[keys[0]]
        case Constant(thing=dict() as thing) if not keys:
            return union(map(constant, islice(thing.values(), _MOST_ITEMS)))
        case Constant(thing=dict() | tuple() | list() as thing) if keys:
            try:
                return union(constant(thing[each]) for each in keys)
            except (LookupError, TypeError):
                return UNKNOWN
        case View():
            return UNKNOWN
    return one(Stream(_each(owner))) if key == SLICE else _each(owner)


def is_index(value: Value) -> bool:
    return all(each is Plain.INDEX or isinstance(getattr(each, "thing", None), int) for each in value)


def each_of(value: Value) -> Value:
    """What a loop over it is given."""
    return union(map(_each, value))


def _each(owner: Any) -> Value:
    match owner:
        case View(kind=types.Array()):
            return _item(owner, INDEX, False)
        case Group(items):
            return union(items)
        case Stream(item):
            return item
        case Constant(thing=tuple() | list() | set() | frozenset() | dict() | range() as thing):
            return union(map(constant, islice(thing, _MOST_ITEMS)))
        case Constant(thing=np.ndarray()) | Plain.FRACTION:
            return carried(one(owner))
    return UNKNOWN


def _view(parameter: int, kind: Any, column: str | None) -> Value:
    return INDEX if isinstance(kind, types.Number) else one(View(parameter, kind, column))
