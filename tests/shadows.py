"""Symmetric shadowcasting in whole numbers, written from its geometry and for clarity, to hold the engine's against.

Light leaves the centre of the eye's tile, and each quarter of the view is a stack of rows. A tile is the stretch of
its row's centre line that it covers. A wall is seen if light falls on some of it, and an open tile if light falls on
its centre. A slope is a multiple of 1 / `whole`, which every tile's centre and ends are, so nothing is rounded.
"""

import math
from itertools import groupby

QUARTERS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def cast(opaque, eye, radius, grazes=lambda slope: False):
    """The tiles that are seen, and those that only a tie decides: by their centre or end, or where two shadows meet.

    `grazes` says whether an edge of that slope lights a tile that it touches only at the very end.
    """
    height, width = opaque.shape
    whole = 2 * math.lcm(*range(1, radius + 1))
    seen, on_an_edge = {eye}, set()

    def is_on_the_map(tile):
        return 0 <= tile[0] < width and 0 <= tile[1] < height

    def through_a_row(east, south, depth, low, high):
        half, lit = whole // (2 * depth), []
        for column in range(low // (2 * half) - 1, high // (2 * half) + 2):
            left, centre, right = (half * (2 * column + end) for end in (-1, 0, 1))
            tile = eye[0] + east * depth + south * column, eye[1] + south * depth + east * column
            if {left, centre, right} & ({low, high} - {-whole, whole}) or left < low == high < right:
                on_an_edge.add(tile)
            if (right > low or (right == low and grazes(low))) and (left < high or (left == high and grazes(high))):
                is_wall = not is_on_the_map(tile) or opaque[tile[1], tile[0]]
                lit.append((is_wall, left, right))
                if is_wall or low <= centre <= high:
                    seen.add(tile)
        gaps = [list(run) for is_wall, run in groupby(lit, lambda stretch: stretch[0]) if not is_wall]
        return [(max(low, gap[0][1]), min(high, gap[-1][2])) for gap in gaps]

    for east, south in QUARTERS:
        beams = [(-whole, whole)]
        for depth in range(1, radius + 1):
            beams = [beam for low, high in beams for beam in through_a_row(east, south, depth, low, high)]
    return {tile for tile in seen if is_on_the_map(tile) and is_within(eye, radius, tile)}, on_an_edge


def is_within(eye, radius, tile):
    return (tile[0] - eye[0]) ** 2 + (tile[1] - eye[1]) ** 2 <= radius**2
