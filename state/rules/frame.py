"""Calls compiled rules one after another without coming back to Python, though each is compiled on its own.

A frame holds everything that any rule is given, as compiled code lays it out. Each rule has a list of addresses in it.
"""

from itertools import compress
from operator import is_not
from time import perf_counter
from typing import Any

import numpy as np

from ..compiling.intrinsics import call_at, native_layout, native_length
from ..compiling.kernels import compiled, kernel
from ..tables.layout import Batch, Layout
from ..tables.records import Grid, Ints, as_ints
from .declaration import Rule, Source
from .rulebook import Rulebook

_SLOT = 9  # the words of an array of one or two axes
_OFFSET, _ITEM_BYTES, _OWNED_ROWS, _OWN_STRIDE = range(4)  # the columns of a placing
_BATCHES = Source.OWN, Source.EVERYONE, Source.WORLD


class Frame:
    def __init__(self, book: Rulebook, shared: dict[type, Any]) -> None:
        rules, self._shared = [rule for rule in book.rules if rule.is_native], shared
        self._numbers = {component: number for number, component in enumerate(book.components)}
        self._placings: dict[Layout, Grid] = {}
        self._types = {
            one.subject: kind
            for rule in rules
            for one, kind in zip(rule.parameters, rule.types, strict=True)
            if one.source is Source.SHARED
        }
        self._starts: dict[Any, int] = {}
        length = _SLOT * (1 + len(_BATCHES) * len(self._numbers))
        for subject, kind in self._types.items():
            self._starts[subject], length = length, length + native_length(kind)
        self._words = np.zeros(length, np.int64)
        self._arguments = {rule: self._addresses(rule) for rule in rules}
        self._homes = [(self._starts[subject], native_layout(kind)) for subject, kind in self._types.items()]
        self._held: list[Any] = [None] * len(self._types)
        self.seconds = 0.0
        self.cursor = np.zeros(2, np.int64)  # the rule that is being run, and how far it has come

    def calls(self, rules: list[Rule]) -> Grid:
        """For `run`: each rule's machine code, and its addresses."""
        return as_ints([[rule.compiled.address, self._arguments[rule].ctypes.data] for rule in rules if rule.compiled])

    def run(self, calls: Grid, own: Batch, everyone: Batch, world: Batch, rows: Ints) -> bool:
        """Go on from the `cursor`. Returns False if a rule has stopped for its outlets to be emptied."""
        if any(map(is_not, now := [*map(self._shared.__getitem__, self._types)], self._held)):
            self._refresh(now)
        mine, all_of, worlds, began = self._placing(own), self._placing(everyone), self._placing(world), perf_counter()
        stopped = _run(
            self._words, calls, self.cursor, rows, own.words, mine, everyone.words, all_of, world.words, worlds
        )
        self.seconds += perf_counter() - began
        return not stopped

    def _addresses(self, rule: Rule) -> Ints:
        starts = [
            self._starts[one.subject]
            if one.source is Source.SHARED
            else _SLOT * (1 + one.source * len(self._numbers) + self._numbers[one.subject])
            for one in rule.parameters
        ]
        addresses: Ints = self._words.ctypes.data + 8 * as_ints([0, *starts])
        return addresses

    def _refresh(self, now: list[Any]) -> None:
        for (start, layout), value in compress(zip(self._homes, now, strict=True), map(is_not, now, self._held)):
            words = layout(value)
            self._words[start : start + len(words)] = words
        self._held = now  # which keeps their memory alive

    def _placing(self, batch: Batch) -> Grid:
        """Where each component lies in a row, or for one that is kept apart, in memory."""
        if (placing := self._placings.get(batch.layout)) is None:
            placing = self._placings[batch.layout] = np.zeros((len(self._numbers), 4), np.int64)
            for component, span in batch.layout.spans.items():
                placing[self._numbers[component]] = (
                    8 * span.start,
                    span.dtype.itemsize,
                    -1 if span.rows is None else span.rows,
                    0,
                )
        if not batch.apart:
            return placing
        if batch.placing is None:
            batch.placing = placing.copy()
            for component, rows in batch.apart.items():
                batch.placing[self._numbers[component]] = (
                    rows.ctypes.data,
                    rows.itemsize,
                    rows.shape[1],
                    rows.shape[1] * rows.itemsize or 1,
                )
        return batch.placing


@kernel
def _put_array(frame: Ints, at: int, address: int, item_bytes: int, count: int, stride: int, owned_rows: int) -> None:
    frame[at + 2], frame[at + 3], frame[at + 4], frame[at + 5] = count * abs(owned_rows), item_bytes, address, count
    if owned_rows < 0:
        frame[at + 6] = stride
    else:
        frame[at + 6], frame[at + 7], frame[at + 8] = owned_rows, stride, item_bytes


@kernel
def _put_batch(frame: Ints, number: int, words: Grid, placing: Grid) -> None:
    for row in range(len(placing)):
        is_apart = placing[row, _OWN_STRIDE] != 0
        address = placing[row, _OFFSET] + (0 if is_apart else np.int64(words.ctypes.data))
        stride, at = placing[row, _OWN_STRIDE] or 8 * words.shape[1], _SLOT * (1 + number * len(placing) + row)
        _put_array(frame, at, address, placing[row, _ITEM_BYTES], len(words), stride, placing[row, _OWNED_ROWS])


@compiled
def _run(
    frame: Ints,
    calls: Grid,
    cursor: Ints,
    rows: Ints,
    own: Grid,
    own_placing: Grid,
    everyone: Grid,
    everyone_placing: Grid,
    world: Grid,
    world_placing: Grid,
) -> int:
    _put_array(frame, 0, np.int64(rows.ctypes.data), 8, len(rows), 8, -1)  # type: ignore[arg-type]
    _put_batch(frame, 0, own, own_placing)
    _put_batch(frame, 1, everyone, everyone_placing)
    _put_batch(frame, 2, world, world_placing)
    while cursor[0] < len(calls):
        cursor[1] = call_at(calls[cursor[0], 0], calls[cursor[0], 1], cursor[1])
        if cursor[1] != len(rows):
            return 1
        cursor[0], cursor[1] = cursor[0] + 1, 0
    return 0
