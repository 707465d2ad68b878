import random
from collections import Counter

import numpy as np
import pytest
from towns import SMALL, calm_pack, drawn_pack, empty_world, location, place, write_yaml

from reachsim.api import Leave, Map, Overlay, Person, PlaceKind, PlantFact, Simulation, Tier


def test_a_district_has_homes_workplaces_and_social_places_for_two_thousand():
    area = Map.generate(5)
    assert (area.width, area.height, area.places["residents"].sum()) == (512, 512, 2000)
    assert np.bincount(area.places["kind"])[PlaceKind.HOME :].min() >= 10
    assert area.text().count("+") > 2 * (area.places["corner_z"] == 0).sum(), (
        "most places have a street door and inner ones"
    )


def test_a_seed_always_gives_the_same_district_and_another_seed_a_different_one(tmp_path):
    with Simulation(seed=5, pack=calm_pack(tmp_path), **SMALL) as simulation:
        assert simulation.map().text() == Map.generate(5, tmp_path).text() != Map.generate(6, tmp_path).text()


def test_more_people_get_more_districts():
    with Simulation(active=0, background=4500, saved=3000) as simulation:
        people = simulation.table(Person, Tier)
        assert simulation.tiers == (0, 4500, 3000, 0)
        assert len(np.unique(people["id"])) == 7500
        assert len(np.unique(people["home"] // 10_000)) >= 4


def test_a_location_can_lie_below_ground(tmp_path):
    cellar = location("... ...", den=place("home", 0, 0, 3, 2, residents=1)) | {"z": -2}
    with Simulation(pack=drawn_pack(tmp_path, "", locations={"here": cellar})) as simulation:
        assert simulation.table("body")["at_z"].tolist() == [-2]
    with empty_world(tmp_path) as simulation:
        simulation.join((1, 1, 0, 1))
        assert "nobody can stand" in simulation.step()[0].reason


def test_a_drawn_location_and_generated_districts_share_one_game(tmp_path):
    inn = location("..... .....", rooms=place("home", 0, 0, 5, 2, residents=4))
    write_yaml(tmp_path / "pack.yaml", {"extends": "default", "locations": {"inn": inn}, "start_in": "inn"})
    with Simulation(pack=tmp_path, active=4, background=50, saved=10, focus=1) as simulation:
        simulation.step(100)
        assert simulation.tiers == (4, 50, 10, 0)
        assert set(simulation.table("body", [Tier.ACTIVE])["at_space"]) == {1}


@pytest.mark.long
def test_chunks_are_the_same_in_whatever_order_they_are_visited(tmp_path):
    spots = [(x, y, z) for x in range(32, 512, 128) for y in range(32, 512, 128) for z in (0, 1)]
    whole = {z: Map.generate(2, calm_pack(tmp_path), z).picture().tobytes() for z in (0, 1)}
    for order in spots, random.Random(1).sample(spots, len(spots)):
        with empty_world(tmp_path, seed=2) as world:
            for at in order:
                world.join(at)
                world.step()
            assert world.loaded_chunks > 80
            assert {z: world.map((0, 0, z)).picture().tobytes() for z in (0, 1)} == whole


@pytest.mark.long
def test_seeds_differ_in_layout_height_and_society():
    layouts, heights, mixes, crises = set(), set(), [], set()
    for seed in range(1, 9):
        with Simulation(seed=seed, active=0, background=600, saved=0) as town:
            area, people = town.map(), town.table(Person)
            layouts.add(area.layout)
            heights.add(np.digitize(area.floors[-1], [11, 31]))
            mixes.append([*np.bincount(people["role"], minlength=5), *np.bincount(people["faction"], minlength=4)])
            crises |= {overlay.kind for overlay in town.overlays}
    assert layouts == {"grid", "organic"} and heights == {1, 2} and len(crises) >= 4
    assert (np.max(mixes, axis=0) > 1.3 * np.min(mixes, axis=0))[[0, 1, 4, 6, 7]].all()


def test_people_dress_as_people_do_where_they_live(tmp_path):
    heritage = {name: {"share": 0} for name in ("foundry", "frost", "sun")} | {"arid": {"share": 0}}
    with Simulation(pack=calm_pack(tmp_path, modifiers=heritage), **SMALL) as town:
        coats = Counter(((town.table(Person, Tier)["looks"] >> 14 & 127) % 6).tolist())
    assert 0.75 < (coats[2] + coats[4]) / coats.total() < 0.92, "olive and plum"


def test_a_new_character_wakes_by_a_bed_in_a_home_that_fits_their_means():
    with Simulation(**SMALL) as town:
        people = [town.join(start=start) for start in ("newcomer", "local", "heir")]
        assert town.step() == []
        wealth = dict(town.map().places[["id", "wealth"]].tolist())
        lives = [town.character(who) for who in people]
        assert all(life["body"]["place"] == life["person"]["home"] for life in lives)
        poor, middling, rich = (wealth[life["person"]["home"]] for life in lives)
        assert 2 * poor < middling < rich / 2
        assert all("bed" in {look["furniture"] for look in town.observer(who).look()["looks"]} for who in people)


def test_one_setting_gives_a_map_an_edge(tmp_path):
    bounded = calm_pack(tmp_path, districts={"rings": 0}, gates={"outpost gate": None}, maps={"outpost": None})
    with Simulation(pack=bounded, active=0, background=2500, saved=500) as town:
        town.join((505, 256))
        town.join((520, 256))
        assert [refusal.code for refusal in town.step(40)] == ["solid"]
        assert sum(town.tiers[:3]) == 2000


@pytest.mark.long
def test_a_focus_that_goes_far_leaves_chunks_unloaded_behind_it_and_finds_all_as_it_was():
    with Simulation(active=10, background=60, saved=0) as town:
        player, loaded = town.join((256, 256)), []
        town.submit(
            Overlay("collapse", (220, 256)), PlantFact(witness := int(town.table(Person)["id"][0]), "forged-deeds")
        )
        town.step(50)
        ruins = town.map().cost
        for column in [*range(1, 6), 0]:
            town.submit(Leave(player))
            player = town.join((512 * column + 256, 256))
            assert town.step(400) == []
            loaded.append(town.loaded_chunks)
            assert (town.character(witness)["presence"]["tier"] == "saved") == (column > 0)
        assert max(loaded) < 100
        assert (town.map().cost == ruins).all() and (ruins != Map.generate().cost).any()
        assert town.minds().why(witness, "forged-deeds")


def test_a_new_scenario_has_the_same_streets_and_buildings_with_other_rooms(tmp_path):
    one, other = (Map.generate(3, calm_pack(tmp_path, districts={"scenario": number})) for number in (0, 1))
    assert (one.places == other.places).all() and (one.opaque != other.opaque).any()
