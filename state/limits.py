"""Limits: every cap in the simulation has a name, a policy for what is over it, and a count of how often that was.

No limit stops the world. The counts are outside the hash, and the same on any number of workers.
"""

from enum import Enum
from typing import NamedTuple, Self

from .compiling.kernels import kernel
from .rng import purpose
from .tables.hash_map import find, new_index, put
from .tables.records import Grid


class Policy(Enum):
    """What happens to whatever is over a `Limit`."""

    CARRY_OVER = "the rest waits"
    KEEP_BEST = "the least important is dropped"
    REFUSE = "the rest is refused"


class Limit(int):
    """Declare one at the top of a file, with what it caps. To a kernel it is a number, for `count_hit`."""

    name: str
    policy: Policy
    about: str

    def __new__(cls, name: str, policy: Policy, about: str) -> Self:
        limit = super().__new__(cls, _number(name))
        limit.name, limit.policy, limit.about = name, policy, about
        LIMITS[limit] = limit
        return limit


LIMITS: dict[int, Limit] = {}  # every one that has been declared


def limit_named(name: str) -> Limit:
    return LIMITS[_number(name)]


def _number(name: str) -> int:
    return purpose(f"limit {name}")


class Limits(NamedTuple):
    """A rule asks for this to pass it to `count_hit`."""

    hits: Grid  # an index from a limit to its count


def new_limits() -> Limits:
    return Limits(new_index(len(LIMITS)))


@kernel
def count_hit(limits: Limits, limit: int, times: int) -> None:
    """Note that so many things did not fit. 0 or False notes nothing."""
    if times:
        put(limits.hits, limit, max(0, find(limits.hits, limit)) + times)
