"""Records: a class of annotated integer columns is both a packed NumPy dtype and the type that a kernel reads.

Every column is a signed integer. Numba widens those to 64 bits on reading, and the rows made here hand out Python
ints, so a kernel computes the same thing compiled or interpreted.
"""

import math
import mmap
import re
from collections import namedtuple
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
from types import SimpleNamespace
from typing import Annotated, Any, ClassVar, Protocol, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

Int8 = Annotated[int, np.int8]  # a column from -128 to 127
Int16 = Annotated[int, np.int16]  # a column from -32,768 to 32,767
Int32 = Annotated[int, np.int32]  # a column of about two billion either way; the usual choice
Int64 = Annotated[int, np.int64]  # a column of 64 bits
Tick = Annotated[int, np.int32]  # a column that holds a tick
Id = Annotated[int, np.int64, "id"]  # a column that holds a character's or a place's id, or 0
Spot = Annotated[int, np.int64, "spot"]  # a column that holds a packed position, or 0
Reason = Annotated[int, np.int32, "reason"]  # holds a code from `reason`

Array = NDArray[Any]  # any NumPy array


@dataclass(frozen=True)
class Shape:
    """Tells the compiler the element type and the number of axes of a plain, contiguous array."""

    element: type
    axes: int


Ints = Annotated[Array, Shape(np.int64, 1)]  # a contiguous array of 64-bit integers
Grid = Annotated[Array, Shape(np.int64, 2)]  # the same, with two axes

T = TypeVar("T")
R_co = TypeVar("R_co", covariant=True)


class Rows(Protocol[R_co]):
    """A one-dimensional array of records."""

    def __getitem__(self, row: int, /) -> R_co: ...
    def __setitem__(self, row: int, value: Any, /) -> None: ...
    def __iter__(self) -> Iterator[R_co]: ...
    def __len__(self) -> int: ...


@dataclass(frozen=True)
class StoredAs:
    """Keeps a renamed column's data, as in `coins: Annotated[Int32, StoredAs("money")]`."""

    name: str


@dataclass(frozen=True)
class Column:
    name: str
    dtype: np.dtype[Any]
    default: int
    has_default: bool
    notes: tuple[object, ...]
    enum: type[IntEnum] | None

    @cached_property
    def stored_name(self) -> str:
        return stored.name if (stored := self.note(StoredAs)) else self.name

    @property
    def is_spot(self) -> bool:
        return "spot" in self.notes

    def named(self, value: int) -> int | str:
        """The name of a value, if the column is an enum that has it."""
        return self.enum(value).name.lower() if self.enum and value in list(self.enum) else value

    def note(self, kind: type[T]) -> T | None:
        return next((note for note in self.notes if isinstance(note, kind)), None)


class Record:
    """Subclass it and annotate columns. A default that is an `IntEnum` member also names the column's values."""

    columns: ClassVar[tuple[Column, ...]]
    dtype: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        cls.columns = tuple(
            _column(cls, name, hint) for name, hint in hints.items() if get_origin(hint) is not ClassVar
        )
        row = type(cls.__name__, (np.void,), {column.name: _accessor(column.name) for column in cls.columns})
        cls.dtype = np.dtype((row, [(column.name, column.dtype) for column in cls.columns]))

    @classmethod
    def array(cls, count: int = 1, /, **columns: Any) -> Array:
        """`count` rows that hold the given columns, and defaults elsewhere."""
        rows = np.zeros(count, cls.dtype)
        for name, value in ({c.name: c.default for c in cls.columns if c.default} | columns).items():
            rows[name] = value
        return rows


def plain_rows(rows: Any) -> list[Any]:
    """Copies to read in Python, many times faster than records are."""
    names = rows.dtype.names or ()
    return [SimpleNamespace(**dict(zip(names, row, strict=True))) for row in rows.tolist()]


def named_rows(rows: Array) -> list[Any]:
    """Like `plain_rows`, and faster still, but for reading only."""
    return list(map(_row_type(rows.dtype.names)._make, rows.tolist()))


@cache
def _row_type(columns: tuple[str, ...]) -> Any:
    return namedtuple("Row", columns)


def _column(owner: type, name: str, hint: object) -> Column:
    if get_origin(hint) is not Annotated or get_args(hint)[1] not in (np.int8, np.int16, np.int32, np.int64):
        raise TypeError(f"{owner.__name__}.{name} must be Int8, Int16, Int32, Int64, Tick, Id or Spot")
    _, width, *notes = get_args(hint)
    default = getattr(owner, name, 0)
    if not isinstance(default, int) or not np.iinfo(width).min <= default <= np.iinfo(width).max:
        raise TypeError(f"{owner.__name__}.{name} has a default that it cannot hold: {default!r}")
    enum = type(default) if isinstance(default, IntEnum) else None
    return Column(name, np.dtype(width), int(default), hasattr(owner, name), tuple(notes), enum)


def _accessor(name: str) -> property:
    return property(lambda row: int(row[name]), lambda row, value: row.__setitem__(name, value))


def sparse_zeros(shape: tuple[int, ...], dtype: Any) -> Array:
    """Zeros that take memory only where they are written, and give it back when dropped. NumPy's need do neither."""
    size = math.prod(shape)
    return np.frombuffer(mmap.mmap(-1, max(1, size * np.dtype(dtype).itemsize)), dtype, size).reshape(shape)


def as_ints(values: Any) -> Array:
    """`values` as the contiguous 64-bit array that kernels take."""
    return np.ascontiguousarray(values, dtype=np.int64)


def join_rows(parts: list[Array], record: type[Record]) -> Array:
    """Concatenate record arrays. Going through bytes is many times faster than NumPy's field-by-field copy."""
    return np.frombuffer(bytearray().join(part.tobytes() for part in parts), record.dtype)


def rows_in_bytes(raw: bytes, record: type[Record]) -> Array:
    """A copy, since kernels take only arrays that can be written."""
    return np.frombuffer(bytearray(raw), record.dtype)


def take_rows(rows: Array, which: Array) -> Array:
    """`rows[which]`, copied whole rather than field by field."""
    return opaque(rows)[which].view(rows.dtype)


def opaque(rows: Array) -> Array:
    """Records as plain bytes, which NumPy copies whole rather than field by field."""
    return rows.view(f"V{rows.itemsize}")


def snake_case(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name).lower()


def rows_from(record: type[Record], rows: list[dict[str, int]]) -> Array:
    """An array of records, from one mapping of columns for each row. What a mapping leaves out has its default."""
    columns = {column.name: [row.get(column.name, column.default) for row in rows] for column in record.columns}
    return record.array(len(rows), **columns)
