"""A table as it was at one moment, taken without waiting for all of it to be copied.

The table copies each row just before it first changes, and whoever wants the result copies the rest, on any thread.
"""

import threading

import numpy as np

from ..compiling.kernels import compiled
from .records import Grid, Ints

_ROWS_AT_ONCE = 512  # the most that the table has to wait for


class TableCopy:
    def __init__(self, ids: Ints, words: Grid) -> None:
        self._words, self._lock = words, threading.Lock()
        self._ids, self._is_copied = ids.copy(), np.zeros(len(ids), np.int64)
        self._rows = np.empty((len(ids), 1 + words.shape[1]), np.int64)
        self.is_finished = False

    def keep(self, slots: Ints) -> None:
        """These rows are about to change."""
        with self._lock:
            _copy_rows(self._ids, self._words, slots, self._is_copied, self._rows)

    def rows(self) -> Grid:
        """Each is led by its id."""
        for start in range(0, 0 if self.is_finished else len(self._ids), _ROWS_AT_ONCE):
            self.keep(np.arange(start, start + _ROWS_AT_ONCE))
        self.is_finished = True
        return self._rows


@compiled
def _copy_rows(ids: Ints, words: Grid, slots: Ints, is_copied: Ints, rows: Grid) -> None:
    for slot in slots:
        if 0 <= slot < len(ids) and not is_copied[slot]:
            old, new = words[slot], rows[slot, 1:]
            for word in range(len(new)):
                new[word] = old[word]
            rows[slot, 0], is_copied[slot] = ids[slot], 1
