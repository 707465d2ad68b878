"""Writes the loop that steps a rule over its rows: `for row in rows: rule(own[row], shared, ...)`.

It returns how many rows it has reached, so that it can go on once full outlets have been emptied, or `OVERRAN`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numba

from ..compiling.digests import digest_of, kernel_digest
from ..compiling.intrinsics import value_at
from ..compiling.kernels import compiler_type
from ..tables.records import Ints
from .outlets import ALLOWANCE, LEFT, REFUSED, WRITTEN

OVERRAN = -1  # it has stepped every row, but some step wrote more than its allowance


class Loop(NamedTuple):
    parameters: int  # named `given_0` and so on
    arguments: list[str]  # of the rule, in those terms
    groups: dict[str, Any]  # that the arguments name
    outlets: list[str]


def python_loop(rule: Callable[..., None], loop: Loop) -> Callable[..., int]:
    given = "".join(f", given_{number}" for number in range(loop.parameters))
    return _defined(rule, rule.__name__, f"rows, first{given}", [], loop, {"rule": rule})


def native_loop(rule: Callable[..., None], loop: Loop, types: list[Any]) -> Callable[..., int]:
    """It is given the address of a list of addresses, of the rows and then each parameter, and so unpacks no object."""
    kinds = {f"kind_{number}": kind for number, kind in enumerate([compiler_type(Ints), *types])}
    names = ["rows", *(f"given_{number}" for number in range(loop.parameters))]
    loads = [
        f"{name} = value_at(value_at(given + {8 * number}, whole), kind_{number})" for number, name in enumerate(names)
    ]
    # Machine code is linked by name. Inlined before typing, the rule is optimised once, and not twice.
    shapes = [*map(str, types), *(kind._fields for kind in loop.groups.values())]
    name = f"{rule.__name__}_{digest_of(kernel_digest(rule), rule.__module__, shapes, loop.arguments)}"
    scope = kinds | {"rule": numba.njit(inline="always")(rule), "value_at": value_at, "whole": numba.int64}
    return _defined(rule, name, "given, first", loads, loop, scope)


def _defined(
    rule: Callable[..., None], name: str, parameters: str, opening: list[str], loop: Loop, scope: dict[str, Any]
) -> Callable[..., int]:
    lines = [*opening, "for done in range(first, len(rows)):", "    row = rows[done]"]
    for outlet in loop.outlets:
        counts = f"{outlet}.counts"
        lines.append(f"    if {counts}[{WRITTEN}] + {counts}[{ALLOWANCE}] >= len({outlet}[0]): return done")
        lines.append(f"    {counts}[{LEFT}] = {counts}[{ALLOWANCE}]")
    lines.append(f"    rule({', '.join(loop.arguments)})")
    lines += [f"if {outlet}.counts[{REFUSED}]: return {OVERRAN}" for outlet in loop.outlets]
    source = "\n    ".join([f"def run_{name}({parameters}):", *lines, "return len(rows)"])
    scope = scope | loop.groups | {"__name__": __name__}
    exec(compile(source, rule.__code__.co_filename, "exec"), scope)
    function: Callable[..., int] = scope[f"run_{name}"]
    return function
