"""Lays out a district's streets on the lattice of its blocks.

In a Grid they are straight, and unevenly spaced. An Organic layout moves the corners, bends each street by up to 45°,
varies its width, and leaves some out. The two through the middle are always there, and join every district to the next.
"""

from collections.abc import Collection, Iterator
from itertools import pairwise, product
from typing import Annotated

import numpy as np

from ...state.compiling.kernels import compiled
from ...state.rng import Dice
from ...state.spots import Direction
from ...state.tables.records import Array, Rows, Shape, rows_from
from ..map.plans import BLOCK, BLOCKS, Layout, Street
from .noise import Window

Point = tuple[int, int]
MIDDLE = BLOCKS // 2
PAVEMENT = 1  # metres, on each side
_MAIN, _LANE = 4, 2
_RISES = 0, 27, 58, 100  # in a hundred, at 0°, 15°, 30° and 45°


class Streets:
    """Points are (along, across) the district's grain until `rows`, so one piece of code serves for either grain."""

    def __init__(
        self, dice: Dice, layout: Layout, barred: Collection[int], *, spans: bool, open_blocks: int, drift: int
    ) -> None:
        self._dice, self._organic, self.turned = dice, layout == Layout.ORGANIC, dice.between(0, 1) == 1
        sides = (Direction.W, Direction.E), (Direction.N, Direction.S)
        # For each axis, the lines of the lattice that are under water or rock.
        self._barred = [
            {line for line, side in zip((0, BLOCKS), pair, strict=True) if side in barred}
            for pair in (sides[::-1] if self.turned else sides)
        ]
        blocks = sorted(product(range(BLOCKS), range(BLOCKS)), key=lambda _: dice.between(0, 1 << 30))
        dry = [block for block in blocks if self._is_dry(block)]
        pairs = [[(u, v), (u + 1, v)] for u, v in dry if u % 2 == 0 and (u + 1, v) in dry]
        self._pair = pairs[0] if spans and pairs else []
        outer = [block for block in dry if block not in self._pair and {0, BLOCKS - 1} & set(block)]
        self._open = outer[:open_blocks]
        self._lattice = [[self._line(axis, line, drift) for line in range(BLOCKS + 1)] for axis in range(2)]
        self._nodes = {node: self._node(node) for node in product(range(BLOCKS + 1), range(BLOCKS + 1))}
        self._lines: list[tuple[list[Point], int, bool]] = []
        self._edges = dict(self._lay_edges())
        for block in dry:
            if block not in (*self._pair, *self._open):
                self._lay_lanes(block)

    @property
    def spanned(self) -> list[Point]:
        """The two blocks with no street between them."""
        return [self._in_world(block) for block in self._pair]

    @property
    def open(self) -> list[Point]:
        return [self._in_world(block) for block in self._open]

    def rows(self) -> Array:
        rows = [
            dict(zip(("x0", "y0", "x1", "y1"), (*self._in_world(start), *self._in_world(end)), strict=True))
            | {"width": width, "main": main}
            for points, width, main in self._lines
            for start, end in pairwise(points)
        ]
        return rows_from(Street, rows)

    def _in_world(self, point: Point) -> Point:
        return (point[1], point[0]) if self.turned else point

    def _is_dry(self, block: Point) -> bool:
        return not any({index, index + 1} & barred for index, barred in zip(block, self._barred, strict=True))

    def _is_fixed(self, node: Point) -> bool:
        """Whether it is a corner of the spanned blocks."""
        return any(0 <= node[0] - u <= 1 and 0 <= node[1] - v <= 1 for u, v in self._pair)

    def _line(self, axis: int, line: int, drift: int) -> int:
        """Where a whole street of a Grid lies. Those that join the next district, or bound a span, stay put."""
        is_fixed = line in (0, MIDDLE, BLOCKS) or any(0 <= line - block[axis] <= 1 for block in self._pair)
        return BLOCK * line + (self._dice.between(-drift, drift) if drift and not (self._organic or is_fixed) else 0)

    def _node(self, node: Point) -> Point:
        moves = self._organic and not ({0, BLOCKS} & set(node) or node == (MIDDLE, MIDDLE) or self._is_fixed(node))
        lines = zip(self._lattice, node, strict=True)
        along, across = (lattice[index] + (self._dice.between(-8, 8) if moves else 0) for lattice, index in lines)
        return along, across

    def _lay_edges(self) -> Iterator[tuple[tuple[int, int, int], list[Point]]]:
        """Only streets across the grain are left out, so the rest keep every corner joined to the middle."""
        for axis, line, step in product(range(2), range(BLOCKS + 1), range(BLOCKS)):
            start, end = ((step, line), (step + 1, line)) if axis == 0 else ((line, step), (line, step + 1))
            rim, leaves = line in (0, BLOCKS), step in (0, BLOCKS - 1)
            drowned = line in self._barred[1 - axis] or {step, step + 1} & self._barred[axis]
            coastal = {line - 1, line + 1} & self._barred[1 - axis]
            chance = self._organic and (leaves or axis == 1) and not coastal and self._dice.between(0, 99) < 30
            spanned = axis == 1 and (line - 1, step) in self._pair[:1]
            fixed = self._is_fixed(start) and self._is_fixed(end)
            if line != MIDDLE and (drowned or spanned or (self._organic and rim) or (chance and not fixed)):
                continue
            bends = self._organic and not drowned and not fixed
            points = (
                self._bent(self._nodes[start], self._nodes[end], axis)
                if bends
                else [self._nodes[start], self._nodes[end]]
            )
            width = self._dice.between(3, 8 if line == MIDDLE else 5) if bends else _MAIN
            self._lines.append((points, width, not rim and not drowned))
            yield (axis, line, step), points

    def _bent(self, start: Point, end: Point, axis: int) -> list[Point]:
        """Straight on, then a jog, then to the end."""
        (near, side), (far, goal) = (point[:: 1 - 2 * axis] for point in (start, end))
        way, run = 1 if far > near else -1, min(12, abs(far - near) // 4)
        turn = near + way * self._dice.between(abs(far - near) // 5, abs(far - near) // 3)
        rise = run * _RISES[self._dice.between(0, 3)] // 100
        rise *= 1 if goal > side or (goal == side and self._dice.between(0, 1)) else -1
        room = abs(far - turn) - run
        points = (near, side), (turn, side), (turn + way * run, side + rise)
        last = far, max(side + rise - room, min(side + rise + room, goal))
        return [(one[axis], one[1 - axis]) for one in (*points, last)]

    def _lay_lanes(self, block: Point) -> None:
        dice, axis = self._dice, int(self._dice.between(0, 99) < 25)
        for lane_axis in (axis, 1 - axis) if self._organic else (axis,):
            ends = [self._edges.get((1 - lane_axis, block[lane_axis] + far, block[1 - lane_axis])) for far in (0, 1)]
            if not (found := [_halfway(points) for points in ends if points]):
                continue
            if len(found) == 1:  # a blind alley
                stop = list(found[0])
                stop[lane_axis] += dice.between(36, 48) * (1 if ends[0] else -1)
                found.append((stop[0], stop[1]))
            points = self._bent(found[0], found[1], lane_axis) if self._organic else found
            self._lines.append((points, dice.between(_LANE, 3) if self._organic else _LANE, False))
            return


def _halfway(points: list[Point]) -> Point:
    """A point on the street, near its middle."""
    return points[2] if len(points) > 2 else ((points[0][0] + points[1][0]) // 2, (points[0][1] + points[1][1]) // 2)


def paving(streets: Array, window: Window) -> Array:
    """2 on a street, 1 on a pavement, and 0 elsewhere."""
    paved = np.zeros((window.height, window.width), np.int8)
    _pave(streets, window.x, window.y, paved)
    return paved


@compiled
def _pave(streets: Rows[Street], west: int, north: int, paved: Annotated[Array, Shape(np.int8, 2)]) -> None:
    for street in streets:
        x0, y0, x1, y1, width = street.x0 - west, street.y0 - north, street.x1 - west, street.y1 - north, street.width
        margin, run, rise = width // 2 + PAVEMENT + 1, 2 * (x1 - x0), 2 * (y1 - y0)
        length = run * run + rise * rise
        for y in range(max(0, min(y0, y1) - margin), min(paved.shape[0], max(y0, y1) + margin)):
            for x in range(max(0, min(x0, x1) - margin), min(paved.shape[1], max(x0, x1) + margin)):
                # In half metres, from the middle of each tile, and scaled by the squared length to stay in integers.
                east, south = 2 * (x - x0) + 1, 2 * (y - y0) + 1
                along = min(max(east * run + south * rise, 0), length)
                apart = (east * length - along * run) ** 2 + (south * length - along * rise) ** 2
                level = int(apart <= (width * length) ** 2) + int(apart <= ((width + 2 * PAVEMENT) * length) ** 2)
                paved[y, x] = max(paved[y, x], level)
