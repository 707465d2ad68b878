"""A hash map from non-zero integers to integers, held in one array so that kernels can use it.

Each row is (key, value), probed linearly. The array's length is a power of two and it is never over half full.
"""

import numpy as np

from ..compiling.kernels import compiled, kernel
from .records import Grid, Ints
from .wrapping_math import times

ABSENT = -1  # what `find` returns for a key that is not there


def new_index(room: int) -> Grid:
    return np.zeros((1 << (2 * max(room, 4) - 1).bit_length(), 2), np.int64)


def index_of(keys: Ints, room: int = 0) -> Grid:
    """An index from each key to its position in `keys`, with room for at least `room` keys."""
    index = new_index(max(room, len(keys)))
    put_all(index, keys, 0)
    return index


@kernel
def _home(index: Grid, key: int) -> int:
    key = int(key)
    return (times(key ^ (key >> 27), 0x1E3779B97F4A7C15) >> 32) & (len(index) - 1)


@kernel
def _probe(index: Grid, key: int) -> int:
    row = _home(index, key)
    while index[row, 0] != key and index[row, 0] != 0:
        row = (row + 1) & (len(index) - 1)
    return row


@kernel
def find(index: Grid, key: int) -> int:
    """The value under `key` in a hash map such as `Scratch.lookup`, or `ABSENT`."""
    row = _probe(index, key)
    return int(index[row, 1]) if index[row, 0] != 0 else ABSENT


@kernel
def put(index: Grid, key: int, value: int) -> None:
    """Set the value under `key`, which must not be 0."""
    row = _probe(index, key)
    index[row, 0] = key
    index[row, 1] = value


@kernel
def drop(index: Grid, key: int) -> None:
    """Take `key` out of a hash map."""
    wrap = len(index) - 1
    hole = _probe(index, key)
    row = (hole + 1) & wrap
    # Later keys of the same run move back into the hole, so no tombstones pile up.
    while index[row, 0] != 0:
        if (row - _home(index, index[row, 0])) & wrap >= (row - hole) & wrap:
            index[hole, 0] = index[row, 0]
            index[hole, 1] = index[row, 1]
            hole = row
        row = (row + 1) & wrap
    index[hole, 0] = 0


@kernel
def clear(index: Grid) -> None:
    """Empty a hash map."""
    for row in range(len(index)):
        index[row, 0] = 0


@compiled
def put_all(index: Grid, keys: Ints, first_value: int) -> None:
    for offset in range(len(keys)):
        put(index, keys[offset], first_value + offset)


@compiled
def _find_all(index: Grid, keys: Ints, values: Ints) -> None:
    for offset in range(len(keys)):
        values[offset] = find(index, keys[offset])


def find_all(index: Grid, keys: Ints) -> Ints:
    values = np.empty(len(keys), np.int64)
    _find_all(index, keys, values)
    return values
