"""Things that a processor does in an instruction or two. Each is plain Python until a kernel calls it."""

import numpy as np
from numba.extending import overload

from ..compiling.intrinsics import native_lower_lanes, native_lowest_bit, native_prefetch, native_unequal_bits
from .records import Array, Grid, Ints

STRETCH, LANES = 32, 16


def unequal_bits(one: Ints, other: Ints, start: int) -> int:
    """A bit for each of `STRETCH` words from `start` that differs."""
    unequal = one[start : start + STRETCH] != other[start : start + STRETCH]
    return int.from_bytes(np.packbits(unequal, bitorder="little"), "little")


def lower_lanes(lanes: Array, row: int, other: int, more: int) -> int:
    """Bring each of a row's `LANES` down to another row's plus `more`. Returns a bit for each that was above it."""
    is_lower = lanes[other] + more < lanes[row]
    lanes[row, is_lower] = lanes[other, is_lower] + more
    return int.from_bytes(np.packbits(is_lower, bitorder="little"), "little")


def lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def prefetch(array: Grid, row: int, column: int) -> None:
    """Start to bring a word into the processor's cache."""


_OPTIONS = {"jit_options": {"_nrt": False, "no_cfunc_wrapper": True}, "strict": False}
overload(unequal_bits, **_OPTIONS)(
    lambda one, other, start: lambda one, other, start: native_unequal_bits(one, other, start)
)
overload(lower_lanes, **_OPTIONS)(
    lambda lanes, row, other, more: lambda lanes, row, other, more: native_lower_lanes(lanes, row, other, more)
)
overload(lowest_bit, **_OPTIONS)(lambda bits: lambda bits: native_lowest_bit(bits))
overload(prefetch, **_OPTIONS)(
    lambda array, row, column: lambda array, row, column: native_prefetch(array, row, column)
)
