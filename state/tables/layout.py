"""How one character's components lie side by side in a row of 64-bit words.

Keeping a character in one piece makes copying, diffing and hashing it one loop, however many components there are.
Each component is still a packed record array: a strided view of those rows. Minds come last, so that the coordinator
can hand world rules a copy that stops short of them.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from types import MappingProxyType
from typing import Any

import numpy as np

from ..compiling.kernels import compiled
from ..rng import mix, purpose
from .components import Component, Reach
from .records import Array, Grid, Ints

Schema = list[Any]  # [[component, rows or None, [[column, bytes, default], ...]], ...]


@dataclass(frozen=True)
class Span:
    """Where a component lies in a row. `rows` is None for a component of one row."""

    start: int
    dtype: np.dtype[Any]
    rows: int | None

    @cached_property
    def stop(self) -> int:
        return self.start + (self.dtype.itemsize * (1 if self.rows is None else self.rows) + 7) // 8

    def view(self, words: Grid) -> Array:
        """Records that share memory with `words`: shape (characters,), or (characters, rows) for owned rows."""
        if self.rows is None and len(words):
            return np.ndarray(len(words), self.dtype, words, self.start * 8, words.shape[1] * 8)
        if self.rows and len(words):
            strides = words.shape[1] * 8, self.dtype.itemsize
            return np.ndarray((len(words), self.rows), self.dtype, words, self.start * 8, strides)
        return np.zeros(len(words) if self.rows is None else (len(words), self.rows), self.dtype)


class Layout:
    def __init__(self, components: Iterable[type[Component]], *, background: bool = False) -> None:
        self.spans: dict[type[Component], Span] = {}
        self.width = self.open_width = 0
        for component in sorted(components, key=lambda c: (c.reach is Reach.MIND, c.stored_name)):
            span = Span(self.width, component.dtype, component.background_rows if background else component.owned_rows)
            self.spans[component] = span
            self.width = span.stop
            if component.reach is not Reach.MIND:
                self.open_width = span.stop

        self._blank = np.zeros((1, self.width), np.int64)
        self.salts = np.zeros(self.width, np.int64)
        for component, span in self.spans.items():
            span.view(self._blank)[...] = component.array()[0]
            self.salts[span.start : span.stop] = salts_of(component.stored_name, span.stop - span.start)

    def blank(self, count: int) -> Grid:
        """Rows that hold every default."""
        return np.repeat(self._blank, count, axis=0)

    def view(self, words: Grid, component: type[Component]) -> Array:
        return self.spans[component].view(words)

    def mask(self, components: Iterable[type[Component]]) -> Array:
        """1 for each word that belongs to one of `components`."""
        mask = np.zeros(self.width, np.int64)
        for component in components:
            if span := self.spans.get(component):
                mask[span.start : span.stop] = 1
        return mask

    def component_at(self, word: int) -> type[Component]:
        return next(component for component, span in self.spans.items() if span.start <= word < span.stop)

    def schema(self) -> Schema:
        """A description in plain data, from which stored rows can be read whatever is declared by then."""
        return [
            [
                component.stored_name,
                span.rows,
                [[column.stored_name, column.dtype.itemsize, column.default] for column in component.columns],
            ]
            for component, span in self.spans.items()
        ]


@cache
def salts_of(stored_name: str, words: int) -> list[int]:
    return [mix((purpose(stored_name) << 24) + word) for word in range(words)]


class Batch(dict[type[Component], Array]):
    """A working copy of some rows. Index it with a component to get that component's record array."""

    apart: Mapping[type[Component], Array] = MappingProxyType({})  # components whose rows are not in `words`
    placing: Grid | None = None  # a cache of where those are

    def __init__(self, layout: Layout, ids: Array, words: Grid) -> None:
        self.layout, self.ids, self.words = layout, ids, words

    def keep_apart(self, component: type[Component], rows: Array) -> None:
        self[component], self.apart, self.placing = rows, {**self.apart, component: rows}, None

    def __missing__(self, component: type[Component]) -> Array:
        self[component] = view = self.layout.spans[component].view(self.words)
        return view

    def or_blank(self, component: type[Component]) -> Array:
        """Defaults stand in for a component that the game's rules do without."""
        if component in self or component in self.layout.spans:
            return self[component]
        rows = component.array(len(self.ids))
        return rows if component.owned_rows is None else rows[:, np.newaxis]

    def clear_rows(self, component: type[Component], rows: Ints) -> None:
        span = self.layout.spans[component]
        _clear(self.words, rows, span.start, span.stop)


@compiled
def _clear(words: Grid, rows: Ints, start: int, stop: int) -> None:
    for row in rows:
        for word in range(start, stop):
            words[row, word] = 0
