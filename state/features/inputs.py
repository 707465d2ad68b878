"""Inputs: everything that reaches the simulation from outside. Each is plain data, checked by its annotations."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, fields
from enum import IntEnum
from functools import partial
from numbers import Integral
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Union, dataclass_transform, get_args, get_origin, get_type_hints

import numpy as np

from ..errors import BadInputError, RefusedError
from ..rules.tuning import Within
from ..spots import LIMIT, Position
from ..tables.records import Id, snake_case

MAX_ID = (1 << 53) - 1


def whole(name: str, value: Any, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise BadInputError(f"{name} must be a whole number from {low:,} to {high:,}, not {value!r}")
    return int(value)


def member(name: str, value: Any, enum: type[IntEnum]) -> IntEnum:
    found = enum.__members__.get(value.upper().replace("-", "_")) if isinstance(value, str) else value
    if found not in list(enum):
        raise BadInputError(f"{name} must be one of {', '.join(enum.__members__).lower()}, not {value!r}")
    return enum(found)


class PartialPosition(Position):
    """One that was given without its space, or its floor too. The input that it is in decides what those are."""

    given: int


def position(value: Any) -> Position:
    value = value[: value.given] if isinstance(value, PartialPosition) else value
    if not isinstance(value, tuple | list) or not 2 <= len(value) <= 4:
        raise BadInputError(f"a position is (x, y), with z and space if need be, not {value!r}")
    limits = ((-LIMIT, LIMIT - 1), (-LIMIT, LIMIT - 1), (-128, 127), (0, 1023))
    parts = [whole(name, part, *limit) for name, part, limit in zip(Position._fields, value, limits, strict=False)]
    if len(parts) == len(limits):
        return Position(*parts)
    partial = PartialPosition(*parts)
    partial.given = len(parts)
    return partial


def _reader(owner: type, name: str, hint: Any) -> Callable[[str, Any], Any]:
    """The function that checks a field's value and puts it in its one stored form. A union goes by its first type."""
    if get_origin(hint) in (Union, UnionType):
        read = _reader(owner, name, get_args(hint)[0])
        return (
            (lambda name, value: None if value is None else read(name, value)) if NoneType in get_args(hint) else read
        )
    if hint == Id:
        return partial(whole, low=1, high=MAX_ID)
    kind, *notes = get_args(hint) if get_origin(hint) is Annotated else [hint]
    for note in reversed(notes):
        if isinstance(note, Within):
            return partial(whole, low=note.low, high=note.high)
        if inspect.isfunction(note):
            return note
        if isinstance(note, type) and issubclass(note, np.integer):
            return partial(whole, low=max(-MAX_ID, np.iinfo(note).min), high=min(MAX_ID, np.iinfo(note).max))
    if isinstance(kind, type) and issubclass(kind, IntEnum):
        return partial(member, enum=kind)
    plain: dict[Any, Callable[[str, Any], Any]] = {
        int: partial(whole, low=-MAX_ID, high=MAX_ID),
        bool: lambda name, value: bool(value),
        str: _text,
        Position: lambda name, value: position(value),
    }
    if kind not in plain:
        raise TypeError(f"{owner.__name__}.{name} must be an int, Id, bool, str, Position or IntEnum")
    return plain[kind]


def _text(name: str, value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Input:
    """Subclass it for an input that an operator or an embedding program sends. The subclass is a frozen dataclass.

    A field is an `int`, an `Id`, a `bool`, a `str`, a `Position` or an `IntEnum`, or one of those or None. An `int`
    can be bounded, as in `Annotated[int, Within(1, 10)]`. Journals hold an input as its class's name and its fields in
    order, so a new field goes last with a default, and a renamed class gives its first name as `stored_as`.
    """

    stored_name: ClassVar[str]
    action: ClassVar[str]  # its name on the wire: `LayUp` is `lay_up`
    _readers: ClassVar[dict[str, Callable[[str, Any], Any]]]

    def __init_subclass__(cls, stored_as: str = "") -> None:
        dataclass(frozen=True)(cls)
        hints = get_type_hints(cls, include_extras=True)
        cls.stored_name, cls.action = stored_as or cls.__name__, snake_case(cls.__name__)
        cls._readers = {one.name: _reader(cls, one.name, hints[one.name]) for one in fields(cls)}

    def __post_init__(self) -> None:
        for name, read in self._readers.items():
            object.__setattr__(self, name, read(name, getattr(self, name)))

    def check(self, pack: Any) -> None:
        """Override it to raise `BadInputError` for an input that makes no sense in this `Pack`."""

    def apply(self, world: Any) -> None:
        """Override it to change the `World`, or to raise `RefusedError`. It runs before world rules."""
        raise RefusedError("unknown_input", f"no feature of this game carries out {self.action}")


class PlayerInput(Input):
    """An input that a player sends for their own `character`. The server fills that field in."""

    character: Id


class UnknownInput(Input):
    """A stored input whose feature is not loaded. It is carried along as it is, and refused if its tick comes."""

    data: Annotated[list[Any], lambda name, value: value]


def input_as_data(item: Input) -> list[Any]:
    if isinstance(item, UnknownInput):
        return item.data
    values = (getattr(item, name) for name in item._readers)
    return [item.stored_name, *(one[: one.given] if isinstance(one, PartialPosition) else one for one in values)]


def input_from_arguments(kind: type[Input], arguments: Mapping[str, Any]) -> Input:
    if strays := sorted(arguments.keys() - kind._readers.keys()):
        raise BadInputError(f"{kind.action} takes {', '.join(kind._readers) or 'nothing'}, not {strays[0]!r:.40}")
    if lacking := [one.name for one in fields(kind) if one.default is MISSING and one.name not in arguments]:
        raise BadInputError(f"{kind.action} needs {', '.join(lacking)}")
    return kind(**arguments)
