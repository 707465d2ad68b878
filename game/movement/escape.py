"""Whoever stands where nobody can any longer, in flames or in a new wall, scrambles to the nearest ground."""

from reachsim.api import (
    ABSENT,
    Atlas,
    Body,
    Everyone,
    Grid,
    Now,
    Phase,
    Scratch,
    When,
    Write,
    find,
    kernel,
    on_floor,
    ring_step,
    rule,
    shifted,
    tile_at,
    tiles_apart,
    walkable,
    z_of,
)

from .steps import NOWHERE, STANDING, layer_of, note_bodies, put_at

_FARTHEST_TILES, _TRAPPED_TICKS = 72, 20


@rule(When.WORLD, order=Phase.PREPARE, stored_as="scrambling")
def escape_blocked_tile(bodies: Write[Everyone[Body]], atlas: Atlas, scratch: Scratch, now: Now) -> None:
    noted = False
    for row in range(len(bodies)):
        body = bodies[row]
        if now.tick < body.ready or walkable(atlas, body.at):
            continue
        if not noted:
            note_bodies(scratch.lookup, bodies)
            noted = True
        spot = _nearest_ground(atlas, scratch.lookup, body.at)
        if spot == NOWHERE and tile_at(atlas, body.at).air:
            spot = _nearest_ground(atlas, scratch.lookup, on_floor(body.at, z_of(body.at) - 1))
        body.ready = now.tick + (_TRAPPED_TICKS if spot == NOWHERE else 1 + tiles_apart(body.at, spot))
        if spot != NOWHERE:
            put_at(scratch.lookup, body, row, spot, STANDING, atlas)


@kernel
def _nearest_ground(atlas: Atlas, taken: Grid, here: int) -> int:
    for ring in range(_FARTHEST_TILES):
        for south in range(-ring, ring + 1):
            for east in range(-ring, ring + 1, ring_step(ring, south)):
                spot = shifted(here, east, south)
                if walkable(atlas, spot) and find(taken, layer_of(spot, STANDING)) == ABSENT:
                    return spot
    return NOWHERE
