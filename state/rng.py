"""Randomness as a pure function of (seed, tick, id, purpose): there is no generator to save or keep in step."""

import zlib

from .compiling.kernels import kernel
from .tables.wrapping_math import plus, times, widened

PURPOSES: set[str] = set()  # every name that has been given a number


@kernel
def mix(value: int) -> int:
    """Scramble 63 bits, one to one."""
    bits = plus(widened(value), 0x1E3779B97F4A7C15)
    bits = times(bits ^ (bits >> 30), 0x3F58476D1CE4E5B9)
    bits = times(bits ^ (bits >> 27), 0x14D049BB133111EB)
    return bits ^ (bits >> 31)


@kernel
def roll(seed: int, tick: int, who: int, why: int) -> int:
    """A number from 0 to 2**63 - 1. Take it modulo what you need."""
    return mix(mix(mix(mix(seed) ^ widened(tick)) ^ widened(who)) ^ widened(why))


@kernel
def between(dice: int, low: int, high: int) -> int:
    """Turn a roll into a number from `low` to `high`, both included."""
    return low + dice % (high - low + 1)


def purpose(name: str) -> int:
    """A stable, positive 31-bit number for a name, so that rolls made for different ends are unrelated."""
    PURPOSES.add(name)
    return zlib.crc32(name.encode()) % 0x7FFFFFFF + 1


class Dice:
    """A numbered series of rolls, for generators written in plain Python."""

    def __init__(self, seed: int, who: int, why: str) -> None:
        self.key, self.count = roll(seed, 0, who, purpose(why)), 0

    def between(self, low: int, high: int) -> int:
        self.count += 1
        return between(mix(self.key + self.count), low, high)

    def weighted(self, weights: list[int]) -> int:
        """An index into `weights`."""
        left = self.between(0, sum(weights) - 1)
        for index, weight in enumerate(weights):
            left -= weight
            if left < 0:
                return index
        raise AssertionError("unreachable: the roll is below the sum")
