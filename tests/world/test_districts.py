import numpy as np
from towns import SMALL, calm_pack, drawn_pack, empty_world, location, place, write_yaml

from reachsim.api import Map, Person, PlaceKind, Simulation, Tier


def test_a_district_has_homes_workplaces_and_social_places_for_two_thousand():
    area = Map.generate(5)
    assert (area.width, area.height, area.places["residents"].sum()) == (512, 512, 2000)
    assert np.bincount(area.places["kind"])[PlaceKind.HOME :].min() >= 10
    assert area.text().count("+") > 2 * len(area.places), "most places have a street door and inner ones"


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
