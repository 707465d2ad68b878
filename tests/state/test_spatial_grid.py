"""`find_near`, against looking at everyone."""

import random

import pytest
from towns import street_pack

from reachsim.api import Body, Simulation, fill_grid, find_near, spot_at
from reachsim.state.spatial_grid import new_grid


@pytest.mark.parametrize(("people", "spread"), [(1, 5), (63, 40), (300, 300), (300, 5000)])
def test_all_who_are_near_are_found_in_order_and_few_others(people, spread):
    dice = random.Random(people + spread)
    tiles = [(dice.randint(-spread, spread), dice.randint(-spread, spread)) for _ in range(people)]
    grid, others = new_grid(people), 0
    fill_grid(grid, Body.array(people, at=[spot_at(x, y, dice.randint(-1, 1), 0) for x, y in tiles]))
    for x, y in tiles[:20]:
        found = grid.rows[: find_near(grid, spot_at(x, y, 0, 0), 24)].tolist()
        near = {row for row, (east, south) in enumerate(tiles) if max(abs(east - x), abs(south - y)) <= 24}
        assert found == sorted(set(found)) and near <= set(found)
        others += len(found) - len(near)
    assert others <= 20 * people // 4


COUNTING = """
class Neighbours(Component, writer=Writer.RESOLVE):
    total: Int64

@rule(When.WORLD, order=Phase.PREPARE)
def count_neighbours(bodies: Everyone[Body], neighbours: Write[Everyone[Neighbours]], grid: SpatialGrid):
    for row in range(len(bodies)):
        neighbours[row].total = find_near(grid, bodies[row].at, 200)
"""


@pytest.mark.long
def test_a_world_rule_finds_the_grid_filled_on_the_first_tick_after_a_load(tmp_path):
    pack = street_pack(tmp_path, "cast: {ann: {home: flat}, bob: {home: flat}}\n", COUNTING)
    with Simulation(pack=pack) as world:
        world.step(3)
        save = world.save(tmp_path / "a.sav").result()
    with Simulation(pack=pack, load=save) as world:
        world.step()
        assert world.table("neighbours")["total"].tolist() == [2, 2]
