"""Keeps the cause log, in stretches in the store, and bounds it by dropping the entries that no belief reaches.

Collecting reads every mind, so it is done in the background, and only once the log has doubled. The log is outside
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

from ...knowledge.provenance import Chains, anchored_in, still_needed
from ...state.causes import Cause
from ...state.tables.copies import TableCopy
from ...state.tables.layout import Batch, Layout
from ...state.tables.records import Array, as_ints
from ...storage.codec import Codec
from ...storage.store import Store
from ...storage.stored import Kind, Stored

SLACK_BYTES = 1 << 19
_STRETCH_BYTES = 1 << 16
_MINDS_AT_ONCE = 256


class CauseStore:
    def __init__(self, store: Store) -> None:
        self._unsealed = bytearray()
        self._bytes = sum(zstandard.frame_content_size(record.blob) for record in store.all_of(Kind.CAUSES))
        self._needed_bytes = 0
        self._chains: Chains | None = None  # a cache, made when someone first asks why
        self._unchained = bytearray()
        self._collecting: Future[tuple[list[int], Array]] | None = None

    @property
    def is_overgrown(self) -> bool:
        return self._collecting is None and self._bytes > 2 * self._needed_bytes + SLACK_BYTES

    def add(self, entries: bytes, store: Store, tick: int) -> None:
        self._unsealed += entries
        self._bytes += len(entries)
        if self._chains:
            self._unchained += entries
        if len(self._unsealed) > _STRETCH_BYTES:
            self.seal(store, tick)
        if self._collecting and self._collecting.done():
            collected, self._collecting = self._collecting, None
            with suppress(sqlite3.Error):  # a full disk is reported by whoever needs it more
                self._replace(store, *collected.result())

    def seal(self, store: Store, tick: int) -> None:
        """Move what has been added into the store. Comes before any flush."""
        if self._unsealed:
            store.add([Stored(Kind.CAUSES, tick, 0, zstandard.compress(self._unsealed))])
            self._unsealed.clear()

    def entries(self, store: Store) -> Array:
        return _entries(store.all_of(Kind.CAUSES), bytes(self._unsealed))

    def chains(self, store: Store) -> Chains:
        if self._chains is None:
            self._chains = Chains()
            self._chains.add(self.entries(store))
        elif self._unchained:
            self._chains.add(_entries((), bytes(self._unchained)))
        self._unchained.clear()
        return self._chains

    def collect(self, store: Store, tick: int, live: list[tuple[Layout, TableCopy]], codecs: dict[int, Codec]) -> None:
        """`live` holds copies of the live tables, and the codecs are the background thread's own."""

        def sift(records: Iterator[Stored]) -> tuple[list[int], Array]:
            anchors, stretches = [part for table in live for part in _anchors_in(*table)], []
            for kind, group in groupby(records, attrgetter("kind")):
                if kind == Kind.CAUSES:
                    stretches = list(group)
                while kind in codecs and (some := list(islice(group, _MINDS_AT_ONCE))):
                    ids, words = as_ints([mind.id for mind in some]), codecs[kind].unpack([mind.blob for mind in some])
                    anchors += anchored_in(Batch(codecs[kind].layout, ids, words))
            return [stretch.id for stretch in stretches], still_needed(_entries(stretches, b""), anchors)

        self.seal(store, tick)
        self._collecting = store.flush(tick, sift)

    def _replace(self, store: Store, stretches: list[int], needed: Array) -> None:
        dropped = filter(None, store.take(Kind.CAUSES, stretches))
        self._bytes += needed.nbytes - sum(zstandard.frame_content_size(record.blob) for record in dropped)
        self._needed_bytes, self._chains = needed.nbytes, None
        store.add([Stored(Kind.CAUSES, stretches[-1], 0, zstandard.compress(needed.tobytes()))])


def _anchors_in(layout: Layout, table: TableCopy) -> Iterator[Array]:
    rows = table.rows()
    for start in range(0, len(rows), _MINDS_AT_ONCE):
        some = rows[start : start + _MINDS_AT_ONCE]
        yield from anchored_in(Batch(layout, some[:, 0].copy(), some[:, 1:].copy()))


def _entries(stretches: Iterable[Stored], latest: bytes) -> Array:
    return np.frombuffer(
        b"".join([*(zstandard.decompress(stretch.blob) for stretch in stretches), latest]), Cause.dtype
    )
