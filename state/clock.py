"""Game time, and the `Now` that every rule can ask for."""

from .characters import Presence
from .compiling.kernels import kernel
from .rng import roll
from .tables.records import Int64, Record

MINUTES_PER_DAY = 1440  # game-minutes
LAST_TICK = 2_000_000_000  # leaves room in a 32-bit column for deadlines set near the end


class Now(Record):
    """The game's time and seed."""

    seed: Int64
    tick: Int64
    minute: Int64  # since the midnight before the game began
    ticks_per_minute: Int64


@kernel
def dice(now: Now, who: int, why: int) -> int:
    """This tick's roll for one character and one purpose."""
    return roll(now.seed, now.tick, who, why)


@kernel
def happens(now: Now, who: int, why: int, per_mille: int) -> bool:
    """True by chance, on so many ticks in a thousand. `why` comes from `purpose`."""
    return dice(now, who, why) % 1000 < per_mille


@kernel
def trait(now: Now, who: int, why: int) -> int:
    """A roll that is the same on every tick."""
    return roll(now.seed, -1, who, why)


@kernel
def share_of(now: Now, who: int, why: int, amount: int, parts: int) -> int:
    """`amount / parts`, rounded by a roll, so that small amounts still add up over many steps."""
    return (amount + dice(now, who, why) % parts) // parts


@kernel
def ticks_in(now: Now, minutes: int) -> int:
    """Capped, so that a deadline fits in a `Tick`."""
    return min(minutes * now.ticks_per_minute, 100_000_000)


@kernel
def weekday(minute: int) -> int:
    """From 0 for Monday, which is day 1, to 6."""
    return minute // MINUTES_PER_DAY % 7


@kernel
def is_between(minute: int, start: int, stop: int) -> bool:
    """Whether the time of day is from `start` until `stop`, which may be after midnight. If they are equal, always."""
    return (minute - start) % MINUTES_PER_DAY <= (stop - start - 1) % MINUTES_PER_DAY


@kernel
def is_due(now: Now, who: int, minutes: int) -> bool:
    """For a minute rule: true once in so many minutes, at different times for different people."""
    return (now.minute + who // now.ticks_per_minute) % minutes == 0


def clock_text(minute: int) -> str:
    day, minute = divmod(minute, MINUTES_PER_DAY)
    return f"day {day + 1}, {minute // 60:02}:{minute % 60:02}"


@kernel
def minutes_away(presence: Presence, now: Now) -> int:
    """For thaw rules: how long the character was frozen."""
    return (now.tick - presence.since) // now.ticks_per_minute
