"""Who holds whom. Ids fall into buckets, which move a few at a time: to a new worker, or away from one that lags."""

import numpy as np

from ...state.compiling.kernels import kernel
from ...state.rng import mix
from ...state.tables.records import Array, Ints, as_ints

BUCKETS = 1024
NOBODY = -1
_REVIEW_TICKS = 50
_LAG_RATIO, _LAG_S = 1.5, 0.002  # less of a difference is not worth a move


@kernel
def bucket_of(who: int) -> int:
    return mix(who) % BUCKETS


class Balance:
    def __init__(self) -> None:
        self.shards = 0
        self.owners: Ints = np.full(BUCKETS, NOBODY)  # the shard of each bucket
        self.told = self.owners  # what the workers take them to be
        self._wanted = self.owners
        self._seconds: list[list[float]] = []

    @property
    def shares(self) -> list[float]:
        return [count / BUCKETS for count in _counts(self.owners, self.shards).tolist()]

    @property
    def is_settled(self) -> bool:
        return self.told is self._wanted

    def regroup(self, before: list[int]) -> None:
        """The number that each shard had, or NOBODY for a new one. Only buckets that nobody holds move at once."""
        numbers = as_ints([before.index(old) if old in before else NOBODY for old in range(self.shards)] + [NOBODY])
        self.shards, self.told, self._seconds = len(before), numbers[self.told], []
        self._wanted = _shared_out(self.told, np.ones(self.shards))
        self.owners = np.where(self.told == NOBODY, self._wanted, self.told)

    def move_on(self, most_buckets: int) -> None:
        """Before orders are written."""
        moving = np.flatnonzero(self.owners != self._wanted)
        if len(moving) <= most_buckets:
            self.owners = self._wanted
        else:
            self.owners = self.owners.copy()
            self.owners[moving[:most_buckets]] = self._wanted[moving[:most_buckets]]

    def note(self, seconds: list[float]) -> None:
        """How long each shard's answer took, travel included."""
        if self.is_settled:
            self._seconds.append(seconds)
        self.told = self.owners
        if len(self._seconds) == _REVIEW_TICKS:
            usual, self._seconds = [sorted(times)[_REVIEW_TICKS // 2] for times in zip(*self._seconds, strict=True)], []
            if max(usual) > max(_LAG_RATIO * min(usual), min(usual) + _LAG_S):
                # Only half-way, since some of that time does not grow with the shard.
                self._wanted = _shared_out(self.owners, np.array(self.shares) / np.sqrt(np.maximum(usual, 1e-6)))


def _counts(owners: Ints, shards: int) -> Ints:
    return np.bincount(owners[owners != NOBODY], minlength=shards)


def _shared_out(owners: Ints, weights: Array) -> Ints:
    """With as few moves as can be. Each shard gets a bucket, so that it can show when it has recovered."""
    shards, result = len(weights), owners.copy()
    ends = np.rint(np.cumsum(weights) / weights.sum() * (BUCKETS - shards)).astype(np.int64)
    wanted = np.diff(ends, prepend=0) + 1
    spare = [np.flatnonzero(owners == shard)[count:] for shard, count in enumerate(wanted)]
    short = np.maximum(wanted - _counts(owners, shards), 0)
    result[np.concatenate([np.flatnonzero(owners == NOBODY), *spare])] = np.repeat(np.arange(shards), short)
    return result
