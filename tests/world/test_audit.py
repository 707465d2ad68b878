"""Each guarantee holds of generated districts, and fails in one that has been broken."""

import json

import pytest
from towns import SHIPPED, calm_pack, empty_world, reachsim, reachsim_json

from reachsim.api import Map, Overlay
from reachsim.world.audit.guarantees import spread_of

COASTAL = 4
LOW = {"buildings": {"tower": {"storeys": 4}, "office block": {"storeys": 3}, "tenement": {"storeys": 3}}}
ALIKE = {"modifiers": {"poor": {"wealth_percent": 100}, "rich": {"wealth_percent": 100}}}
ALIKE["buildings"] = {name: {"crowding_percent": 100} for name in ("townhouse", "villa", "lodge")}
ALIKE["buildings"] |= {
    name: {"flats": 1, "crowding_percent": 100} for name in ("tenement", "mansion block", "apartment")
}
ALIKE["districts"] = {"households": []}
TRADE = [name for name, tile in SHIPPED["palette"].items() if tile.get("use") == "trade"]
BREAKS = {
    "social_hub": {"palette": {"chair": {"furniture": None}}},
    "informal_zone": {"palette": {name: {"los_blocking": False} for name in SHIPPED["palette"]}},
    "encounter_corridor": {"palette": {name: {"movement_cost": 50} for name in ("street", "cobbles", "pavement")}},
    "clear_doorways": {"palette": {"bed": {"locked": True}}},
    "traffic_chokepoint": {"fittings": {"arch": "pavement"}},
    "institutional_space": {"districts": {"landmarks": ["market", "club", "yard"]}},
    "insider_space": {"buildings": {"club": {"sealed_percent": 100, "depth": 8}}},
    "economic_node": {"palette": {name: {"use": "ordinary"} for name in TRADE}},
    "horizon_corridor": {"fittings": {"lookout": "tree"}},
    "breach_only_zone": {"buildings": {name: {"sealed_percent": 0} for name in ("precinct", "townhouse")}},
    "rooftop_discovery": {"fittings": {"hidden_door": "pavement"}},
    "a1_elevated_vantage": {"palette": {"window": {"los_blocking": True}}},
    "a3_temporal_opacity": {
        "schedules": {name: [{"from": "0:00", "at": "social", "do": "sit"}] for name in SHIPPED["schedules"]}
    },
    "a4_non_institutional_route": {"palette": {"concrete": {"use": "secure"}}},
    "economic_asymmetry": ALIKE,
    "power_gradient": {"buildings": {"precinct": {"storeys": 1}}},
}


def failures(area):
    return {verdict.name for verdict in area.audit() if not verdict.passed}


def low_pack(folder, **changes):
    """Without tall buildings, an audit is quick."""
    return calm_pack(folder, **changes | {"buildings": LOW["buildings"] | changes.get("buildings", {})})


@pytest.mark.long
def test_a_coastal_district_keeps_every_guarantee(tmp_path):
    verdicts = Map.generate(COASTAL, low_pack(tmp_path)).audit()
    assert {verdict.name for verdict in verdicts if verdict.passed} == {*BREAKS, "a2_egress_multiplicity"}


@pytest.mark.parametrize("name", BREAKS)
@pytest.mark.long
def test_a_broken_district_fails(tmp_path, name):
    assert name in failures(Map.generate(COASTAL, low_pack(tmp_path, **BREAKS[name])))


@pytest.mark.long
def test_a_district_that_is_flooded_on_three_sides_has_too_few_ways_out(tmp_path):
    with empty_world(low_pack(tmp_path, damage={"flood": {"spreads": False}}), seed=COASTAL) as world:
        edges = [at for along in range(0, 512, 100) for at in ((along, 0), (0, along), (511, along))]
        world.submit(*(Overlay("flood", at, radius=64, intensity=100) for at in edges))
        assert world.step() == []
        assert "a2_egress_multiplicity" in failures(world.map())


def test_archetypes_that_always_lie_one_way_fail(tmp_path):
    assert not any(verdict.passed for verdict in spread_of([Map.generate(1, low_pack(tmp_path)).audit()] * 24))


@pytest.mark.long
def test_the_command_reports_each_guarantee_and_exits_with_1_if_one_fails(tmp_path):
    good = reachsim_json("map", "--seed", 3, "--audit", "--seeds", 2)
    assert good["layout"] == "grid" and all(row["passed"] and row["seeds"] for row in good["audit"])
    bad = reachsim("map", "--pack", low_pack(tmp_path, **BREAKS["power_gradient"]), "--audit", "--json")
    failed = [row["name"] for row in json.loads(bad.stdout)["audit"] if not row["passed"]]
    assert (bad.returncode, failed) == (1, ["power_gradient"])
    assert [row["tier"] for row in reachsim_json("map", "--on", "outpost", "--audit")["audit"]] == [1, 1, 1, 1]


@pytest.mark.soak
def test_two_hundred_seeds_pass_with_their_archetypes_in_all_directions():
    rows = reachsim_json("map", "--audit", "--seeds", 200)["audit"]
    assert all(row["passed"] for row in rows) and sum(row["name"].endswith("_directions") for row in rows) == 6


def test_whatever_is_behind_a_wall_is_classified_and_differs_between_buildings_of_one_template(tmp_path):
    found = set()
    for floor in 0, -1, -2:
        area = Map.generate(3, low_pack(tmp_path, buildings={"precinct": {"basements": 2}}), floor)
        faces = (
            (area.cost[:-2:2, ::2] > 0) & area.opaque[2::2, ::2],
            (area.cost[::2, :-2:2] > 0) & area.opaque[::2, 2::2],
        )
        for way, face in zip("se", faces, strict=True):
            tiles = [(2 * x, 2 * y) for y, x in zip(*face.nonzero(), strict=True)][:: 1 if floor else 5]
            found |= {(one.structure, one.holds, bool(one.conduits)) for at in tiles if (one := area.behind(at, way))}
    assert found >= {
        ("exterior", "structural_fill", False),
        ("adjacent_space", "structural_fill", False),
        ("adjacent_space", "hidden_room", False),
        ("structural_fill", "structural_fill", False),
        ("service_void", "interstitial", True),
    }
