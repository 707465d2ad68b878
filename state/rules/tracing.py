"""A trace: a digest of what each rule wrote. It is a sum, so shards cannot change it unless they change the rule."""

from collections.abc import Iterable

import numpy as np
import xxhash

from ..tables.components import Component
from ..tables.diffs import hash_rows
from ..tables.layout import Batch
from ..tables.records import Array, Ints, opaque
from ..tables.wrapping_math import MASK


class Trace(dict[str, int]):
    def add(self, key: str, digest: int) -> None:
        self[key] = (self.get(key, 0) + digest) & MASK

    def add_rows(self, key: str, batch: Batch, component: type[Component], rows: Ints | slice) -> None:
        span, ids = batch.layout.spans[component], np.array(batch.ids[rows])
        words = np.ascontiguousarray(batch.words[rows, span.start : span.stop])
        self.add(key, hash_rows(ids, words, batch.layout.salts[span.start : span.stop], 0, np.empty_like(ids)))

    def add_records(self, key: str, records: Array) -> None:
        self.add(key, sum(map(xxhash.xxh3_64_intdigest, opaque(records).tolist())))

    def merge(self, entries: Iterable[tuple[str, int]]) -> None:
        for key, digest in entries:
            self.add(key, digest)

    def take(self) -> list[tuple[str, int]]:
        entries = list(self.items())
        self.clear()
        return entries
