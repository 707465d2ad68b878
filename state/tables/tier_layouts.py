"""Moving rows between the Active and Background layouts, which differ only in how many owned rows they hold."""

from typing import Annotated

import numpy as np

from ..compiling.kernels import compiled, kernel
from .components import Component
from .layout import Layout
from .records import Array, Grid, Ints, Shape, as_ints

_Row = Annotated[Array, Shape(np.uint8, 1)]
_Bytes = Annotated[Array, Shape(np.uint8, 2)]


class Tiering:
    def __init__(self, active: Layout, background: Layout) -> None:
        self._active, self._background = active, background
        self.parkable = [c for c, span in active.spans.items() if span.rows != background.spans[c].rows]
        self._owned = {component: _owned(component, active, background) for component in self.parkable}
        spans = [(background.spans[component], span) for component, span in active.spans.items()]
        sizes = [narrow.dtype.itemsize * (1 if narrow.rows is None else narrow.rows) for narrow, _ in spans]
        runs = [(8 * narrow.start, 8 * wide.start, size) for (narrow, wide), size in zip(spans, sizes, strict=True)]
        self._widening, self._narrowing = as_ints(runs), as_ints(as_ints(runs)[:, [1, 0, 2]])

    def widen(self, words: Grid) -> Grid:
        """Background rows as Active ones."""
        wide = self._active.blank(len(words))
        _copy_runs(words.view(np.uint8), wide.view(np.uint8), self._widening)
        return wide

    def narrow(self, words: Grid) -> tuple[Grid, Grid, Array]:
        """Active rows as Background ones; what did not fit, in the Active layout; and who has any such overflow."""
        narrow, overflow = self._background.blank(len(words)), np.zeros(words.shape, np.int64)
        wide, kept, parked = (rows.view(np.uint8) for rows in (words, narrow, overflow))
        overflows = np.zeros(len(words), np.int64)
        _copy_runs(wide, kept, self._narrowing)
        for component, owned in self._owned.items():
            scores = self._scores(component, words)
            _park(wide, owned, scores, np.empty(scores.shape[1], np.int64), kept, parked, overflows)
        return narrow, overflow, overflows != 0

    def restore(self, words: Grid, overflow: Grid, only: type[Component] | None = None) -> None:
        """Put overflow back into Active rows. A row learned meanwhile wins over a parked one with the same key."""
        for component, owned in self._owned.items():
            span = self._active.spans[component]
            if only in (None, component) and np.count_nonzero(overflow[:, span.start : span.stop]):
                scores = np.concatenate((self._scores(component, words), self._scores(component, overflow)), axis=1)
                held, parked, both = (each.view(np.uint8) for each in (words.copy(), overflow, words))
                _unpark(held, parked, both, owned, scores, np.empty(scores.shape[1], np.int64))

    def _scores(self, component: type[Component], words: Grid) -> Grid:
        return np.array(component.importance(self._active.view(words, component)), np.int64, order="C")


def _owned(component: type[Component], active: Layout, background: Layout) -> Ints:
    """Where it begins in each layout, a row's size, its rows in Background, and its first column's and key's size."""
    sizes, narrow = [column.dtype.itemsize for column in component.columns], background.spans[component]
    key = sum(sizes[: len(component.key_columns)])
    return as_ints([8 * active.spans[component].start, 8 * narrow.start, sum(sizes), narrow.rows, sizes[0], key])


@kernel
def _copy(source: _Row, start: int, target: _Row, at: int, size: int) -> None:
    old, new = source[start : start + size], target[at : at + size]
    for byte in range(len(new)):
        new[byte] = old[byte]


@kernel
def _is_empty(row: _Row, start: int, first_column: int) -> bool:
    for byte in range(start, start + first_column):
        if row[byte]:
            return False
    return True


@kernel
def _is_same(one: _Row, start: int, other: _Row, at: int, size: int) -> bool:
    for byte in range(size):
        if one[start + byte] != other[at + byte]:
            return False
    return True


@kernel
def _rank(scores: Ints, order: Ints) -> None:
    """Highest first, and equals as they were."""
    for number in range(len(scores)):
        place = number
        while place and scores[order[place - 1]] < scores[number]:
            order[place], place = order[place - 1], place - 1
        order[place] = number


@compiled
def _copy_runs(source: _Bytes, target: _Bytes, runs: Grid) -> None:
    for row in range(len(source)):
        for run in range(len(runs)):
            _copy(source[row], runs[run, 0], target[row], runs[run, 1], runs[run, 2])


@compiled
def _park(wide: _Bytes, owned: Ints, scores: Grid, order: Ints, kept: _Bytes, parked: _Bytes, overflows: Ints) -> None:
    start, kept_start, size, room, first_column, _ = owned
    for owner in range(len(wide)):
        for row in range(len(order)):
            if _is_empty(wide[owner], start + row * size, first_column):
                scores[owner, row] = -1
        _rank(scores[owner], order)
        for place in range(len(order)):
            target, at = (kept[owner], kept_start) if place < room else (parked[owner], start)
            _copy(wide[owner], start + order[place] * size, target, at + place * size, size)
        overflows[owner] |= not _is_empty(parked[owner], start + room * size, first_column)


@compiled
def _unpark(held: _Bytes, parked: _Bytes, both: _Bytes, owned: Ints, scores: Grid, order: Ints) -> None:
    """`scores` are those of the rows that are held, and then of those that were parked."""
    (start, _, size, _, first_column, key), rows = owned, len(order) // 2
    for owner in range(len(held)):
        has_any = False
        for row in range(rows):
            at = start + row * size
            if _is_empty(held[owner], at, first_column):
                scores[owner, row] = -1
            is_void = _is_empty(parked[owner], at, first_column)
            has_any = has_any or not is_void
            for other in range(0 if is_void else rows):
                is_void = is_void or _is_same(parked[owner], at, held[owner], start + other * size, key)
            if is_void:
                scores[owner, rows + row] = -1
        if has_any:  # ranking reorders rows, so whether it happens must depend on their owner alone
            _rank(scores[owner], order)
            for place in range(rows):
                source = held[owner] if order[place] < rows else parked[owner]
                _copy(source, start + order[place] % rows * size, both[owner], start + place * size, size)
