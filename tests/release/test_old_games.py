"""Games that earlier releases left behind open whole, and play on."""

import pytest
from manor import spot, until
from release.kept import RELEASES, Kept
from release.reading import losses, read_world
from servers import serve
from towns import position_of, reachsim_json

from reachsim.api import Act, Restore, Save, Simulation, Tier
from reachsim.client import Player, ProtocolError

pytestmark = pytest.mark.long
FIRST = Kept("0.1.0")
GAMES = [(release, name) for release in RELEASES for name in Kept(release).notes]


def unpacked(kept, name, folder):
    kept.unpack(folder, name)
    notes = kept.notes[name]
    return folder / name / "game", folder / "packs" / notes["pack"], notes


def facts_of(world, who):
    return {(held.fact, held.value) for held in world.minds().beliefs(who)}


def items_of(world, who):
    return {row["item"]: row["count"] for row in world.character(who)["item"]}


@pytest.mark.parametrize(("release", "name"), GAMES)
def test_a_save_or_a_last_checkpoint_reads_as_its_release_read_it(tmp_path, release, name):
    game, pack, _ = unpacked(Kept(release), name, tmp_path)
    with Save(game, pack) as world:
        assert list(losses(Kept(release).read(name), read_world(world))) == []


def test_a_save_is_whole_once_it_has_been_loaded_and_saved_again(tmp_path, kept):
    game, pack, _ = unpacked(kept, "save", tmp_path)
    with Simulation(load=game, pack=pack) as world:
        again = world.save(tmp_path / "again.sav").result()
    with Save(again, pack) as world:
        assert list(losses(kept.read("save"), read_world(world))) == []


def test_inspect_gives_the_reasons_that_it_gave(tmp_path, kept):
    game, pack, ids = unpacked(kept, "save", tmp_path)
    reasons = kept.read("save")["reasons"]
    examples = {cells["plan.reason"]["reason"]: who for who, cells in reasons.items() if "plan.reason" in cells}
    assert len(examples) > 2
    for who in examples.values():
        assert reachsim_json("inspect", game, "--npc", who)["reasons"][0] == reasons[who]["plan.reason"]
    purse = reachsim_json("inspect", game, "--npc", ids["friend"], "--pack", pack)["components"]["purse"]
    assert purse["why"] == {"rule": "pocket", "reason": "somebody tipped them"}


def test_a_save_plays_on(tmp_path, kept):
    game, pack, ids = unpacked(kept, "save", tmp_path)
    porter, friend, victim, sleeper = (ids[name] for name in ("porter", "friend", "victim", "sleeper"))
    with Simulation(load=game, pack=pack, background=1000) as world:
        assert world.character(sleeper)["presence"]["tier"] == "saved"
        assert world.step(40) == []
        assert world.character(ids["gunner"])["body"]["facing"] == "w", "an input was waiting"
        assert ("tale-2", "true") in facts_of(world, porter), "and so was another"
        assert world.character(friend)["purse"]["coins"] == 12, "a letter of the game's own was in the inbox"
        assert ("tale-1", "true") in facts_of(world, sleeper), "a letter was in a frozen inbox"

        for verb in Act(porter, "take", at=spot(4, 1), item="bread"), Act(porter, "tip", friend):
            world.submit(verb)
            assert world.step(12) == []
        assert items_of(world, porter) == {"brass": 1, "bread": 1, "purse": 1, "savings": 1}
        assert world.character(friend)["purse"]["coins"] == 13
        world.submit(Act(porter, "take", at=spot(1, 1), item="savings"), Restore(victim))
        assert [refusal.code for refusal in world.step()] == ["no_item"]
        backup_tick = kept.read("save")["losses"][str(victim)]["backup_tick"]
        assert world.minds().lost(victim)[1:3] == (pytest.approx(world.tick, abs=1), backup_tick)

        until(world, lambda: world.vessels["shuttle"].motion == "docked", 400)
        assert world.hash == world.hash_from_scratch()


@pytest.mark.parametrize("name", ["served", "served_and_killed"])
def test_players_take_their_characters_back(tmp_path, kept, name):
    game, pack, notes = unpacked(kept, name, tmp_path)
    with serve(tmp_path, "--game", game, "--pack", pack) as server:
        for hello, code in ({"token": notes["void_token"]}, "bad_token"), ({"character": "cook"}, "taken"):
            with pytest.raises(ProtocolError) as refusal:
                Player(server.address, **hello)
            assert refusal.value.code == code
        for seat in notes["seats"]:
            with Player(server.address, token=seat["token"]) as player:
                found = {"character": player.entity_id, "ack": player.snapshot["ack"], "name": player.world.you["name"]}
                assert found.items() <= seat.items()
                assert player.face("ne") == seat["ack"] + 1 and player.outcome(seat["ack"] + 1) is None
                player.wait_until(lambda: player.world.you["facing"] == "ne")
        with Player(server.address) as newcomer:
            assert newcomer.entity_id == 4


def test_a_killed_game_resumes_with_the_effect_of_every_input(tmp_path, kept):
    game, pack, ids = unpacked(kept, "killed", tmp_path)
    with Simulation(game=game, pack=pack) as world:

        def of(name, component):
            return world.character(ids[name])[component]

        def at(name):
            return position_of(world, ids[name])

        assert world.tick == ids["tick"]
        assert [world.minds().name(ids[name]) for name in ("joiner", "spawned")] == ["Joy", "Sam"]
        assert world.observer(ids["joiner"]).look()["you"]["appearance"]["hair"] == "red"
        assert (at("mover"), at("walker"), at("sent")) == (spot(2, 9), spot(8, 5), spot(2, 15))
        assert at("waiter") in (spot(10, 8), spot(10, 7)) and of("waiter", "control")["goal"] is None
        assert (at("climber")[2], at("crosser")[3]) == (1, 2)
        assert (of("turner", "body")["facing"], of("sneak", "body")["stance"]) == ("sw", "sneak")
        assert items_of(world, ids["taker"])["savings"] == 1 and world.table("stock")["count"].tolist() == [-1]
        assert tuple(of("searcher", "deed")["at"].values()) == spot(1, 1)
        assert [of(name, "presence")["tier"] for name in ("leaver", "gone")] == ["departed"] * 2
        assert ids["quitter"] not in world.players and world.players[ids["puppet"]]
        assert [(row["npc"], row["tag"]) for row in of("tagger", "scope")] == [(ids["crofter"], "colleague")]
        assert [vessel.motion for vessel in world.vessels.values()] == ["under_way", "idle"]
        assert ("plot", "dusk") in facts_of(world, ids["cook"]) and ("bell", "true") in facts_of(world, ids["sneak"])
        assert [overlay.kind for overlay in world.overlays] == ["spill"] and world.budgets["background"] == 77
        assert ("omen", "true") in facts_of(world, ids["patient"])

        assert at("late") == spot(20, 8) and ids["latecomer"] not in world.table("me", Tier)["id"]
        assert world.step(12) == []  # the inputs that were still waiting
        assert at("late") == spot(20, 7) and world.minds().name(ids["latecomer"]) == "Lee"
        assert ("omen", "true") not in facts_of(world, ids["patient"]) and world.minds().lost(
            ids["patient"]
        ).backup_tick
        assert of("bully", "alarm")["foe"] == ids["prey"]
        assert world.join() == ids["latecomer"] + 1
        left = world.tick, world.hash
    with Simulation(game=game, pack=pack) as world:
        assert (world.tick, world.hash) == left


def test_a_game_that_gossip_had_stopped_goes_on(tmp_path):
    game, _, notes = unpacked(FIRST, "stuck", tmp_path)
    with Simulation(game=game) as world:
        assert world.tick >= notes["tick"] - 1, "the tick before the one that could not be finished"
        world.step(60)
        assert world.players == dict.fromkeys(notes["players"], False)


def test_a_world_whose_containers_were_jammed_takes_another_put(tmp_path):
    game, _, notes = unpacked(FIRST, "jammed", tmp_path)
    porter, item = notes["porter"], notes["item"]
    with Simulation(load=game) as world:
        before = {*world.table("stock")[["at_x", "at_y", "item", "count"]].tolist()}
        world.submit(Act(porter, "put", at=notes["chest"], item=item))
        assert world.step(4) == [] and item not in items_of(world, porter)
        assert before < {*world.table("stock")[["at_x", "at_y", "item", "count"]].tolist()}
        world.submit(Act(porter, "take", at=notes["chest"], item=item))
        assert world.step(4) == [] and items_of(world, porter)[item] == 1
