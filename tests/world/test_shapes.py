"""Seeds give different towns, and not every building is a box."""

import numpy as np
import pytest
from towns import calm_pack, empty_world, write_yaml

from reachsim.api import Map, check

SHAPES = {"l_shaped_percent": 100, "turned_percent": 50, "frontage": [12, 24], "depth": [10, 22]}


def plots(area):
    return {tuple(place) for place in area.places[["corner_x", "corner_y", "corner_z", "width", "height"]].tolist()[1:]}


def test_two_grids_share_few_plots_and_not_all_of_their_streets(tmp_path):
    pack = calm_pack(tmp_path, districts={"organic_percent": 0, "barrier_percent": 0})
    areas = []
    for seed in 1, 2:
        with empty_world(pack, seed=seed) as world:
            areas.append(world.map())
    assert len(plots(areas[0]) & plots(areas[1])) < len(plots(areas[0])) / 50
    streets = [
        np.flatnonzero((area.cost == 100).all(axis=0) | (area.cost == 100).all(axis=1)).tolist() for area in areas
    ]
    assert streets[0] != streets[1]


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.long) for seed in (2, 3))])
def test_every_floor_of_an_l_shaped_or_turned_building_can_be_reached(tmp_path, seed):
    kinds = ["terrace", "villa", "office", "bar", "workshop"]
    with empty_world(calm_pack(tmp_path, buildings=dict.fromkeys(kinds, SHAPES)), seed=seed) as world:
        area = world.map()
    open_ground = area.cost[::2, ::2] > 0
    reached, before = np.zeros_like(open_ground), 0
    reached[128, 128] = True
    while before != (before := reached.sum()):
        grown = np.pad(reached, 1)
        reached |= open_ground & (grown[2:, 1:-1] | grown[:-2, 1:-1] | grown[1:-1, 2:] | grown[1:-1, :-2])
    shaped = [one for one in area._preview.region.structures if one["notch"] or one["turn"]]
    assert {bool(one["turn"]) for one in shaped} == {True, False}
    for one in shaped:
        plot = np.s_[one["y"] + 1 : one["y"] + one["height"] - 1, one["x"] + 1 : one["x"] + one["width"] - 1]
        assert (reached[plot] == open_ground[plot]).all()
    assert {one.name: one.passed for one in area.audit()}["clear_doorways"]


def test_an_annex_can_be_drawn_in_a_file_of_its_own(tmp_path):
    inn = {"tiles": ["WWWWW", "WFFFW", "WWFWW"], "places": {"taproom": {"kind": "social", "x": 1, "y": 1, "width": 3}}}
    write_yaml(tmp_path / "inn.yaml", inn)
    pack = calm_pack(tmp_path, annexes={"inn": {"file": "inn.yaml", "district": [0, 0], "front": "south"}})
    with empty_world(pack) as world:
        assert "taproom" in world.place_name(world.map().places["id"][-1])
    calm_pack(tmp_path, annexes={"inn": {"file": "in.yaml"}})
    assert "there is no file in.yaml" in check(pack).errors[0].message


def test_there_is_a_route_from_the_back_of_a_landmark_to_the_house_behind_it():
    assert len(Map.generate(2).path((292, 306), (268, 300))) > 400
