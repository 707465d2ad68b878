"""What people know of a crisis that came before the game."""

import pytest
from towns import SHIPPED, write_yaml

from reachsim.api import PlaceKind, SetBudgets, Simulation

WHERE = SHIPPED["facts"]["fire"]["values"]
FIRST_DISTRICT = 1000


def after_a_blaze(folder, **crisis):
    """Small districts, and a fire that everyone could have heard of."""
    crises = dict.fromkeys(SHIPPED["crises"]) | {"blaze": {"known_per_mille": 1000} | crisis}
    pack = {"extends": "default", "crises": crises, "districts": {"crises": 1, "residents": 200}}
    return write_yaml(folder / "pack.yaml", pack).parent


def kind_of_place_struck(town):
    (fire,) = town.overlays
    places = town.map().places
    struck = (places["entrance_x"] == fire.at.x) & (places["entrance_y"] == fire.at.y) & (places["entrance_z"] == 0)
    return PlaceKind(places["kind"][struck][-1])


def believed(town):
    return {holding.npc: holding.value for holding in town.minds().holders("fire") if holding.source == "background"}


@pytest.mark.long
def test_people_believe_that_it_struck_the_kind_of_place_that_it_did(tmp_path):
    kinds = set()
    for seed in 1, 2, 11:
        with Simulation(pack=after_a_blaze(tmp_path), seed=seed, active=0, background=50, saved=0) as town:
            kinds.add(kind := kind_of_place_struck(town))
            assert set(believed(town).values()) == {WHERE[kind]}
    assert kinds == {PlaceKind.HOME, PlaceKind.WORK, PlaceKind.SOCIAL}


@pytest.mark.parametrize("crisis", [{}, {"overlay": None}], ids=["with an overlay", "without"])
def test_only_the_district_where_it_struck_starts_out_knowing(tmp_path, crisis):
    with Simulation(pack=after_a_blaze(tmp_path, **crisis), active=0, background=600, saved=0) as town:
        people = town.table("person")
        local = people["home"] // 10_000 == FIRST_DISTRICT
        assert 0 < local.sum() < len(people)
        assert set(believed(town)) == set(people["id"][local].tolist())


@pytest.mark.parametrize("workers", [0, pytest.param(1, marks=pytest.mark.long)])
@pytest.mark.long
def test_those_who_are_generated_after_a_load_believe_the_same(tmp_path, workers):
    def fill(town):
        town.submit(SetBudgets(background=400))
        town.step(30)
        return believed(town), town.hash

    with Simulation(pack=after_a_blaze(tmp_path), active=0, background=10, saved=0, focus=1) as town:
        file, at_first = town.save(tmp_path / "early.sav").result(), believed(town)
        beliefs, state = fill(town)
        assert len(beliefs) > len(at_first) + 50 and set(beliefs.values()) == {WHERE[kind_of_place_struck(town)]}
        assert {npc // 10_000 for npc in beliefs.keys() - at_first.keys()} == {FIRST_DISTRICT}
    with Simulation(load=file, workers=workers) as town:
        assert fill(town) == (beliefs, state)
