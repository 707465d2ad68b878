"""Several players and an operator on one real server."""

import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from manor import manor_pack
from servers import HELLO, REPLIES, Raw, fresh_game, operator, rooms_pack, serve

from reachsim.client import Player, ProtocolError


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("multiplayer")
    with serve(folder, "--pack", rooms_pack(folder)) as running:
        yield running


@pytest.fixture
def host(server):
    with fresh_game(server) as operator:
        yield operator


@pytest.fixture
def ada(server, host):
    with Player(server.address, name="Ada {who}", character="west") as player:
        yield player


@pytest.fixture
def ben(server, ada):
    with Player(server.address, name="Ben", character="east") as player:
        yield player


def go(player, x, y):
    assert player.outcome(player.walk(x, y)) is None
    player.wait_until(lambda: "walking_to" not in player.world.you)
    assert (player.world.you["x"], player.world.you["y"]) == (x, y)


def code_of(call, *arguments, **options):
    with pytest.raises(ProtocolError) as refusal:
        call(*arguments, **options)
    return refusal.value.code


@pytest.mark.long
def test_players_in_different_rooms_get_different_worlds_and_one_can_tell_the_other_a_secret(host, ada, ben):
    ada.request("ping")
    assert not ada.world.entities and not ben.world.entities and not ben.world.knowledge
    assert (2, 0, 0) in ada.world.tiles and (2, 0, 0) not in ben.world.tiles
    assert (10, 0, 0) in ben.world.tiles and (10, 0, 0) not in ada.world.tiles
    assert ada.outcome(ada.act("tell", ben.entity_id, fact="plot"))["code"] == "unseen"
    go(ada, 5, 4)
    go(ben, 8, 4)
    host.subscribe("claims")
    ada.wait_until(lambda: ben.entity_id in ada.world.entities)
    assert ada.outcome(ada.act("tell", ben.entity_id, fact="plot")) is None
    ben.wait_until(lambda: ben.world.knowledge)
    assert ben.world.knowledge["plot", "dawn"]["teller"] == ada.entity_id
    assert [(line["speaker"], line["text"]) for line in ben.world.lines] == [(ada.entity_id, "It is set for dawn")]
    assert host.next_event()["rows"][0]["listener"] == ben.entity_id
    (why,) = host.query("why", target=ben.entity_id, fact="plot")
    assert [hop["npc"] for hop in why["chain"]] == [ben.entity_id, ada.entity_id]
    assert "name" not in ben.world.entities[ada.entity_id]
    free = ada.world.tick + 5
    ada.wait_until(lambda: ada.world.tick >= free)
    assert ada.outcome(ada.act("talk", ben.entity_id)) is None
    ben.wait_until(lambda: "name" in ben.world.entities[ada.entity_id])
    assert ben.world.lines[-1]["text"] == "Hello. I'm Ada {who}."


def test_an_input_shows_in_the_snapshot_that_acknowledges_it_at_most_two_ticks_on(server, host):
    with Raw(server, HELLO) as client:
        client.next("snapshot")
        for seq, way in enumerate(["e", "s", "w"], 1):
            client.send({"type": "input", "seq": seq, "action": "face", "direction": way}, {"type": "ping"})
            answers = {}
            for message in client.messages():
                REPLIES.validate(message)
                if message["type"] == "result" or message["ack"] == seq:
                    answers.setdefault(message["type"], message)
                if len(answers) == 2:
                    break
            assert answers["snapshot"]["you"]["facing"] == way
            assert answers["snapshot"]["tick"] <= answers["result"]["tick"] + 2
        client.send({"type": "input", "seq": 3, "action": "wait"})
        assert client.next("error")["code"] == "old_seq"


def test_a_token_takes_a_character_back_with_full_state_and_replaces_an_older_connection(server, host, ada):
    go(ada, 4, 4)
    with Player(server.address, token=ada.token) as again:
        assert again.entity_id == ada.entity_id and again.snapshot["full"] and again.snapshot["ack"] == 1
        assert again.world.tiles == ada.world.tiles and again.world.knowledge == ada.world.knowledge
        assert code_of(ada.wait_until, lambda: False) == "replaced"
        again.leave(for_good=True)
    assert code_of(Player, server.address, token=ada.token) == "bad_token"
    assert host.query("players") == []


def test_a_bad_hello_says_what_is_wrong_and_adds_nobody(server, host):
    assert code_of(Player, server.address, character="wset") == "unknown_character"
    assert code_of(Player, server.address, name="\x1b[2J") == "bad_message"
    assert host.query("players") == []


def test_speed_goes_by_majority_a_paused_server_answers_and_an_operator_overrides(host, ada, ben):
    assert [ada.set_speed("paused"), ben.set_speed("overlay"), ben.set_speed("paused")] == [
        "normal",
        "overlay",
        "paused",
    ]
    ada.wait_until(lambda: ada.snapshot["sim_speed"] == "paused")
    assert ada.outcome(ada.move("s"))["code"] == "paused"
    assert ada.snapshot["tick"] == ada.next_snapshot()["tick"]
    assert [ben.set_speed("normal"), host.set_speed("paused"), ada.set_speed("normal")] == [
        "normal",
        "paused",
        "paused",
    ]
    assert host.set_speed("normal") == "normal"


def test_an_empty_server_pauses(host, ada):
    host.subscribe("players")
    ada.close()
    assert host.next_event()["rows"] == [{"entity_id": ada.entity_id, "event": "left"}]
    before = host.query("status")
    time.sleep(0.1)
    assert host.query("status") == before and before[0]["sim_speed"] == "paused"


def test_a_skip_runs_to_its_time_unless_something_happens(server, host, ada):
    assert ada.skip(until="9:30") == "time"
    assert ada.next_snapshot()["clock"] == {"day": 1, "minute": 570, "phase": "morning"}
    assert code_of(ada.skip, until="teatime") == "bad_message"
    ada.leave()
    with Raw(server, HELLO) as client:
        client.next("snapshot")
        client.send({"type": "skip", "minutes": 1440})
        assert next(message for message in client.messages() if message.get("skipping"))
        host.request("stage", at=[2, 1, 0, 1], fact="plot")
        assert client.next("result")["rows"] == [{"ended": "interrupted"}]


def test_an_operators_skip_passes_over_none_of_a_players_words(server, host, ada):
    with Player(server.address) as ben, ThreadPoolExecutor(1) as thread:
        skipped = thread.submit(host.skip, minutes=1440)
        ada.wait_until(lambda: ada.snapshot.get("skipping") and ben.entity_id in ada.world.entities)
        said = sum(ada.outcome(ada.act("talk", ben.entity_id)) is None for _ in range(5))
        ben.wait_until(lambda: sum(line["kind"] == "speech" for line in ben.world.lines) == said)
        assert said and not skipped.done()
        with operator(server) as other:
            other.new_game()


def test_an_operator_spawns_directs_and_removes_and_a_player_cannot(host, ada):
    runner = host.spawn((10, 0, 0, 1), name="Runner")
    host.direct(runner, (3, 0, 0, 1), "rest")
    ada.wait_until(lambda: ada.world.entities.get(runner, {}).get("activity") == "rest")
    host.plant(runner, "plot", "dusk")
    ada.wait_until(lambda: "dusk" in [held["value"] for held in host.query("why", target=runner, fact="plot")])
    assert [row["id"] for row in host.query("table", component="body")] == [ada.entity_id, runner]
    assert {"component": "me", "row": {"id": runner}} in host.query("character", target=runner)
    assert [code_of(host.spawn, (6, 0, 0, 1)), code_of(host.plant, runner, "plod")] == ["solid", "bad_message"]
    for request, fields in {"remove": {"target": runner}, "query": {"what": "status"}, "save": {}, "games": {}}.items():
        assert code_of(ada.request, request, **fields) == "not_allowed"
    host.remove(runner)
    ada.wait_until(lambda: not ada.world.entities)
    host.remove(ada.entity_id)
    assert code_of(ada.wait_until, lambda: False) == "gone"


def test_a_dead_gateway_is_replaced_on_the_same_port(server, host, ada):
    (gateway,) = psutil.Process(server.process.pid).children()
    gateway.kill()
    with pytest.raises(ConnectionError):
        ada.wait_until(lambda: False)
    for _ in range(300):
        try:
            again = Player(server.address, token=ada.token)
            break
        except ConnectionError:
            time.sleep(0.1)
    with again:
        assert again.entity_id == ada.entity_id and again.outcome(again.move("s")) is None


@pytest.mark.long
def test_stances_items_blows_and_a_death_go_over_the_wire(tmp_path):
    with serve(
        tmp_path,
        "--pack",
        manor_pack(tmp_path / "manor", "c.", starts={"oaf": {"role": "clerk", "at": [0, 0]}}),
        "--tps",
        100,
    ) as server:
        with pytest.raises(ProtocolError, match="no hair 'blue'"):
            Player(server.address, appearance={"hair": "blue"})
        with (
            Player(server.address, character="oaf", appearance={"hair": "red"}) as victim,
            Player(server.address, character="cutthroat") as killer,
            operator(server) as host,
        ):
            assert killer.world.entities[victim.entity_id]["appearance"]["hair"] == "red"
            assert (
                victim.outcome(victim.stance("sneak"))
                is None
                is victim.outcome(victim.act("take", (0, 0), item="bread"))
            )
            assert victim.world.sheet["items"]["bread"] == 1 == victim.world.contents["items"]["bread"]
            host.back_up(victim.entity_id)
            host.plant(victim.entity_id, "plot")
            victim.wait_until(lambda: ("plot", "dawn") in victim.world.knowledge)
            while killer.world.entities[victim.entity_id].get("condition") != "dead":
                killer.outcome(killer.act("attack", victim.entity_id))
            victim.wait_until(lambda: ("plot", "dawn") not in victim.world.knowledge)
            assert victim.world.blows[-1]["weapon"] == "knife" and victim.snapshot["full"]
            (loss,) = host.query("lost", target=victim.entity_id)
            assert "plot" in [belief["fact"] for belief in loss["beliefs"]]
