"""Sight and routes, held against an exact reference and against tcod on random maps."""

from itertools import pairwise

import numpy as np
import pytest
import tcod
from shadows import cast, is_within
from towns import floor, location, write_yaml

from reachsim.api import Map


def random_map(folder, seed, metres, walls, glyphs=".#"):
    random = np.random.default_rng(seed)
    drawn = np.where(random.random(metres) < walls, "#", random.choice(list(glyphs[:-1]), metres))
    return random, Map.read(write_yaml(folder / "map.yaml", location(" ".join(map("".join, drawn)))))


def open_tiles(random, area, count):
    return [(x, y) for y, x in random.choice(np.argwhere(area.cost > 0), count).tolist()]


def views(folder, seed):
    random, area = random_map(folder, seed, (30, 40), 0.03 * seed)
    for eye in open_tiles(random, area, 12):
        yield area, eye, int(random.integers(1, 40)), open_tiles(random, area, 30)


@pytest.mark.parametrize("seed", range(12))
def test_sight_is_exactly_symmetric_shadowcasting(tmp_path, seed):
    for area, eye, radius, others in views(tmp_path, seed):
        ours = set(area.visible(eye, radius))
        assert ours == cast(area.opaque, eye, radius)[0]
        for other in others:
            if is_within(eye, radius, other):
                assert area.in_line_of_sight(eye, other) == area.in_line_of_sight(other, eye) == (other in ours)


@pytest.mark.parametrize("seed", range(12))
def test_sight_differs_from_tcod_only_exactly_on_the_edge_of_a_shadow(tmp_path, seed):
    """There tcod's answer depends on how its floats round, which its releases change."""
    for area, eye, radius, _ in views(tmp_path, seed):
        lit = tcod.map.compute_fov(~area.opaque, eye[::-1], 0, algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST)
        theirs = {(x, y) for y, x in np.argwhere(lit).tolist() if is_within(eye, radius, (x, y))}
        _, on_an_edge = cast(area.opaque, eye, radius, grazes=lambda slope: True)
        assert set(area.visible(eye, radius)) ^ theirs <= on_an_edge


def shortest_costs(area, start):
    """Costs from `start`, with no corner cut. Entering a tile costs 5 straight or 7 diagonally, times its ground."""
    cost = area.cost.astype(np.int32)
    graph, padded = tcod.path.CustomGraph(cost.shape), np.pad(cost > 0, 1)
    for south, east in np.ndindex(3, 3):
        beside = padded[south : south + area.height, 1:-1] & padded[1:-1, east : east + area.width]
        if (south, east) != (1, 1):
            step = 5 if 1 in (south, east) else 7
            graph.add_edge((south - 1, east - 1), step, cost=cost, condition=beside.astype(np.int8))
    finder = tcod.path.Pathfinder(graph)
    finder.add_root(start[::-1])
    finder.resolve()
    return finder.distance


def walked_cost(area, path):
    total = 0
    for (x, y), (to_x, to_y) in pairwise(path):
        assert max(abs(to_x - x), abs(to_y - y)) == 1
        assert area.cost[to_y, to_x] and area.cost[y, to_x] and area.cost[to_y, x], "it cuts a corner"
        total += int(area.cost[to_y, to_x]) * (7 if x != to_x and y != to_y else 5)
    return total


def detours(random, area, starts):
    for start in open_tiles(random, area, starts):
        shortest = shortest_costs(area, start)
        for goal in open_tiles(random, area, 12):
            path, best = area.path(start, goal), shortest[goal[::-1]]
            assert (path is not None) == (best < np.iinfo(np.int32).max)
            if path:
                assert (path[0], path[-1]) == (start, goal)
            yield path and walked_cost(area, path) / max(best, 1)


@pytest.mark.parametrize("walls", [0.05, 0.25, 0.4])
@pytest.mark.parametrize("glyphs", [".#", "..~#"])
@pytest.mark.long
def test_routes_exist_exactly_when_tcod_finds_one_and_are_nearly_as_short(tmp_path, walls, glyphs):
    ratios = list(detours(*random_map(tmp_path, int(100 * walls), (70, 90), walls, glyphs), 6))
    assert 1 <= np.mean([ratio for ratio in ratios if ratio]) < 1.15
    assert walls < 0.4 or None in ratios


def test_every_tile_of_every_place_can_be_reached_by_a_nearly_shortest_route():
    area = Map.generate(3)
    cut_off = (area.cost > 0) & (shortest_costs(area, (256, 256)) == np.iinfo(np.int32).max)
    for x, y, z, width, height in area.places[["corner_x", "corner_y", "corner_z", "width", "height"]][1:].tolist():
        assert z or not cut_off[y : y + height, x : x + width].any()
    assert np.mean([*filter(None, detours(np.random.default_rng(0), area, 3))]) < 1.15


def test_a_route_goes_round_mud_when_that_is_cheaper(tmp_path):
    area = Map.read(write_yaml(tmp_path / "map.yaml", location("........ .~~~~~~. .~~~~~~.")))
    assert all(area.cost[y, x] == 100 for x, y in area.path((0, 4), (15, 4)))


def flooded(floors, start):
    """The metres that can be reached, as (x, y, z)."""
    reached, waiting = {start}, [start]
    while waiting:
        x, y, z = waiting.pop()
        beside = [(x + 1, y, z), (x - 1, y, z), (x, y + 1, z), (x, y - 1, z)]
        above = [(x, y, z + way) for way in (-1, 1) if floors.get((x, y, z + way)) == floors[x, y, z] != "."]
        new = {one for one in beside + above if floors.get(one, "#") != "#"} - reached
        reached, waiting = reached | new, [*waiting, *new]
    return reached


@pytest.mark.parametrize(
    ("size", "shafts"), [((3, 3, 4), 0.3), ((4, 6, 7), 0.35), ((3, 11, 19), 0.15), ((3, 10, 10), 0.5)]
)
def test_in_a_building_of_several_floors_there_is_a_route_exactly_when_a_flood_fill_finds_a_way(tmp_path, size, shafts):
    random, found = np.random.default_rng(size), []
    for _ in range(8):
        drawn = random.choice(list(".#>^"), size, p=[0.65 - shafts, 0.35, 0.7 * shafts, 0.3 * shafts])
        drawn[0, 0, 0] = "."
        levels = [" ".join(map("".join, level)) for level in drawn]
        house = location(levels[0]) | {"floors": {z: floor(levels[z]) for z in range(1, len(levels))}}
        area = Map.read(write_yaml(tmp_path / "map.yaml", house))
        metres = {(x, y, z): str(tile) for (z, y, x), tile in np.ndenumerate(drawn) if tile != "#"}
        for start, goal in random.choice(list(metres), (25, 2)).tolist():
            path = area.path(
                *((2 * x + random.integers(2), 2 * y + random.integers(2), z) for x, y, z in (start, goal))
            )
            found.append(path is not None)
            assert found[-1] == (tuple(goal) in flooded(metres, tuple(start))), (levels, start, goal)
    assert 0.1 < np.mean(found) < 0.98
