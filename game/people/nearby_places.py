"""Choosing among a region's places."""

from reachsim.api import (
    FAR,
    Atlas,
    Catalog,
    Place,
    floors_apart,
    kernel,
    mix,
    place_of,
    places_in,
    same_floor,
    tiles_along_axes,
)

_FLOOR_TILES = 2  # how much farther each floor makes a place seem


@kernel
def place_near(atlas: Atlas, start: Place, spot: int, kind: int, buildings: int, within: int, dice: int) -> int:
    """A place of this kind that can be reached from `spot` in `start`, or 0.

    Its chance follows its draw `within` so many tiles, and falls to none at twice that; if there is none, it is the
    nearest. `buildings` has a bit for each that will do, or is 0 for any.
    """
    chosen = nearest = total = 0
    least = 2 * FAR
    for row in places_in(atlas, start.id):
        place = atlas.places[row]
        if place.kind != kind or not (place.wing == start.wing or same_floor(place.corner, spot)):
            continue
        suits = buildings == 0 or place.building < 0 or buildings >> place.building & 1 == 1
        distance = tiles_along_axes(spot, place.entrance) + _FLOOR_TILES * floors_apart(spot, place.entrance)
        distance += 0 if suits else FAR
        if distance < least:
            nearest, least = place.id, distance
        if distance < 2 * within:
            weight = place.draw * min(within, 2 * within - distance)
            total += weight
            if mix(dice + place.id) % total < weight:
                chosen = place.id
    return chosen or nearest


@kernel
def is_post(place: Place, catalog: Catalog) -> bool:
    """Whether guards are looked for there."""
    return place.building >= 0 and catalog.basics[0].posts >> place.building & 1 == 1


@kernel
def post_near(atlas: Atlas, catalog: Catalog, place: int) -> int:
    """The nearest place of the region where guards are looked for, or 0."""
    nearest, least, spot = 0, FAR, place_of(atlas, place).entrance
    for row in places_in(atlas, place):
        post = atlas.places[row]
        tiles = tiles_along_axes(spot, post.entrance) + floors_apart(spot, post.entrance)
        if is_post(post, catalog) and not post.closed and tiles < least:
            nearest, least = post.id, tiles
    return nearest
