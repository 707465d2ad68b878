"""Names that were released go on working, and the names that replaced them take nothing from a game's own."""

import pytest
from servers import operator, serve
from towns import street_pack

from reachsim import api
from reachsim.api import Simulation
from reachsim.api.testing import Sandbox
from reachsim.compat.aliases import API_NAMES, RULES, TABLES
from reachsim.game.people import Mood

ANN = "cast: {ann: {home: flat}, bob: {home: flat}}\n"


def fights_back(pack, **options):
    with Simulation(pack=pack, **options) as world:
        ann, bob = world.cast.values()
        world.submit(api.Incite(ann, bob))
        world.step(25)
        return world.character(ann)["alarm"]["aim"] != "calm"


@pytest.mark.long
def test_a_renamed_rule_is_switched_off_or_replaced_by_its_released_name(tmp_path):
    placid = "@rule(When.MINUTE, numpy=True, replaces='nerve')\ndef placid(me: Me): pass"
    assert fights_back(street_pack(tmp_path / "usual", ANN))
    assert not fights_back(tmp_path / "usual", without_rules=["nerve"])
    assert not fights_back(street_pack(tmp_path / "off", ANN + "without_rules: [nerve]"))
    assert not fights_back(street_pack(tmp_path / "replaced", ANN, placid))


def test_a_renamed_table_is_read_by_either_name(tmp_path):
    with Simulation(pack=street_pack(tmp_path, ANN)) as world:
        ann = world.character(world.cast["ann"])
        assert len(world.table("elbowroom")) == 2
        for new, released in TABLES.items():
            assert world.table(released).tolist() == world.table(new).tolist() and ann.get(released) == ann.get(new)


def test_the_built_in_rules_and_the_api_keep_their_released_names():
    names = {rule.name for rule in api.BUILT_IN_RULES}
    assert names > set(RULES.values()) and not names & RULES.keys()
    assert api.Mood is Mood and all(getattr(api, name) for moved in API_NAMES.values() for name in moved)


def test_a_games_own_rule_and_component_may_have_names_that_ours_have_since_been_given(tmp_path):
    rules = """
    class Theft(Component):
        count: Int32

    class Nearby(Component):
        count: Int32

    @rule(When.MINUTE, numpy=True)
    def respawn(theft: Write[Theft], nearby: Write[Nearby]):
        theft["count"] += 1
        nearby["count"] += 2

    @rule(When.THAW, numpy=True)
    def recount(nearby: Write[Nearby]):
        nearby["count"] = 0
    """
    pack = street_pack(tmp_path, ANN, rules)
    with Simulation(pack=pack) as world:
        world.step(20)
        save = world.save(tmp_path / "a.sav").result()
    with Simulation(pack=pack, load=save, without_rules=["respawn"]) as world:
        world.step(20)
        ann = world.character(world.cast["ann"])
        assert (world.table("theft")["count"].tolist(), world.table("nearby")["count"].tolist()) == ([2, 2], [4, 4])
        assert (ann["nearby"], "crowded" in ann["elbowroom"]) == ({"count": 4}, True)
    sandbox = Sandbox("sight", "recount", pack=pack)  # which declare our Nearby, and the game's
    assert sandbox.get(sandbox.add(nearby={"count": 3}), "nearby").count == 3


@pytest.mark.long
def test_the_incite_and_helm_requests_and_the_vessels_query_still_work(tmp_path):
    with serve(tmp_path, "--active", 4, "--background", 10, "--saved", 0) as server, operator(server) as host:
        one, other, *_ = host.query("status")[0]["cast"].values()
        host.request("helm", vessel="shuttle", order="sail")
        assert [row["motion"] for row in host.query("vessels")] == ["under_way"]
        host.incite(one, other)
        host.skip(minutes=2)
        (alarm,) = (part["row"] for part in host.query("character", target=one) if part["component"] == "alarm")
        assert alarm["foe"] == other
