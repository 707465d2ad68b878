"""A table as it was at one moment, taken without waiting for all of it to be copied.

The table sets aside whatever it is about to change. Whoever wants the result, on any thread, copies a piece of the
table as they find it and then puts those words back. So neither ever waits for the other, or holds a second table.
"""

from collections.abc import Iterator

import numpy as np

from .records import Array, Grid, Ints

_PIECE_WORDS = 1 << 20


class TableCopy:
    """It can be read once."""

    def __init__(self, ids: Ints, words: Grid) -> None:
        self._ids, self._words = ids.copy(), words[: len(ids)]
        self.nbytes = self._ids.nbytes + self._words.nbytes
        self._is_kept = np.zeros(len(ids), bool)
        self._kept = list[tuple[Ints, Ints | None, Array]]()  # slots, a word of each or None for all, and the values
        self._words_kept = self._rows_read = 0

    @property
    def is_finished(self) -> bool:
        return self._rows_read >= len(self._ids)

    def keep_rows(self, slots: Ints) -> None:
        """They are about to change."""
        slots = slots[self._is_unread(slots)]
        if len(slots := np.unique(slots[~self._is_kept[slots]])):
            self._is_kept[slots] = True
            self._kept.append((slots, None, self._words.take(slots, 0)))

    def keep_words(self, slots: Ints, words: Ints) -> None:
        """The same, for one word of each. A copy that is left unread turns to rows, which bounds what it holds."""
        self._words_kept += len(slots)
        if self._words_kept > self._words.size // 4:
            self.keep_rows(slots)
        elif (is_unread := self._is_unread(slots)).any():
            slots, words = slots[is_unread], words[is_unread]
            self._kept.append((slots, words, self._words[slots, words]))

    def pieces(self) -> Iterator[Grid]:
        """Some rows at a time, each led by its id."""
        assert not self._rows_read
        size = max(1, _PIECE_WORDS // (width := 1 + self._words.shape[1]))
        for start in range(0, len(self._ids), size):
            stop = min(start + size, len(self._ids))
            rows = np.empty((stop - start, width), np.int64)
            rows[:, 0], rows[:, 1:] = self._ids[start:stop], self._words[start:stop]
            for slots, words, values in self._kept[::-1]:
                if len(here := np.flatnonzero((slots >= start) & (slots < stop))):
                    rows[slots[here] - start, slice(1, None) if words is None else 1 + words[here]] = values[here]
            self._rows_read = stop
            yield rows
        self._kept = []

    def _is_unread(self, slots: Ints) -> Array:
        """Rows that have come since do not matter either."""
        return (slots >= self._rows_read) & (slots < len(self._ids))
