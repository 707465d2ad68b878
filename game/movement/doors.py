"""Tiles that are closed to some. The locks feature decides for whom, and which stand open."""

from reachsim.api import (
    Atlas,
    Component,
    Keyring,
    Now,
    Person,
    Place,
    Rows,
    Spot,
    Tick,
    corner_of,
    kernel,
    neighbour,
    place_of,
    reason,
    tile_at,
)

LOCKED = reason("locked", "it is locked", stored_as=603729024)


class Latch(Component, world=True, rows=64, max_rows=1 << 16):
    """A lock that stands open."""

    at: Spot
    until: Tick


@kernel
def is_shut(atlas: Atlas, latches: Rows[Latch], keyring: Keyring, spot: int, now: Now) -> bool:
    tile = tile_at(atlas, spot)
    return tile.lock & keyring.barred != 0 and not tile.is_open and not is_unlocked(latches, spot, now)


@kernel
def is_unlocked(latches: Rows[Latch], spot: int, now: Now) -> bool:
    """Whether someone has opened its lock, for anyone."""
    for latch in latches:
        if latch.at == corner_of(spot, 2) and now.tick < latch.until:
            return True
    return False


@kernel
def bars_the_way(atlas: Atlas, latches: Rows[Latch], keyring: Keyring, spot: int, direction: int, now: Now) -> bool:
    """Whoever is in a doorway when it locks can still leave it."""
    ahead = neighbour(spot, direction)
    return corner_of(ahead, 2) != corner_of(spot, 2) and is_shut(atlas, latches, keyring, ahead, now)


@kernel
def is_locked_out(atlas: Atlas, place: Place, person: Person, keyring: Keyring) -> bool:
    """Without tiles: whether a lock that they cannot open lies between their home and a place."""
    return (place.locks ^ (place_of(atlas, person.home).locks if person.home else 0)) & keyring.barred != 0
