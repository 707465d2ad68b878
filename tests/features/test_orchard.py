"""A game with none of the shipped features gets workers, saves, replay, the server and the tools from the engine."""

import shutil
from pathlib import Path

import pytest
from servers import operator, serve
from towns import flags, reachsim, reachsim_json

from reachsim.api import BadInputError, Direction, Move, Save, Simulation, replay
from reachsim.api.testing import Sandbox
from reachsim.client import Player
from reachsim.protocol.frames import ProtocolError

ORCHARD = Path(__file__).parents[2] / "examples/orchard"
CROWS = {"active": 6, "background": 4, "saved": 2}
PIPPIN, RUSSET = (6, 8), (18, 8)  # with a wall between them


def play(world):
    """A crow joins, hops to the pippin and shakes it, while an operator tends the russet."""
    crow = world.join(start="fledgling")
    world.step()
    world.submit(Move(crow, "e"), world.inputs["shake"](crow, "pippin"), world.inputs["ripen"]("russet", 5))
    assert world.step() == []
    return crow


def hashes(world, ticks=30):
    return [(world.step(), world.hash)[1] for _ in range(ticks)]


def test_a_crow_eats_what_it_shakes_down_until_the_tree_is_bare():
    orchard = Sandbox("fruit", pack=ORCHARD)
    crow, shake = orchard.add(PIPPIN, player=True), orchard.features["fruit"].Shake
    orchard.submit(shake(crow, "russet"), *[shake(crow, "pippin")] * 4)
    assert [refusal.code for refusal in orchard.step(10)] == ["too_far", "bare"]
    assert orchard.get(crow, "belly").apples == 3
    with pytest.raises(BadInputError, match="pippin"):
        orchard.submit(shake(crow, "pipin"))


def test_only_crows_under_a_tree_find_anything_to_nibble():
    orchard = Sandbox("eat", pack=ORCHARD)
    under, away = orchard.add(RUSSET), orchard.add((0, 0))
    orchard.minutes(50)
    assert orchard.get(under, "belly").nibbles > orchard.get(away, "belly").nibbles == 0


def test_a_snapshot_event_reaches_only_those_who_perceive_it_and_only_on_its_tick():
    orchard = Sandbox("fruit", pack=ORCHARD)
    shaker, onlooker, behind_the_wall = (
        orchard.add(at, player=True, body={"facing": facing})
        for at, facing in ((PIPPIN, Direction.S), ((0, 8), Direction.E), (RUSSET, Direction.W))
    )
    looking_away = orchard.add((0, 2), player=True, body={"facing": Direction.N})
    orchard.submit(orchard.features["fruit"].Shake(shaker, "pippin"))
    orchard.step()
    heard = [orchard.snapshot(crow).get("thuds") for crow in (shaker, onlooker, behind_the_wall, looking_away)]
    assert heard == [[{"tree": "pippin"}], [{"tree": "pippin"}], None, None]
    orchard.step()
    assert "thuds" not in orchard.snapshot(shaker)


@pytest.mark.long
def test_it_plays_the_same_on_two_workers_as_on_none():
    runs = []
    for workers in 0, 2:
        with Simulation(pack=ORCHARD, workers=workers, **CROWS) as world:
            crow = play(world)
            runs.append(hashes(world))
            assert (world.workers, world.character(crow)["belly"]["apples"]) == (workers, 1)
            assert world.tiers.active >= CROWS["active"]
    assert runs[0] == runs[1] and len(set(runs[0])) > 20


@pytest.mark.long
def test_it_goes_on_from_a_save_and_replays_its_journal(tmp_path):
    with Simulation(pack=ORCHARD, game=tmp_path / "game", **CROWS) as world:
        play(world)
        world.submit(world.inputs["ripen"]("pippin"))  # still waiting when it is saved
        save, ahead = world.save(tmp_path / "noon.sav").result(), hashes(world)
    with Simulation(pack=ORCHARD, load=save) as world:
        assert hashes(world) == ahead
        assert world.panels() == {"Trees": [{"tree": "pippin", "apples": 3}, {"tree": "russet", "apples": 5}]}
    again = replay(tmp_path / "game", pack=ORCHARD)
    assert (again.start, again.hash, again.differs_at, again.other_rules) == (0, ahead[-1], None, False)


@pytest.mark.long
def test_a_features_table_can_be_read_from_a_save_without_the_code(tmp_path):
    with Simulation(pack=ORCHARD, **CROWS) as world:
        play(world)
        save, saved_hash = world.save(tmp_path / "noon.sav").result(), world.hash
    for pack in ORCHARD, None:
        with Save(save, pack) as opened:
            assert opened.table("crop")[["id", "apples"]].tolist() == [(1, 2), (2, 5)]
            assert opened.hash_from_scratch() == saved_hash
    with pytest.raises(BadInputError, match=r"features of its own, hopping, fruit.*--pack"):
        Simulation(load=save)


@pytest.mark.long
def test_its_inputs_events_and_panels_cross_the_wire(tmp_path):
    with (
        serve(tmp_path, "--pack", ORCHARD, *flags(CROWS)) as server,
        operator(server) as host,
        Player(server.address) as crow,
    ):
        x = crow.world.you["x"]
        assert crow.outcome(crow.move("e")) is None and crow.world.you["x"] == x + 1
        assert crow.outcome(crow.send("shake", tree="russet"))["code"] == "too_far"
        crow.send("shake", tree="pippin")
        crow.wait_until(lambda: crow.snapshot.get("thuds") == [{"tree": "pippin"}])
        crow.wait_until(lambda: crow.world.you["fields"] == {"belly.apples": 1})
        assert [line["text"] for line in crow.world.lines] == ["An apple falls at your feet."]

        assert crow.outcome(crow.send("ripen", tree="pippin"))  # which is not a player's to send
        host.command("ripen", tree="russet", apples=4)
        with pytest.raises(ProtocolError, match="from 1 to 100"):
            host.command("ripen", tree="russet", apples=0)
        trees = [{"tree": "pippin", "apples": 2}, {"tree": "russet", "apples": 4}]
        assert host.query("panels") == [{"title": "Trees", "rows": trees}]
        host.subscribe("mind", target=crow.entity_id)
        (panel,) = (row for row in host.next_event()["rows"] if row["kind"] == "panel")
        assert (panel["title"], panel["rows"][0]["apples"]) == ("Belly", 1)


@pytest.mark.long
def test_the_commands_run_list_and_inspect_it(tmp_path):
    save = tmp_path / "end.sav"
    ran = reachsim("run", "--pack", ORCHARD, "--ticks", 20, "--workers", 0, "--save", save, *flags(CROWS))
    assert ran.returncode == 0 and "12 active" in ran.stdout and "Mood" not in ran.stdout, ran.stderr
    listed = reachsim_json("features", "--pack", ORCHARD)["features"]
    assert [(one["name"], one["own"]) for one in listed] == [("hopping", True), ("fruit", True)]
    for code in (), ("--pack", ORCHARD):
        assert reachsim_json("inspect", save, *code)["hash"] in ran.stdout
        assert "apples 0" in reachsim("inspect", save, "--npc", 1, *code).stdout


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ("{x: 3, y: 4}", "pippin grows there already"),
        ("{x: 1, y: 1, aples: 2}", "apples"),
        ("{x: -1, y: 1}", "0"),
    ],
)
@pytest.mark.long
def test_check_gives_the_line_of_a_mistake_in_its_section(tmp_path, tree, message):
    file = shutil.copytree(ORCHARD, tmp_path / "orchard") / "pack.yaml"
    file.write_text(text := f"{file.read_text()}  cox: {tree}\n")
    checked = reachsim("check", file.parent)
    where, _, said = checked.stdout.splitlines()[0].partition(" trees.cox")
    assert (checked.returncode, where) == (1, f"error: {file}:{len(text.splitlines())}:") and message in said
