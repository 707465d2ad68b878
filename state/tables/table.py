"""A table: rows of one layout, keyed by id, with a digest that every change keeps up to date.

Rows are never edited in place. `checkout` makes a working copy and `commit` turns the edits into a patch, so no change
can miss the hash or the workers.
"""

import weakref
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ..compiling.kernels import compiled
from ..rng import purpose
from .components import Component
from .copies import TableCopy
from .diffs import INVALID, PATCH_COLUMNS, hash_change, hash_rows, store_rows, write_patch
from .fast_words import prefetch
from .hash_map import ABSENT, drop, find, find_all, index_of, put, put_all
from .layout import Batch, Layout
from .records import Array, Grid, Ints, sparse_zeros
from .wrapping_math import MASK

NO_PATCH = np.zeros((0, PATCH_COLUMNS), np.int64)
_MOST_LENT = 256
_HUGE_WORDS = 1 << 22


class Edit(IntEnum):
    INSERT = 0
    REMOVE = 1
    PATCH = 2


class Change(NamedTuple):
    """One edit, in a form that a copy of the table can repeat. The first column of `rows` is the id."""

    table: str
    edit: int
    rows: Grid


class ChangeLog(list[Change]):
    is_kept = False  # only while a worker holds a copy


class UndeclaredWriteError(Exception):
    def __init__(self, component: type[Component]) -> None:
        self.component = component


class Table:
    def __init__(self, name: str, layout: Layout, log: ChangeLog | None = None) -> None:
        self.name, self.layout, self.digest = name, layout, 0
        self.on_membership: Callable[[Ints, int], None] | None = None  # gets ids that come, with 1, or go, with -1
        self._log, self._salt, self._count = ChangeLog() if log is None else log, purpose(name), 0
        self._copies: list[weakref.ref[TableCopy]] = []
        self._ids = np.zeros(0, np.int64)
        self._words = np.zeros((0, layout.width), np.int64)
        self._index = index_of(self._ids)
        self._anything = np.ones(layout.width, np.int64)
        self._patch = np.empty((2 * layout.width + 256, PATCH_COLUMNS), np.int64)
        self.words_compared = self.words_changed = 0
        self._sorted: Ints | None = None
        self._whole: Batch | None = None
        self._bench = np.zeros(0, np.int64)
        self._lent: dict[tuple[int, int], Batch] = {}

    def __len__(self) -> int:
        return self._count

    def __contains__(self, who: int) -> bool:
        return find(self._index, who) != ABSENT

    @property
    def ids(self) -> Ints:
        """Every id, in no particular order. Nothing that is simulated may depend on that order."""
        return self._ids[: self._count]

    @property
    def index(self) -> Grid:
        """From id to slot, for kernels."""
        return self._index

    @property
    def sorted_ids(self) -> Ints:
        if self._sorted is None:
            self._sorted = np.sort(self.ids)
        return self._sorted

    def slots(self, ids: Ints) -> Ints:
        """Where each id stands in `ids` and `column`; ABSENT if it is not here."""
        return find_all(self._index, ids)

    def holds(self, ids: Ints) -> Array:
        return np.not_equal(self.slots(ids), ABSENT)

    @property
    def words(self) -> Grid:
        """Every row, by slot, without a copy. For reading only."""
        return self._words[: self._count]

    def column(self, component: type[Component]) -> Array:
        """A component's records, by slot, without a copy. For reading only."""
        return self.whole()[component]

    def whole(self) -> Batch:
        """Every row, by slot, without a copy. For reading only."""
        if self._whole is None:
            self._whole = Batch(self.layout, self.ids, self.words)
        return self._whole

    def checkout(self, ids: Ints, *, minds: bool = True) -> Batch:
        width = self.layout.width if minds else self.layout.open_width
        words = np.empty((len(ids), width), np.int64)
        _copy_out(self._index, self._words, ids, words)
        return Batch(self.layout, ids, words)

    def borrow(self, ids: Ints, *, minds: bool = True) -> Batch:
        """A checkout for every tick. It reuses its memory and its views, so it is good only until the next one."""
        width = self.layout.width if minds else self.layout.open_width
        if (batch := self._lent.get((len(ids), width))) is None:
            if len(self._bench) < len(ids) * width or len(self._lent) > _MOST_LENT:
                self._bench, self._lent = sparse_zeros((max(2 * len(ids) * width, len(self._bench)),), np.int64), {}
            words = self._bench[: len(ids) * width].reshape(len(ids), width)
            batch = self._lent[len(ids), width] = Batch(self.layout, ids, words)
        batch.ids = ids
        _copy_out(self._index, self._words, ids, batch.words)
        return batch

    def words_of(self, ids: Ints, words: Ints) -> Grid:
        chosen = np.empty((len(ids), len(words)), np.int64)
        _pick(self._index, self._words, ids, words, chosen)
        return chosen

    def copy(self) -> TableCopy:
        """Of every row as it is now. It takes next to no time until it is read."""
        copy = TableCopy(self.ids, self._words)
        self._copies = [*(one for one in self._copies if one()), weakref.ref(copy)]
        return copy

    def commit(self, batch: Batch, writable: Ints | None = None) -> tuple[Grid, int]:
        """Store an edited batch. Returns the patch and the change in the digest."""
        allowed, ids, words = self._anything if writable is None else writable, batch.ids, batch.words
        patch, row, change = NO_PATCH, 0, 0
        self.words_compared += words.size
        for copy in self._unread_copies():
            slots = self.slots(ids)
            rows, changing = np.divmod(np.flatnonzero(self._words[slots, : words.shape[1]] != words), words.shape[1])
            copy.keep_words(slots[rows], changing)
        while row < len(ids):
            row, count, more = store_rows(
                self._index, self._words, self.layout.salts, self._salt, allowed, ids, words, row, self._patch
            )
            if more == INVALID:
                raise UndeclaredWriteError(self.layout.component_at(self._patch[count - 1, 1]))
            if count:
                patch = (
                    self._patch[:count].copy() if patch is NO_PATCH else np.concatenate((patch, self._patch[:count]))
                )
                change = (change + more) & MASK
            if row < len(ids):
                self._patch = np.empty((2 * len(self._patch), PATCH_COLUMNS), np.int64)
        if patch is not NO_PATCH:
            self.digest = (self.digest + change) & MASK
            self.words_changed += len(patch)
            self._record(Edit.PATCH, patch)
        return patch, change

    def hash_change(self, patch: Grid, writable: Ints | None = None) -> int:
        allowed = self._anything if writable is None else writable
        return hash_change(self._index, self._words, self.layout.salts, self._salt, allowed, patch)

    def write(self, patch: Grid, change: int) -> None:
        """Apply a patch whose `hash_change` is known. It is not logged: whoever made it has it already."""
        for copy in self._unread_copies():
            copy.keep_words(self.slots(patch[:, 0].copy()), patch[:, 1])
        write_patch(self._index, self._words, patch)
        self.digest = (self.digest + change) & MASK

    def insert(self, ids: Ints, words: Grid) -> None:
        self._append(ids, words)
        self.digest = (self.digest + self._hash(ids, words)) & MASK
        if self._log.is_kept:
            self._record(Edit.INSERT, np.concatenate((ids[:, np.newaxis], words), axis=1))

    def remove(self, ids: Ints) -> Batch:
        batch = self.checkout(ids)
        self._drop(ids)
        self.digest = (self.digest - self._hash(ids, batch.words)) & MASK
        self._record(Edit.REMOVE, ids[:, np.newaxis].copy())
        return batch

    def repeat(self, edit: int, rows: Grid) -> None:
        """Make an edit that the original of this table has made. Only the original keeps the digest."""
        if edit == Edit.PATCH:
            write_patch(self._index, self._words, rows)
        elif edit == Edit.INSERT:
            self._append(rows[:, 0].copy(), rows[:, 1:])
        else:
            self._drop(rows[:, 0].copy())

    def digest_from_scratch(self) -> int:
        return self._hash(self.ids, self._words[: self._count])

    def _hash(self, ids: Ints, words: Grid) -> int:
        return hash_rows(ids, words, self.layout.salts, self._salt, np.empty(len(ids), np.int64))

    def _record(self, edit: Edit, rows: Grid) -> None:
        if self._log.is_kept and len(rows):
            self._log.append(Change(self.name, edit, rows))

    def _append(self, ids: Ints, words: Grid) -> None:
        start, stop = self._count, self._count + len(ids)
        if stop > len(self._ids):
            self._grow(2 * stop)
        self._ids[start:stop], self._words[start:stop] = ids, words
        put_all(self._index, ids, start)
        self._count, self._sorted, self._whole = stop, None, None
        if self.on_membership:
            self.on_membership(ids, 1)

    def _drop(self, ids: Ints) -> None:
        for copy in self._unread_copies():
            copy.keep_rows(np.concatenate((self.slots(ids), np.arange(self._count - len(ids), self._count))))
        _remove(self._index, self._ids, self._words, self._count, ids)
        self._count, self._sorted, self._whole = self._count - len(ids), None, None
        if self.on_membership:
            self.on_membership(ids, -1)

    def _unread_copies(self) -> list[TableCopy]:
        if not self._copies:
            return []
        copies = [copy for one in self._copies if (copy := one()) and not copy.is_finished]
        self._copies = [*map(weakref.ref, copies)]
        return copies

    def _grow(self, room: int) -> None:
        # NumPy asks for huge pages, without which each row of a large table costs a walk of the page tables.
        zeros = np.zeros if room * self.layout.width > _HUGE_WORDS else sparse_zeros
        ids, words = np.zeros(room, np.int64), zeros((room, self.layout.width), np.int64)
        ids[: self._count], words[: self._count] = self.ids, self._words[: self._count]
        self._ids, self._words, self._copies = ids, words, []  # the rows that those read will never change again
        self._index = index_of(self.ids, room)


@compiled
def _copy_out(index: Grid, stored: Grid, ids: Ints, words: Grid) -> None:
    for row in range(len(ids)):
        slot = find(index, ids[row])
        if slot == ABSENT:
            raise KeyError("the table has no such row")
        old, new = stored[slot], words[row]
        if row + 1 < len(ids):
            following = find(index, ids[row + 1])
            for word in range(0, min(len(new), 64), 8):
                prefetch(stored, following, word)
        for word in range(len(new)):
            new[word] = old[word]


@compiled
def _pick(index: Grid, stored: Grid, ids: Ints, words: Ints, chosen: Grid) -> None:
    for row in range(len(ids)):
        slot = find(index, ids[row])
        for number in range(len(words)):
            chosen[row, number] = stored[slot, words[number]]


@compiled
def _remove(index: Grid, ids: Ints, words: Grid, count: int, leaving: Ints) -> None:
    """The last row fills each hole, so rows stay dense."""
    for who in leaving:
        slot = find(index, who)
        count -= 1
        ids[slot] = ids[count]
        hole, last = words[slot], words[count]
        for word in range(len(hole)):
            hole[word] = last[word]
        put(index, ids[slot], slot)
        drop(index, who)
