import shutil

import pytest
from towns import lines_after, reachsim_json, street_pack

from reachsim.api import (
    Act,
    BadInputError,
    Move,
    Overlay,
    PlantFact,
    Sail,
    Save,
    SetBudgets,
    Simulation,
    Tier,
    replay,
    upgrade,
)

PACK = """
locations: {street: {places: {flat: {residents: 3}}}}
cast: {ann: {name: Ann, home: flat}, bob: {home: flat}}
facts:
  old: {known_per_mille: 1000, salience: 0}
  debt: {values: [a fortune, nothing], known_per_mille: 1000, salience: 0}
dialogue: {hello: {says: Helo.}}
events: {gift: {time: 9:01, do: [{spawn: visitor}]}, stir: {who: ann, knows: debt, do: [{spawn: visitor}]}}
"""
RULES = """
class Purse(Component):
    coins: Int32
@rule(When.BIRTH, numpy=True)
def inherit(me: Me, purse: Write[Purse]): purse["coins"] = me["id"] % 100
"""
FROZEN = [1_000_001, 1_000_002, 1_000_003]


@pytest.fixture
def save(tmp_path):
    """Two of the cast and two visitors are live, and three residents frozen."""
    with Simulation(pack=street_pack(tmp_path / "pack", PACK, RULES), active=0, background=0, saved=3) as world:
        world.step(30)
        assert world.table("me", "saved")["id"].tolist() == FROZEN and len(world.table("me")) == 4
        return world.save(tmp_path / "old.sav").result()


def patched(save, *edits, more="", rules=RULES):
    text = PACK
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return upgrade(save, street_pack(save.parent / "pack", text + more, rules))


def played(save, **options):
    return Simulation(load=save, pack=save.parent / "pack", **options)


@pytest.mark.long
def test_a_corrected_line_is_said_and_nothing_else_changes(save, caplog):
    before = save.read_bytes()
    done = patched(save, ("Helo", "Hello"))
    assert (done.changes, done.not_carried, done.backup.read_bytes()) == (["dialogue changed"], [], before)
    with Save(done.backup) as old, Save(save) as new:
        assert old.hash == new.hash
    assert patched(save, ("Helo", "Hello")).backup is None
    with played(save) as world:
        me = world.join(start="visitor")
        world.step()
        lines_after(world, eyes := world.observer(me), Move(me, "w"), ticks=10)
        assert lines_after(world, eyes, Act(me, "talk", eyes.look()["entities"][0]["entity_id"])) == ["Hello."]
    assert caplog.text == ""


def test_an_inserted_npc_is_born_and_nobody_is_renumbered(save):
    with Save(save) as old:
        cast, people = old.cast, old.table("person", Tier)
    done = patched(save, ("cast: {", "cast: {abe: {name: Abe, home: flat, knows: {debt: nothing}}, "))
    assert done.not_carried == []
    with played(save) as world:
        assert world.cast == cast | {"abe": 500_003} and world.minds().name(500_003) == "Abe"
        assert [held.value for held in world.minds().why(500_003, "debt")] == ["nothing"]
        now = world.table("person", Tier)
        assert (now[now["id"] != 500_003] == people).all()


def test_a_removed_npc_departs_and_their_id_is_not_given_again(save):
    patched(save, (", bob: {home: flat}", ""))
    patched(save, ("bob:", "cat:"))
    with Save(save) as world:
        assert world.character(500_002)["presence"]["tier"] == "departed" and world.cast["cat"] == 500_003


def test_a_removed_fact_is_forgotten_in_every_tier_and_the_others_stand(save):
    with played(save) as world:
        world.submit(PlantFact(FROZEN[0], "old"), PlantFact(FROZEN[0], "debt", "nothing"))
        world.step()  # both letters now wait in a frozen inbox
        world.submit(PlantFact(500_001, "old"))
        world.save(save).result()
    done = patched(save, ("  old: {known_per_mille: 1000, salience: 0}\n", ""))
    assert [
        "input is dropped" in done.not_carried[0],
        "facts.old: it is gone, with the beliefs in it (5)" in done.not_carried[1],
    ] == [True, True]
    with played(save, background=10) as world:
        assert world.minds().reach() == {"debt": {"a fortune": 5}}
        world.step(30)
        assert (
            world.minds().reach() == {"debt": {"a fortune": 5, "nothing": 1}}
            and world.hash == world.hash_from_scratch()
        )


def test_an_added_and_a_renamed_column_reach_the_frozen_too(save):
    rules = RULES.replace("coins: Int32", "debts: Int8 = 3\n    pennies: Int64").replace('"coins"', '"pennies"')
    assert patched(save, more="renames: {columns: {purse.coins: pennies}}", rules=rules).not_carried == []
    with played(save) as world:
        for tier in "saved", "background":
            purses = world.table("purse", tier)
            assert len(purses) >= 3 and (purses["pennies"] == purses["id"] % 100).all() and set(purses["debts"]) == {3}
            world.submit(SetBudgets(background=10))
            world.step(5)
        assert world.tiers.saved == 0


def test_a_column_that_is_renamed_without_saying_so_is_reported(save):
    (note,) = patched(save, rules=RULES.replace("coins", "pennies")).not_carried
    assert note.startswith("purse.coins: it is dropped")


def test_renamed_and_reordered_things_keep_their_meaning(save):
    more = """
roles: {local: null, first: {schedule: idle}, native: {schedule: idle}}
starts: {visitor: {role: native}}
renames: {facts: {debt: loan}, values: {loan: {a fortune: lots}},
          roles: {local: native}, cast: {ann: anne}, events: {stir: fuss}}
"""
    edits = ("debt", "loan"), ("a fortune, nothing", "nothing, lots"), ("ann", "anne"), ("stir", "fuss")
    edits += ("facts:", "facts:\n  new: {known_by: bob}"), ("events: {", "events: {later: {time: 23:00}, ")
    assert patched(save, *edits, more=more).not_carried == []
    with played(save) as world:
        world.step(30)
        assert world.minds().reach() == {"new": {"true": 1}, "old": {"true": 5}, "loan": {"lots": 5}}
        assert world.character(FROZEN[0])["person"]["role"] == "native" and world.cast["anne"] == 500_001
        assert len(world.table("me")) == 4  # no event has happened again


@pytest.mark.parametrize(
    ("ground", "cost", "carried"),
    [("tiles: [FFFFFFFFFFF, FFFFFxFFFFF], palette: {x: {walkable: true, movement_cost: 2}}", 200, True),
     ("tiles: [FFFFFFFFFF, FFFFFWFFFF]", 100, False)],
)  # fmt: skip
def test_a_map_is_carried_unless_it_would_wall_someone_in(save, ground, cost, carried):
    done = patched(save, ("street: {", f"street: {{{ground}, "))
    assert [note for note in done.not_carried if "standing at (5, 1)" in note] == done.not_carried
    with played(save) as world:
        assert world.step(5) == [] and world.map().cost[2, 10] == cost and (done.not_carried == []) == carried


def test_generated_ground_stands_when_the_palette_is_renumbered(tmp_path):
    (tmp_path / "pack.yaml").write_text(
        "extends: default\npalette: {street: null, mud: {walkable: false}, road: {walkable: true}}\n"
        "districts: {street: road}\nmodifiers: {founding: {tiles: {street: null}}}"
    )
    with Simulation(active=5, background=5, saved=5) as town:
        me = town.join()
        town.step(5)
        file, ground, tiles = (
            town.save(tmp_path / "town.sav").result(),
            town.map().cost,
            town.observer(me).look()["tiles"],
        )
    with Simulation(load=file, pack=tmp_path, upgrade=True) as town:
        assert (town.map().cost == ground).all() and town.observer(me).look()["tiles"] == tiles


@pytest.mark.long
def test_what_the_ground_is_made_of_stays_and_overlays_and_timetables_follow_an_edit(tmp_path):
    (tmp_path / "pack.yaml").write_text(
        "extends: default\nbuildings: {terrace: {storeys: [1, 1], share: 5, wall: panel}}\n"
        "damage: {quake: {active: &a {minutes: 1}, aftermath: *a, stabilised: *a, reconstruction: *a, scar: {}}}\n"
        "gates: {outpost gate: null}\n"
        "vessels: {shuttle: {calls: [{departs: [8:30]}, {district: [3, 0], departs: [9:30]}]}}"
    )
    with Simulation(active=5, background=50, saved=5) as town:
        town.submit(Overlay("resettlement", (256, 256)), Overlay("flood", (300, 256)), Sail("shuttle"))
        town.step(50)
        file, before = town.save(tmp_path / "town.sav").result(), (town.overlays, town.gates, town.map().text())
    notes = " ".join(upgrade(file, tmp_path).not_carried)
    assert "buildings.terrace" in notes and "keeps its wall" in notes and "gates:" in notes
    with Simulation(load=file) as town:
        assert (town.overlays, town.gates, town.map().text()) == before
        town.step(400)
        assert town.clock_at(town.vessels["shuttle"].until) == "day 1, 09:30"


def test_a_pack_with_a_mistake_leaves_the_save_alone(save):
    before = save.read_bytes()
    with pytest.raises(BadInputError, match="did you mean 'flat'"):
        patched(save, ("bob: {home: flat", "bob: {home: falt"))
    assert save.read_bytes() == before and list(save.parent.glob("*.sav")) == [save]


@pytest.mark.long
def test_a_game_that_crashed_is_upgraded_with_its_inputs_and_its_old_saves_load(save):
    pack, game, crashed = (save.parent / name for name in ("pack", "game", "crashed"))
    with played(save, game=game) as world:
        world.quicksave().result()
        world.submit(PlantFact(500_001, "debt", "nothing"))
        world.step(20)
        shutil.copytree(game, crashed)
    street_pack(pack, PACK.replace("debt", "loan") + "renames: {facts: {debt: loan}}", RULES)
    done = reachsim_json("upgrade", crashed, "--pack", pack)
    with Save(done["backup"]) as backup:
        assert (backup.tick, done["not_carried"]) == (30, []) and "debt" in backup.minds().reach()
    with Simulation(game=crashed, pack=pack, upgrade=True) as world:
        assert (world.tick, world.minds().reach()["loan"]) == (50, {"a fortune": 5, "nothing": 1})
        world.quickload()
        assert (world.tick, world.minds().reach()["loan"]) == (30, {"a fortune": 5})
        world.step(20)
    assert replay(crashed, pack=pack).differs_at is None and len(list(crashed.glob("*.before-upgrade*"))) == 1


def test_keys_can_be_swapped_once_but_not_merged(save):
    swap = ("  old:", "  was:"), ("  debt:", "  old:"), ("  was:", "  debt:"), ("knows: debt", "knows: old")
    with pytest.raises(BadInputError, match="old and debt, and both would become debt"):
        patched(save, more="renames: {facts: {old: debt}}")
    for line in "Helo", "Hello":
        assert patched(save, *swap, ("Helo", line), more="renames: {facts: {old: debt, debt: old}}").not_carried == []
        assert Save(save).minds().reach() == {"debt": {"true": 5}, "old": {"a fortune": 5}}
