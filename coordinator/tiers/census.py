"""Who is in either live tier, kept up to date as rows come and go, so that a review need not look at each of them."""

from typing import NamedTuple

import numpy as np

from ...state.characters import FIRST_RESIDENT, REGION_SIZE
from ...state.compiling.kernels import compiled, kernel
from ...state.tables.hash_map import drop, find, new_index, put
from ...state.tables.records import Grid, Ints
from ...state.tables.table import Table

_BITS = 32


class Tally(NamedTuple):
    bits: Grid  # an index from each stretch of ids to a bit for each that is live
    regions: Grid  # and from each region to how many of its residents are
    keys: Ints  # how many there are in `bits`


class Census:
    def __init__(self, *tables: Table) -> None:
        self.tally = Tally(new_index(0), new_index(0), np.zeros(1, np.int64))
        self.outsiders: set[int] = set()  # those who are not residents
        self.farthest_tiles = 0  # a cache: how far out the last review found anyone
        self.rows_scanned = 0  # by reviews
        for table in tables:
            table.on_membership = self._note

    def _note(self, ids: Ints, change: int) -> None:
        """Whoever changes tier is in both tables for a moment, or in neither. So each call flips their bit."""
        if 2 * (room := int(self.tally.keys[0]) + len(ids)) > len(self.tally.bits):
            old, self.tally = self.tally, Tally(new_index(2 * room), new_index(2 * room), self.tally.keys)
            _refill(old.bits, self.tally.bits)
            _refill(old.regions, self.tally.regions)
        if _flip(self.tally, ids, change):
            self.outsiders ^= set(ids[ids < FIRST_RESIDENT].tolist())


@kernel
def live_residents(tally: Tally, region: int) -> int:
    return max(0, find(tally.regions, region))


@kernel
def first_absent(tally: Tally, who: int, stop: int) -> int:
    """The first id from `who` on that is not live, or `stop`."""
    while who < stop:
        bits = max(0, find(tally.bits, who // _BITS + 1))
        for bit in range(who % _BITS, _BITS):
            if who == stop or not bits >> bit & 1:
                return who
            who += 1
    return stop


@kernel
def _set(index: Grid, key: int, value: int) -> None:
    if value:
        put(index, key, value)
    else:
        drop(index, key)


@compiled
def _flip(tally: Tally, ids: Ints, change: int) -> int:
    """Returns how many are not residents."""
    outsiders = 0
    for who in ids:
        if who < FIRST_RESIDENT:
            outsiders += 1
            continue
        before = max(0, find(tally.bits, who // _BITS + 1))
        after = before ^ 1 << who % _BITS
        _set(tally.bits, who // _BITS + 1, after)
        _set(tally.regions, who // REGION_SIZE, live_residents(tally, who // REGION_SIZE) + change)
        tally.keys[0] += int(before == 0) - int(after == 0)
    return outsiders


@compiled
def _refill(old: Grid, new: Grid) -> None:
    for row in range(len(old)):
        if old[row, 0]:
            put(new, old[row, 0], old[row, 1])
