"""Someone who cannot get past remembers where until they arrive, and takes another way if there is one."""

from reachsim.api import Atlas, Body, Component, Now, Rows, Spot, Tick, can_step, corner_of, kernel, neighbour, ticks_in

_REMEMBERED_MINUTES = 180  # at the most


class Obstacle(Component, rows=6, background_rows=1, stored_as="movement_obstacle"):
    """A square metre in which someone would not let them past."""

    at: Spot
    until: Tick


@kernel
def note_obstacle(obstacles: Rows[Obstacle], spot: int, now: Now) -> None:
    oldest = obstacles[0]
    for obstacle in obstacles:
        if oldest.at != corner_of(spot, 2) and (obstacle.at == corner_of(spot, 2) or obstacle.until < oldest.until):
            oldest = obstacle
    oldest.at, oldest.until = corner_of(spot, 2), now.tick + ticks_in(now, _REMEMBERED_MINUTES)


@kernel
def forget_obstacles(obstacles: Rows[Obstacle], until: int) -> bool:
    """Those that run out by a tick. Returns whether there were any."""
    found = False
    for obstacle in obstacles:
        if obstacle.at and obstacle.until <= until:
            obstacle.at, obstacle.until, found = 0, 0, True
    return found


@kernel
def way_back(atlas: Atlas, obstacles: Rows[Obstacle], body: Body) -> int:
    """The direction out of an obstacle's metre, for someone who is in one and faces the obstacle; or -1."""
    for obstacle in obstacles:
        if obstacle.at == corner_of(body.at, 2):
            for turn in 4, 3, 5, 2, 6:
                direction = (body.facing + turn) % 8
                if corner_of(neighbour(body.at, direction), 2) != obstacle.at and can_step(atlas, body.at, direction):
                    return direction
    return -1
