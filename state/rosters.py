"""Rosters: who is at each place, in either live tier. They let characters on different shards meet.

They are one array of (place, id), sorted, which every process keeps by applying the same moves.
"""

from typing import NamedTuple

import numpy as np

from .kernels import compiled, kernel
from .records import Grid, Ints


class Rosters(NamedTuple):
    pairs: Grid


def rosters_of(places: Ints, ids: Ints) -> Rosters:
    return Rosters(_sorted_pairs(places, ids))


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
def headcount(rosters: Rosters, place: int) -> int:
    """How many were at `place` when the tick began."""
    return _first(rosters.pairs, place + 1, 0) - _first(rosters.pairs, place, 0)


@kernel
def attendee(rosters: Rosters, place: int, number: int) -> int:
    """The id of one of them, counting from 0 in order of id."""
    return int(rosters.pairs[_first(rosters.pairs, place, 0) + number, 1])


@kernel
def attends(rosters: Rosters, place: int, who: int) -> bool:
    row = _first(rosters.pairs, place, who)
    return bool(row < len(rosters.pairs) and rosters.pairs[row, 0] == place and rosters.pairs[row, 1] == who)


def after_moves(rosters: Rosters, moves: Grid) -> Rosters:
    """Apply rows of (id, place left, place entered), one for each id. The place 0 is outside the live tiers."""
    leaving, entering = _sorted_pairs(moves[:, 1], moves[:, 0]), _sorted_pairs(moves[:, 2], moves[:, 0])
    merged = np.empty((len(rosters.pairs) + len(entering), 2), np.int64)
    return Rosters(merged[: _merge(rosters.pairs, leaving, entering, merged)])


def _sorted_pairs(places: Ints, ids: Ints) -> Grid:
    pairs = np.empty((len(ids), 2), np.int64)
    order = np.lexsort((ids, places))
    pairs[:, 0], pairs[:, 1] = places[order], ids[order]
    return pairs[np.count_nonzero(places == 0) :]


@compiled
def _merge(old: Grid, leaving: Grid, entering: Grid, merged: Grid) -> int:
    row = left = entered = count = 0
    while row < len(old) or entered < len(entering):
        if entered < len(entering) and (
            row == len(old) or (entering[entered, 0], entering[entered, 1]) < (old[row, 0], old[row, 1])
        ):
            merged[count, 0], merged[count, 1] = entering[entered, 0], entering[entered, 1]
            entered += 1
            count += 1
            continue
        if left < len(leaving) and leaving[left, 1] == old[row, 1]:
            left += 1
        else:
            merged[count, 0], merged[count, 1] = old[row, 0], old[row, 1]
            count += 1
        row += 1
    return count
