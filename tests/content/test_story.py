import pytest
from towns import LIVES, SHIPPED, SMALL, lines_after, street_pack, write_yaml

from reachsim.api import Act, Bond, Direct, Move, Person, PlantFact, Simulation, Take, Tier

DEBT = """
    facts: {debt: {text: "Ann owes {value}", values: [a fortune, nothing], disclosure: secret, salience: 0}}
"""


def visit(world):
    me = world.join(start="visitor")
    world.step()
    return me, world.observer(me)


def test_one_of_the_cast_is_as_the_pack_says_and_stays_live_whatever_the_budgets(tmp_path):
    text = """
    factions: {guild: {}}
    cast:
      ann: {name: Ann Lee, home: flat, haunt: shop, faction: guild, means: 7, appearance: {hair: red}, tags: [poor],
            relationships: {bob: {trust: 900}}}
      bob: {home: flat, knows: {debt: nothing}, tags: poor}
    """
    pack = street_pack(tmp_path, text + DEBT.replace("salience: 0", "known_by: poor"))
    with Simulation(pack=pack, active=0, background=0) as world:
        world.step(30)
        ann, bob = (world.character(world.cast[key]) for key in ("ann", "bob"))
        assert {"home": 1000001, "haunt": 1000002, "faction": "guild", "means": 7}.items() <= ann["person"].items()
        assert [(bond["other"], bond["trust"]) for bond in ann["bond"]] == [(bob["me"]["id"], 900)]
        assert [held.value for held in world.minds().holders("debt")] == ["a fortune", "nothing"]
        assert ann["presence"]["tier"] == "background"
        world.submit(Take(world.cast["ann"]))
        world.step()
        you = world.observer(world.cast["ann"]).look()["you"]
        assert (you["name"], you["appearance"]["hair"]) == ("Ann Lee", "red")


def test_factions_take_their_share_and_colour_who_likes_whom(tmp_path):
    regard = {"per_mille": 500, "regard": {"red": 9000, "blue": -9000}}
    pack = {
        "extends": "default",
        "factions": dict.fromkeys(SHIPPED["factions"]) | {"red": regard, "blue": {"per_mille": 250}},
    }
    pack |= {name: dict.fromkeys(SHIPPED[name]) for name in ("economies", "shocks", "crises")}
    pack |= {"districts": {"variety_percent": 0, "crises": 0}, "without_features": LIVES}
    pack |= {"activities": {"rest": {"chats_per_hour": 60}, "work": {"chats_per_hour": 60}}}
    with Simulation(pack=write_yaml(tmp_path / "pack.yaml", pack), **SMALL) as town:
        town.step(200)
        people, bonds = town.table(Person, Tier), town.table(Bond)
    assert 0.42 < (people["faction"] == 1).mean() < 0.58 and 0.18 < (people["faction"] == 2).mean() < 0.32
    own, other = (people["faction"][people["id"].searchsorted(bonds[side])] for side in ("id", "other"))
    assert (
        bonds["affinity"][(own == 1) & (other == 1)].mean()
        > 1000
        > -1000
        > bonds["affinity"][(own == 1) & (other == 2)].mean()
    )


def test_a_line_is_said_only_by_someone_who_knows_and_a_false_one_is_a_lie(tmp_path):
    text = """
    cast: {ann: {name: Ann, home: flat}}
    dialogue:
      confession: {knows: debt, trust: 5000, says: All right.}
      bluff: {who: ann, claims: {debt: nothing}, says: Not a penny.}
      pressed: {asked: debt, says: I told you.}
      hello: {unaware: debt, says: "I'm {who}."}
    monologue: {doubt: {knows: {debt: nothing}, says: Hm.}}
    """
    with Simulation(pack=street_pack(tmp_path, text + DEBT)) as world:
        (me, eyes), ann = visit(world), world.cast["ann"]
        lines_after(world, eyes, Move(me, "w"), ticks=4)
        assert lines_after(world, eyes, Act(me, "talk", ann)) == ["I'm Ann."]
        assert lines_after(world, eyes, PlantFact(ann, "debt")) == []
        assert lines_after(world, eyes, Act(me, "talk", ann)) == ["Not a penny.", "Hm."]
        assert lines_after(world, eyes, Act(me, "ask", ann, fact="debt")) == ["I told you."]
        assert world.minds().why(me, "debt")[0].chain[-1].source == "lie"


def test_square_brackets_in_a_line_are_text_unless_their_slot_is_marked_optional(tmp_path):
    text = """
    cast: {ann: {name: Ann, home: flat}}
    dialogue: {hello: {says: "[{who}] [sighs] Hello[, says {who?}]."}}
    """
    with Simulation(pack=street_pack(tmp_path, text)) as world:
        (me, eyes), ann = visit(world), world.cast["ann"]
        lines_after(world, eyes, Move(me, "w"), ticks=4)
        assert lines_after(world, eyes, Act(me, "talk", ann)) == ["[Ann] [sighs] Hello, says Ann."]


def test_edges_of_zones_and_tiles_set_off_lines_once_or_every_time(tmp_path):
    text = """
    monologue:
      step: {enters: kerb, says: In.}
      off: {leaves: kerb, repeats: true, says: Out.}
      drain: {enters: [5, 0], says: Drain.}
      gated: {enters: kerb, knows: debt, says: Never.}
    """
    with Simulation(pack=street_pack(tmp_path, text + DEBT)) as world:
        me, eyes = visit(world)
        thought = [line for way in "eeeeeewwwee" for line in lines_after(world, eyes, Move(me, way), ticks=3)]
        assert thought == ["In.", "Out.", "Drain.", "Out."]


@pytest.mark.parametrize("active", [0, 10])
def test_events_follow_from_time_place_and_belief_in_either_live_tier(tmp_path, active):
    text = """
    cast: {ann: {home: flat}, bob: {home: flat}}
    events:
      errand: {time: 9:02, do: [{send: ann, to: shop, minutes: 10}]}
      bill: {who: ann, enters: shop, do: [{plant: debt}]}
      bailiff: {knows: debt, do: [{spawn: visitor, at: kerb}, {plant: debt, who: bob}]}
      flight: {leaves: shop, knows: debt, do: [{remove: them}]}
      tomorrow: {time: 9:03, day: 2, do: [{remove: bob}]}
    """
    with Simulation(pack=street_pack(tmp_path, text + DEBT), active=active) as world:
        world.step(19)
        assert world.minds().reach() == {}
        world.step(200)
        tiers = world.table("presence", Tier)
        assert tiers["id"].tolist() == [500_001, 500_002, 600_001]  # one bailiff, though two came to know
        assert (tiers["tier"] == Tier.DEPARTED).tolist() == [True, False, False]
        assert [held.npc for held in world.minds().holders("debt")] == [world.cast["bob"]]
        assert world.hash == world.hash_from_scratch()


def test_floors_have_their_own_people_and_hide_each_other(tmp_path):
    text = """
    locations:
      street:
        floors:
          -1:
            tiles: [FFFFFF]
            places: {cell: {kind: home, x: 0, y: 0, residents: 2}, den: {kind: social, x: 5, y: 0}}
    cast: {ann: {home: flat}}
    """
    with Simulation(pack=street_pack(tmp_path, text)) as world:
        me, eyes = visit(world)
        world.submit(Direct(1_000_001, (10, 0, -1, 1)), Move(me, "w"))
        world.step(60)
        below = world.character(1_000_001)
        assert below["body"]["at"]["z"] == -1 and below["body"]["place"] == below["person"]["haunt"] == 1_000_004
        seen = eyes.look()
        assert [entity["entity_id"] for entity in seen["entities"]] == [world.cast["ann"]]
        assert {zone.get("name") for zone in seen["zones"]} == {None, "flat"}
