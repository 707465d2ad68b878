"""What a player is shown and can do, through the library."""

import msgpack
import pytest
from seats import Seat
from towns import HOUR, PALETTE, SMALL, drawn_pack, empty_world, location, one_role, place, tile_of, tuned

from reachsim.api import Act, BadInputError, Direct, Face, Interact, Move, PlantFact, Release, Simulation, Take, Walk
from reachsim.client import World

ADA, BEN = 1_000_001, 1_000_002
FACTS = {"plot": {"text": "It is set for {value}", "values": ["dawn", "dusk"], "salience": 100}}
TWO_ROOMS = "...#... ...#... ...#... ...#... ......."


@pytest.fixture
def rooms(tmp_path):
    with empty_world(drawn_pack(tmp_path, TWO_ROOMS, facts=FACTS)) as simulation:
        yield simulation


def test_tiles_come_once_as_they_are_discovered_and_stay_remembered_in_fog_and_through_a_save(rooms, tmp_path):
    ada = Seat(rooms, 2, 4)
    assert (2, 0, 0) in ada.world.tiles and (10, 0, 0) not in ada.world.tiles
    wall = ada.world.tiles[6, 0, 0]
    assert wall.look["blocks_sight"] and ada.world.zones[wall.zone]["location"] == "here"
    assert ada.do(Walk, (10, 0, 0, 1)) == ["unknown_tile"] and "tiles" not in ada.look()
    assert ada.do(Walk, (2, 8, 0, 1), ticks=12) == [] == ada.do(Face, "e", ticks=2)
    assert ada.do(Walk, (10, 8, 0, 1), ticks=20) == [] == ada.do(Face, "n", ticks=2)
    assert tile_of(rooms, ada.id) == (10, 8) and (10, 0) in ada.world.visible and (2, 0) not in ada.world.visible
    with Simulation(load=rooms.save(tmp_path / "a.sav").result()) as loaded:
        (afresh := World()).apply(loaded.observer(ada.id).look())
    assert afresh.tiles == ada.world.tiles and (2, 0, 0) in afresh.tiles
    assert (2, 0, 0) not in Seat(rooms, 12, 1).world.tiles


def test_someone_out_of_sight_is_a_last_known_position_and_a_sound(rooms):
    ada, ben = Seat(rooms, 2, 9), Seat(rooms, 8, 9, name="Ben")
    ada.do(Face, "e", ticks=3)
    assert ada.world.entities[ben.id]["appearance"] and "name" not in ada.world.entities[ben.id]
    ada.do(Face, "w", ticks=12)
    rooms.submit(Move(ben.id, "n"))
    rooms.step()
    assert ada.look()["sounds"] == [{"kind": "footsteps", "direction": "e", "near": False}]
    assert not ada.world.entities and [ada.world.last_known[ben.id][axis] for axis in "xy"] == [8, 9]


def test_sending_faster_moves_nobody_faster(rooms):
    steady, hasty = Seat(rooms, 0, 8), Seat(rooms, 0, 9)
    for _ in range(10):
        rooms.submit(Move(steady.id, "e"), *[Move(hasty.id, "e"), Face(hasty.id, "e"), Move(hasty.id, "e")] * 5)
        rooms.step()
    assert tile_of(rooms, steady.id)[0] == tile_of(rooms, hasty.id)[0] == 5


def test_a_refusal_says_why(rooms):
    ada, near, far, hidden = Seat(rooms, 5, 7), Seat(rooms, 4, 6), Seat(rooms, 5, 0), Seat(rooms, 8, 1)
    for kind, arguments, code in [
        (Act, ["juggle", near.id], "unknown_verb"),
        (Act, ["talk", far.id], "out_of_reach"),
        (Act, ["talk", hidden.id], "unseen"),
        (Act, ["talk"], "wrong_target"),
        (Act, ["examine", None, (5, 6, 0, 1)], "nothing_there"),
        (Act, ["tell", near.id, None, "plot"], "unknown_topic"),
        (Act, ["ask", near.id, None, f"whereabouts:{hidden.id}"], "unknown_topic"),
        (Walk, [(6, 6, 0, 1)], "solid"),
        (Move, ["e"], "solid"),
    ]:
        assert ada.do(kind, *arguments) == [code]
    assert ada.do(Act, "talk", near.id) + ada.do(Act, "talk", near.id) == ["busy"]


def test_examining_an_object_describes_it_and_teaches_its_fact_and_furniture_is_for_using(tmp_path):
    here = location("n.s") | {"palette": PALETTE | {"n": {"walkable": False, "description": "note", "teaches": "plot"}}}
    pack = drawn_pack(tmp_path, ".", locations={"here": here}, facts=FACTS, lines={"note": "A torn note."})
    with empty_world(pack) as simulation:
        ada = Seat(simulation, 2, 1)
        assert [1, 1] in ada.world.verbs["examine"]["tiles"]
        assert ada.do(Interact, at=(1, 1, 0, 1), ticks=12) == []
        assert ada.lines() == [("description", "A torn note.")]
        learned = ada.world.knowledge["plot", "dawn"]
        assert (learned["key"], learned["args"]["value"], learned["text"]) == (
            "fact.plot",
            "dawn",
            "It is set for dawn",
        )
        assert ada.do(Interact, at=(4, 1, 0, 1), ticks=12) == []
        assert (ada.world.you["x"], ada.world.you["posture"]) == (4, "seated")


def sitting_room(folder, chats_per_hour=0, facts=FACTS):
    changes = one_role(("0:00", "home", "sit")) | tuned() | {"activities": {"sit": {"chats_per_hour": chats_per_hour}}}
    return Simulation(pack=drawn_pack(folder, "s.s", {"nook": place("home", 0, 0, 3, 1, 2)}, facts=facts, **changes))


def test_talk_gives_a_name_a_question_gets_an_answer_and_a_lie_is_believed_and_traced(tmp_path):
    with sitting_room(tmp_path) as town:
        me = Seat(town, 2, 0)
        town.submit(PlantFact(me.id, "plot", "dawn"))
        me.do(ticks=20)
        assert "name" not in me.world.entities[ADA]
        assert me.do(Act, "talk", ADA, ticks=12) == []
        assert me.world.entities[ADA]["name"] == town.minds().name(ADA)
        assert me.do(Act, "ask", ADA, fact="plot", ticks=12) == []
        assert me.world.lines[-1]["key"] == "shrug"
        assert me.do(Act, "lie", ADA, fact="plot", ticks=12) == []
        (held,) = town.minds().why(ADA, "plot")
        assert (held.value, held.teller, held.chain[-1].source) == ("dusk", me.id, "lie")
        other = Seat(town, 2, 1)
        town.submit(PlantFact(other.id, "plot", "dawn"))
        assert other.do(ticks=12) == [] == other.do(Act, "ask", ADA, fact="plot", ticks=24)
        assert ("speech", "It is set for dusk") in other.lines()
        assert "monologue" in dict(other.lines())


def test_people_speak_of_themselves_in_the_first_person(tmp_path):
    facts = {"robbed": {"text": "{about} has been robbed", "own_text": "I have been robbed", "salience": 100}}
    with sitting_room(tmp_path, facts=facts) as town:
        me = Seat(town, 2, 0)
        town.submit(PlantFact(ADA, f"robbed:{ADA}"), PlantFact(BEN, f"robbed:{ADA}"))
        me.do(ticks=20)
        me.do(Act, "talk", ADA, ticks=12)
        assert ("speech", "I have been robbed") in me.lines()
        assert "I have been robbed" in town.brief(ADA, me.id)["would_tell"]
        assert f"{town.minds().name(ADA)} has been robbed" in town.brief(BEN, me.id)["would_tell"]


@pytest.mark.parametrize("for_good", [False, True])
def test_an_unattended_character_keeps_a_routine_and_tells_nothing_until_given_up_for_good(tmp_path, for_good):
    with sitting_room(tmp_path, chats_per_hour=30) as town:
        town.submit(Take(ADA), PlantFact(ADA, "plot"), Move(ADA, "s"))
        town.step(20)
        assert town.character(ADA)["body"]["activity"] is None
        town.submit(Release(ADA, for_good))
        town.step(HOUR)
        assert town.character(ADA)["body"]["activity"] == "sit"
        assert bool(town.minds().why(BEN, "plot")) == for_good
        assert town.players == ({} if for_good else {ADA: False})
        with pytest.raises(BadInputError, match="not a character who is moved by inputs"):
            town.observer(ADA).look()


def test_a_character_with_no_start_can_be_left_and_taken_up_again_from_any_tier():
    with Simulation(**SMALL) as town:
        me, far = town.join(), town.join((20, 256))
        town.submit(Release(far))
        assert town.step(200) == [] and town.character(far)["presence"]["tier"] == "background"
        town.submit(Take(far), Release(me, for_good=True))
        assert town.step(100) == [] and town.players == {far: True}
        assert town.observer(far).look()["you"]["x"] < 100 and town.hash == town.hash_from_scratch()


@pytest.mark.long
def test_a_start_gives_knowledge_and_means_and_a_steady_snapshot_is_small():
    with Simulation(saved=0) as town:
        me, newcomer = town.join(start="local"), town.join(start="newcomer")
        town.step()
        observer, other = town.observer(me), town.observer(newcomer).look()
        first, sizes = observer.look(), []
        assert (first["you"]["means"], other["you"]["means"]) == (300, 40)
        assert [(held["fact"], held["value"]) for held in other["learned"]] == [("missing-money", "a burglar")]
        assert {(held["fact"], held["source"]) for held in first["learned"]} == {
            (fact, "background") for fact in ("missing-money", "cellar-game", "forged-deeds")
        }
        for tick in range(300):
            town.submit(Move(me, "w" if tick < 150 else "e"))
            town.step()
            sizes.append(len(msgpack.packb(observer.look())))
        assert sum(sizes) / len(sizes) < 2000


def test_an_order_sends_someone_there_to_do_that_until_it_runs_out():
    with Simulation(**SMALL) as town:
        town.join()
        runner = town.spawn((250, 256), name="Runner")
        town.submit(Direct(runner, (262, 256), "rest", minutes=10))
        assert town.step(80) == [] and town.minds().name(runner) == "Runner"
        assert (tile_of(town, runner), town.character(runner)["body"]["activity"]) == ((262, 256), "rest")
        town.step(80)
        assert town.character(runner)["whereabouts"]["target"] != {"x": 262, "y": 256, "z": 0, "space": 0}


@pytest.mark.parametrize("every", [1, 2, 7])
def test_however_seldom_a_player_looks_they_are_sent_every_tile_that_they_remember(every):
    def tiles_in(snapshot):
        return {(x + n, y, z) for x, y, z, count, *_ in snapshot.get("tiles", ()) for n in range(count)}

    with Simulation(active=0, background=0, saved=0) as world:
        who = world.join()
        world.step()
        observer, sent = world.observer(who), set()
        for tick in range(43):
            world.submit(Move(who, ["n", "ne", "e", "se", "s", "sw", "w", "nw"][tick // 5 % 8]))
            world.step()
            sent |= tiles_in(observer.look()) if tick % every == 0 else set()
        assert len(sent) > 500
        assert sent == tiles_in(world.observer(who).look())
