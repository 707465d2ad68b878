"""Arithmetic modulo 2**63, for hashes.

The optimiser assumes that signed arithmetic never overflows, and quietly drops a mask that follows it. So compiled
code does these two in unsigned integers, while Python's need no help.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba.extending import overload

MASK = (1 << 63) - 1


def widened(value: Any) -> int:
    """A whole number that cannot overflow, or for a NumPy rule, an array in which overflow wraps."""
    return value.astype(np.int64, copy=False) if isinstance(value, np.ndarray) else int(value)  # type: ignore[return-value]


def plus(one: int, other: int) -> int:
    return (one + other) & MASK


def times(one: int, other: int) -> int:
    return (one * other) & MASK


def _compiled_widened(value: Any) -> Callable[..., np.int64]:
    def signed(value: Any) -> np.int64:
        return np.int64(value)

    return signed


def _compiled_plus(one: int, other: int) -> Callable[..., np.int64]:
    def unsigned(one: int, other: int) -> np.int64:
        return np.int64(np.uint64(one) + np.uint64(other)) & MASK

    return unsigned


def _compiled_times(one: int, other: int) -> Callable[..., np.int64]:
    def unsigned(one: int, other: int) -> np.int64:
        return np.int64(np.uint64(one) * np.uint64(other)) & MASK

    return unsigned


for _function, _typer in (widened, _compiled_widened), (plus, _compiled_plus), (times, _compiled_times):
    overload(_function, jit_options={"_nrt": False, "no_cfunc_wrapper": True})(_typer)
