"""What the functions of Python and NumPy do with a rule's values, and which of them no rule may call."""

import datetime
import math
import os
import time
import uuid
from collections.abc import Hashable
from typing import Any

import numpy as np

from ...state.compiling.fractions import EXACT, ROUNDING, ROUNDING_UNLESS_TO_PLACES
from .rule_values import (
    FRACTION,
    INDEX,
    TEXT,
    UNKNOWN,
    Group,
    Plain,
    Stream,
    Value,
    carried,
    constants,
    each_of,
    may_be,
    one,
    views,
)

USE_DICE = "roll with `dice(now, id, purpose(…))` or `happens`"
_USE_NOW = "read `tick` or `minute` from `Now`"
_CLOCKS = "time", "monotonic", "perf_counter", "process_time", "thread_time", "clock_gettime"


def _named(owner: Any, *names: str) -> list[Any]:
    return [getattr(owner, name) for name in names if hasattr(owner, name)]


_UNREPEATABLE: dict[Any, str] = {
    **dict.fromkeys(_named(time, *_CLOCKS, *(f"{clock}_ns" for clock in _CLOCKS)), _USE_NOW),
    **dict.fromkeys([*_named(datetime.datetime, "now", "utcnow", "today"), datetime.date.today, os.times], _USE_NOW),
    **dict.fromkeys(_named(os, "urandom", "getrandom", "getpid", "getppid"), "roll with `dice`, or use `purpose(…)`"),
    **dict.fromkeys(_named(uuid, "uuid1", "uuid4", "uuid6", "uuid7", "uuid8"), "make a number with `dice`"),
    id: "tell characters apart by `Me.id`",
}
# These read the clock unless they are given a time, after so many other arguments.
_CLOCK_BY_DEFAULT: dict[Any, int] = {
    time.localtime: 0,
    time.gmtime: 0,
    time.ctime: 0,
    time.asctime: 0,
    time.strftime: 1,
}
_GENERATORS = "random.", "_random.", "secrets.", "numpy.random."

WRITES_FIRST_ARGUMENT = {np.copyto, np.put, np.place, np.putmask, np.put_along_axis, np.fill_diagonal, setattr}
WRITING_METHODS = "fill", "sort", "put", "partition", "setfield", "__setitem__"
_SAME_ROWS = {np.asarray, np.asanyarray, np.ravel, np.reshape, np.transpose, np.flip, reversed, iter}
_SAME_ROWS_METHODS = "view", "reshape", "ravel", "transpose", "squeeze"
_CARRYING = {*EXACT, sum, np.array, np.sum, np.max, np.min, np.select, np.full, np.cumsum, np.take, np.choose}
_CARRYING_METHODS = "clip", "sum", "min", "max", "copy", "cumsum", "take", "item", "tolist"
_AVERAGES = {np.mean, np.average, np.median, np.std, np.var, np.interp, np.linspace, np.percentile, np.quantile}
_FRACTIONAL_MATH = {
    *_named(math, "sqrt", "cbrt", "exp", "log", "log2", "log10", "log1p", "hypot", "dist", "degrees", "radians"),
    *_named(math, "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "tanh", "erf"),
}


def advice_against(function: Any, arguments: list[Value]) -> str | None:
    """What to use instead, if a call gives another answer in each process or on each run."""
    owner = getattr(function, "__self__", function)
    modules = getattr(function, "__module__", None), type(owner).__module__
    if any(f"{module}.".startswith(_GENERATORS) for module in modules):
        return USE_DICE
    if function is hash and arguments and may_be(arguments[0], Plain.TEXT):
        return "`purpose(…)` gives a lasting number for a name"
    if not isinstance(function, Hashable):
        return None
    return _USE_NOW if len(arguments) == _CLOCK_BY_DEFAULT.get(function) else _UNREPEATABLE.get(function)


def result_of(function: Any, arguments: list[Value], named: dict[str, Value]) -> Value:
    first = arguments[0] if arguments else UNKNOWN
    if not isinstance(function, Hashable) or function in ROUNDING or _is_whole(named.get("dtype")):
        return UNKNOWN
    if function in (len, int):
        return INDEX
    if function in (str, repr, bytes, format):
        return TEXT
    if function is range:
        return one(Stream(INDEX))
    if function in (enumerate, zip):
        items = (INDEX, each_of(first)) if function is enumerate else tuple(map(each_of, arguments))
        return one(Stream(one(Group(items))))
    if function in (list, tuple, sorted):
        return one(Stream(each_of(first)))
    if function in _SAME_ROWS:
        return first
    if function in ROUNDING_UNLESS_TO_PLACES:
        return _rounded(first, [*arguments[1:], *named.values()])
    if function is np.where:
        return carried(*arguments[1:])
    if isinstance(function, np.ufunc):
        results = {letter for loop in function.types for letter in loop.partition("->")[2]}
        return carried(*arguments) if "l" in results else FRACTION if "d" in results else UNKNOWN
    if function in _FRACTIONAL_MATH:
        return FRACTION
    return FRACTION if function in _AVERAGES else carried(*arguments) if function in _CARRYING else UNKNOWN


def result_of_method(owner: Value, name: str, arguments: list[Value]) -> Value:
    if name in _SAME_ROWS_METHODS:
        return owner if views(owner) else carried(owner)
    if name == "round":
        return _rounded(owner, arguments)
    if name == "astype":
        return carried(owner) if arguments and constants(arguments[0]) and not _is_whole(arguments[0]) else UNKNOWN
    if name in ("mean", "std", "var"):
        return FRACTION
    if name in ("format", "join", "encode", "decode", "tobytes", "lower", "upper"):
        return TEXT
    return carried(owner) if name in _CARRYING_METHODS else UNKNOWN


def _rounded(value: Value, places: list[Value]) -> Value:
    return carried(value) if any(isinstance(n, int) and n > 0 for each in places for n in constants(each)) else UNKNOWN


def _is_whole(dtype: Value | None) -> bool:
    floats = float, np.float16, np.float32, np.float64, "float", "float32", "float64", "f4", "f8"
    return dtype is not None and not any(
        each is kind or (isinstance(each, str) and each == kind) for each in constants(dtype) for kind in floats
    )
