"""Keeps the cause log and the history, in stretches in the store, and bounds them by dropping what no belief reaches.

Collecting reads every mind, so it is done in the background, and only once the two have doubled. They are outside
the hash, so it does not matter on which tick that finishes.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from itertools import groupby, islice
from operator import attrgetter

import numpy as np
import zstandard

from ...knowledge.provenance import Chains, anchored_in, occurrences_in, still_needed
from ...state.causes import Cause
from ...state.history import Occurrence
from ...state.tables.copies import TableCopy
from ...state.tables.layout import Batch, Layout
from ...state.tables.records import Array, Record, as_ints, take_rows
from ...storage.codec import Codec
from ...storage.store import Store
from ...storage.stored import Kind, Stored

SLACK_BYTES = 1 << 19
_SLACK_BYTES_A_MIND = 32  # so that a million are not all read for the sake of a megabyte
LATEST_OCCURRENCES = 2000  # are kept even if nobody believes them, and as many that are not everyday ones
LOGS: dict[Kind, type[Record]] = {Kind.CAUSES: Cause, Kind.HISTORY: Occurrence}
_STRETCH_BYTES = 1 << 16
_MINDS_AT_ONCE = 256

_Sifted = dict[Kind, tuple[list[int], Array]]  # for each log: the stretches that were read, and what is left of them


class CauseStore:
    def __init__(self, store: Store) -> None:
        self._unsealed = {kind: bytearray() for kind in LOGS}
        self._bytes = sum(zstandard.frame_content_size(one.blob) for kind in LOGS for one in store.all_of(kind))
        self._needed_bytes = 0
        self._chains: Chains | None = None  # a cache, made when someone first asks why
        self._unchained = bytearray()
        self._collecting: Future[_Sifted] | None = None

    def is_overgrown(self, people: int) -> bool:
        slack = max(SLACK_BYTES, _SLACK_BYTES_A_MIND * people)
        return self._collecting is None and self._bytes > 2 * self._needed_bytes + slack

    def add(self, entries: bytes, occurrences: bytes, store: Store, tick: int) -> None:
        self._unsealed[Kind.CAUSES] += entries
        self._unsealed[Kind.HISTORY] += occurrences
        self._bytes += len(entries) + len(occurrences)
        if self._chains:
            self._unchained += entries
        if max(map(len, self._unsealed.values())) > _STRETCH_BYTES:
            self.seal(store, tick)
        if self._collecting and self._collecting.done():
            collected, self._collecting = self._collecting, None
            with suppress(sqlite3.Error):  # a full disk is reported by whoever needs it more
                self._replace(store, collected.result())

    def seal(self, store: Store, tick: int) -> None:
        """Move what has been added into the store. Comes before any flush."""
        for kind, unsealed in self._unsealed.items():
            if unsealed:
                store.add([Stored(kind, tick, 0, zstandard.compress(unsealed))])
                unsealed.clear()

    def entries(self, store: Store) -> Array:
        return _entries(Cause, store.all_of(Kind.CAUSES), bytes(self._unsealed[Kind.CAUSES]))

    def history(self, store: Store) -> Array:
        """Each occurrence once, in order of time."""
        return _each_once(_entries(Occurrence, store.all_of(Kind.HISTORY), bytes(self._unsealed[Kind.HISTORY])))

    def chains(self, store: Store) -> Chains:
        if self._chains is None:
            self._chains = Chains()
            self._chains.add(self.entries(store))
        elif self._unchained:
            self._chains.add(_entries(Cause, (), bytes(self._unchained)))
        self._unchained.clear()
        return self._chains

    def collect(self, store: Store, tick: int, live: list[tuple[Layout, TableCopy]], codecs: dict[int, Codec]) -> None:
        """`live` holds copies of the live tables, and the codecs are the background thread's own."""

        def sift(records: Iterator[Stored]) -> _Sifted:
            anchors, held, stretches = list[Array](), [as_ints([])], {kind: list[Stored]() for kind in LOGS}

            def read(batch: Batch) -> None:
                anchors.extend(anchored_in(batch))
                held.extend(occurrences_in(batch))

            for table in live:
                for batch in _batches_of(*table):
                    read(batch)
            for kind, group in groupby(records, attrgetter("kind")):
                if kind in LOGS:
                    stretches[Kind(kind)] = list(group)
                while kind in codecs and (some := list(islice(group, _MINDS_AT_ONCE))):
                    ids, words = as_ints([mind.id for mind in some]), codecs[kind].unpack([mind.blob for mind in some])
                    read(Batch(codecs[kind].layout, ids, words))
            believed = np.concatenate(held)
            history = _still_believed(_each_once(_entries(Occurrence, stretches[Kind.HISTORY])), believed)
            causes = still_needed(_entries(Cause, stretches[Kind.CAUSES]), anchors, believed)
            left = {Kind.CAUSES: causes, Kind.HISTORY: history}
            return {kind: ([stretch.id for stretch in read], left[kind]) for kind, read in stretches.items() if read}

        self.seal(store, tick)
        self._collecting = store.flush(tick, sift)

    def _replace(self, store: Store, sifted: _Sifted) -> None:
        self._needed_bytes, self._chains = sum(needed.nbytes for _, needed in sifted.values()), None
        for kind, (stretches, needed) in sifted.items():
            dropped = filter(None, store.take(kind, stretches))
            self._bytes += needed.nbytes - sum(zstandard.frame_content_size(record.blob) for record in dropped)
            store.add([Stored(kind, stretches[-1], 0, zstandard.compress(needed.tobytes()))])


def _still_believed(history: Array, held: Array) -> Array:
    """With the latest, and with whatever caused any of those."""
    kept = np.isin(history["id"], held)
    kept[-LATEST_OCCURRENCES:] = kept[np.flatnonzero(history["everyday"] == 0)[-LATEST_OCCURRENCES:]] = True
    while (causes := np.isin(history["id"], history["cause"][kept]) & ~kept).any():
        kept |= causes
    return take_rows(history, kept)


def _each_once(history: Array) -> Array:
    first = take_rows(history, np.unique(history["id"], return_index=True)[1])
    return take_rows(first, np.argsort(first["tick"], kind="stable"))


def _batches_of(layout: Layout, table: TableCopy) -> Iterator[Batch]:
    for rows in table.pieces():
        yield Batch(layout, rows[:, 0].copy(), rows[:, 1:].copy())


def _entries(record: type[Record], stretches: Iterable[Stored], latest: bytes = b"") -> Array:
    return np.frombuffer(b"".join([*(zstandard.decompress(one.blob) for one in stretches), latest]), record.dtype)
