"""A table as it was at one moment, taken without waiting for all of it to be copied.

The table sets aside whatever it is about to change. Whoever wants the result, on any thread, copies the table as they
find it and then puts those words back. So neither ever waits for the other.
"""

import numpy as np

from .records import Array, Grid, Ints


class TableCopy:
    def __init__(self, ids: Ints, words: Grid) -> None:
        self._ids, self._words = ids.copy(), words[: len(ids)]
        self._is_kept, self._kept = np.zeros(len(ids), bool), list[tuple[tuple[Ints, ...], Array]]()
        self._words_kept = 0
        self._rows: Grid | None = None

    @property
    def is_finished(self) -> bool:
        return self._rows is not None

    def keep_rows(self, slots: Ints) -> None:
        """They are about to change. Any that have come since do not matter."""
        slots = slots[slots < len(self._ids)]
        if len(slots := np.unique(slots[~self._is_kept[slots]])):
            self._is_kept[slots] = True
            self._kept.append(((slots,), self._words.take(slots, 0)))

    def keep_words(self, slots: Ints, words: Ints) -> None:
        """The same, for one word of each. A copy that is left unread turns to rows, which bounds what it holds."""
        self._words_kept += len(slots)
        if self._words_kept > self._words.size // 4:
            self.keep_rows(slots)
            return
        in_copy = slots < len(self._ids)
        where = slots[in_copy], words[in_copy]
        self._kept.append((where, self._words[where]))

    def rows(self) -> Grid:
        """Each is led by its id."""
        if self._rows is None:
            rows = np.empty((len(self._ids), 1 + self._words.shape[1]), np.int64)
            rows[:, 0], rows[:, 1:] = self._ids, self._words
            for where, words in self._kept[::-1]:
                rows[:, 1:][where] = words
            self._rows, self._kept = rows, []
        return self._rows
