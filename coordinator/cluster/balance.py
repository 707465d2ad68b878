"""Who holds whom. Ids fall into buckets, and buckets move from workers that lag to workers that wait."""

import numpy as np

from ...state.compiling.kernels import kernel
from ...state.rng import mix
from ...state.tables.records import Ints

BUCKETS = 1024
_REVIEW_TICKS = 50
_LAG_RATIO, _LAG_S = 1.5, 0.002  # less of a difference is not worth a move


@kernel
def bucket_of(who: int) -> int:
    return mix(who) % BUCKETS


class Balance:
    def __init__(self, shards: int) -> None:
        self.shards = shards
        self.owners: Ints = np.arange(BUCKETS) % max(shards, 1)  # the shard of each bucket
        self.told = self.owners  # what the workers take them to be
        self._seconds: list[list[float]] = []

    @property
    def shares(self) -> list[float]:
        return [count / BUCKETS for count in np.bincount(self.owners, minlength=self.shards).tolist()]

    def note(self, seconds: list[float]) -> None:
        """How long each shard's answer took, travel included."""
        self.told = self.owners
        self._seconds.append(seconds)
        if len(self._seconds) == _REVIEW_TICKS:
            usual, self._seconds = np.median(self._seconds, axis=0), []
            if usual.max() > max(_LAG_RATIO * usual.min(), usual.min() + _LAG_S):
                # Only half-way, since some of that time does not grow with the shard.
                self._share_out(np.array(self.shares) / np.sqrt(np.maximum(usual, 1e-6)))

    def _share_out(self, weights: np.ndarray) -> None:
        """With as few moves as can be. Each shard keeps a bucket, so that it can show when it has recovered."""
        ends = np.rint(np.cumsum(weights) / weights.sum() * (BUCKETS - self.shards)).astype(np.int64)
        wanted = np.diff(ends, prepend=0) + 1
        spare = [np.flatnonzero(self.owners == shard)[count:] for shard, count in enumerate(wanted)]
        short = np.maximum(wanted - np.bincount(self.owners, minlength=self.shards), 0)
        self.owners = self.owners.copy()
        self.owners[np.concatenate(spare)] = np.repeat(np.arange(self.shards), short)
