"""Rosters: who is at each place, in either live tier. They let characters on different shards meet.

They are one array of (place, id), sorted, which every process keeps by applying the same moves.
"""

from typing import NamedTuple

import numpy as np

from .compiling.kernels import compiled, kernel
from .tables.records import Grid, Ints


class Rosters(NamedTuple):
    """Who is at each place, in either live tier. Read it with `headcount`, `attendee` and `attends`."""

    pairs: Grid


def rosters_of(places: Ints, ids: Ints) -> Rosters:
    return Rosters(np.column_stack((places, ids))[np.lexsort((ids, places))][np.count_nonzero(places == 0) :])


@kernel
def _first(pairs: Grid, place: int, who: int) -> int:
    low, high = 0, len(pairs)
    while low < high:
        middle = (low + high) // 2
        if pairs[middle, 0] < place or (pairs[middle, 0] == place and pairs[middle, 1] < who):
            low = middle + 1
        else:
            high = middle
    return low


@kernel
def rows_at(rosters: Rosters, place: int) -> range:
    """The rows of `pairs` for one place."""
    return range(_first(rosters.pairs, place, 0), _first(rosters.pairs, place + 1, 0))


@kernel
def headcount(rosters: Rosters, place: int) -> int:
    """How many were at `place` when the tick began."""
    return len(rows_at(rosters, place))


@kernel
def attendee(rosters: Rosters, place: int, number: int) -> int:
    """The id of one of them, counting from 0 in order of id."""
    return int(rosters.pairs[_first(rosters.pairs, place, 0) + number, 1])


@kernel
def attends(rosters: Rosters, place: int, who: int) -> bool:
    """Whether `who` was at `place` when the tick began."""
    row = _first(rosters.pairs, place, who)
    return bool(row < len(rosters.pairs) and rosters.pairs[row, 0] == place and rosters.pairs[row, 1] == who)


def after_moves(rosters: Rosters, moves: Grid) -> Rosters:
    """Apply rows of (id, place left, place entered), one for each id. The place 0 is outside the live tiers."""
    leaving, entering = np.lexsort((moves[:, 0], moves[:, 1])), np.lexsort((moves[:, 0], moves[:, 2]))
    merged = np.empty((len(rosters.pairs) + len(moves), 2), np.int64)
    return Rosters(merged[: _merge(rosters.pairs, moves, leaving, entering, merged)])


@compiled
def _merge(old: Grid, moves: Grid, leaving: Ints, entering: Ints, merged: Grid) -> int:
    """`leaving` and `entering` put the moves in order of the place left, and of the place entered."""
    row = left = entered = count = 0
    while left < len(moves) and moves[leaving[left], 1] == 0:
        left += 1
    while entered < len(moves) and moves[entering[entered], 2] == 0:
        entered += 1
    while True:
        out = _first(old, moves[leaving[left], 1], moves[leaving[left], 0]) if left < len(moves) else len(old)
        into = (
            _first(old, moves[entering[entered], 2], moves[entering[entered], 0]) if entered < len(moves) else out + 1
        )
        unchanged, copy = old[row : min(out, into)], merged[count:]
        for number in range(len(unchanged)):
            copy[number, 0], copy[number, 1] = unchanged[number, 0], unchanged[number, 1]
        row, count = row + len(unchanged), count + len(unchanged)
        if into <= out:
            merged[count, 0], merged[count, 1] = moves[entering[entered], 2], moves[entering[entered], 0]
            entered, count = entered + 1, count + 1
        elif left < len(moves):
            row, left = row + 1, left + 1
        else:
            return count
