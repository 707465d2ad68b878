"""Transports and limits. Whatever one client does, a bystander gets every tick."""

import asyncio
import json
import random
import socket
import struct
import threading
import urllib.request
from contextlib import ExitStack, suppress

import aiohttp
import msgpack
import pytest
from servers import DOCS, HELLO, REPLIES, Raw, frame, fresh_game, operator, rooms_pack, serve

from reachsim.client import Player, ProtocolError

PING = {"type": "ping", "seq": 9}
GOLDEN = json.loads((DOCS / "protocol.frames.json").read_bytes())


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gateway")
    options = "--socket", folder / "s", "--origin", "https://Game.example/", "--max-connections", 12, "--no-vote"
    with serve(folder, "--pack", rooms_pack(folder), *options) as running:
        running.socket_file = folder / "s"
        yield running
        assert running.process.poll() is None
    assert running.process.returncode == 0 and not running.socket_file.exists()


@pytest.fixture
def bystander(server):
    with fresh_game(server), Player(server.address, character="east") as player:
        ticks, done = [player.snapshot["tick"]], threading.Event()

        def watch():
            while not done.is_set():
                ticks.append(player.next_snapshot()["tick"])

        (thread := threading.Thread(target=watch)).start()
        yield
        assert thread.is_alive()
        done.set()
        thread.join()
        assert ticks == list(range(ticks[0], ticks[-1] + 1)) and player.outcome(player.face("s")) is None


def nested(depth):
    return [nested(depth - 1)] if depth else 0


def web(server, talk, **options):
    async def session():
        async with aiohttp.ClientSession() as client:
            return await talk(await client.ws_connect(f"http://127.0.0.1:{server.http_port}/ws", **options))

    return asyncio.run(asyncio.wait_for(session(), 30))


def test_every_transport_carries_the_same_protocol(server, bystander):
    async def as_json(socket):
        await socket.send_json(HELLO | {"protocol": 1.0})
        return [await socket.receive_json() for _ in range(2)]

    async def as_messagepack(socket):
        await socket.send_bytes(msgpack.packb(HELLO))
        return [msgpack.unpackb(await socket.receive_bytes()) for _ in range(2)]

    with Player(server.socket_file) as local:
        assert server.socket_file.stat().st_mode & 0o077 == 0
        for welcome, snapshot in web(server, as_json), web(server, as_messagepack):
            REPLIES.validate(welcome)
            REPLIES.validate(snapshot)
            assert snapshot["full"] and snapshot["learned"] == local.snapshot["learned"]
        with pytest.raises(ProtocolError, match="one of several"):
            local.set_speed("paused")
    for path, text in {"/": b"<!doctype html>", "/healthz": b"ok", "/readyz": b"ready"}.items():
        with urllib.request.urlopen(f"http://127.0.0.1:{server.http_port}{path}") as page:
            assert page.read().startswith(text)


def test_the_server_answers_the_golden_requests_with_the_golden_replies(server):
    with fresh_game(server) as host, Raw(server) as client:
        host.set_speed("paused")
        for entry in GOLDEN:
            if entry["from"] == "client":
                client.socket.sendall(bytes.fromhex(entry["frame"]))
            else:
                expected = {key: value for key, value in entry["message"].items() if key != "token"}
                answer = client.next(expected["type"])
                assert {key: answer[key] for key in expected} == expected


def test_only_listed_and_own_origins_may_connect(server):
    async def greet(socket):
        await socket.send_json({"type": "hello", "protocol": 2})
        code = (await socket.receive_json())["code"]
        assert (await socket.receive()).extra == code
        return code

    for origin in "https://game.example", f"http://127.0.0.1:{server.http_port}":
        assert web(server, greet, origin=origin) == "bad_protocol"
    rebound = {"origin": "http://evil.example:1", "headers": {"Host": "evil.example:1"}}
    for options in {"origin": "https://game.example.evil.example"}, {"origin": "null"}, {"origin": "//["}, rebound:
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            web(server, greet, **options)


def test_whoever_breaks_a_limit_is_told_which_and_dropped(server, bystander):
    for sent, code in [
        (b"GET / HTTP/1.1\r\n\r\n", "too_large"),
        (struct.pack("<I", 16_385), "too_large"),
        (frame(b""), "bad_frame"),
        (frame([HELLO]), "bad_frame"),
        (frame(PING), "no_hello"),
        (frame(HELLO | {"protocol": 2}), "bad_protocol"),
        (frame(HELLO | {"role": "operator"}), "bad_token"),
        (frame(HELLO | {"role": "operator", "token": "é"}), "bad_token"),
        (frame(HELLO) + frame(b"\xc1"), "bad_frame"),
        (frame(HELLO) + frame(b"\x91" * 5000), "bad_frame"),
        (frame(HELLO) + frame(PING | {"extra": nested(8)}), "too_deep"),
        (frame(HELLO) + frame(PING) * 5000, "flooding"),
    ]:
        with Raw(server) as client:
            client.socket.sendall(sent)
            assert client.last_words() == code

    async def too_much(socket):
        await socket.send_str("x" * 16_385)
        return (await socket.receive()).data

    assert web(server, too_much) == 1009


def test_a_wrong_message_or_a_short_burst_costs_only_an_error(server, bystander):
    with Raw(server, HELLO) as client:
        client.next("welcome")
        client.send(
            {"type": "dance", "seq": 4}, {"type": "input", "seq": 5, "action": "move", "direction": "up"}, HELLO
        )
        errors = [client.next("error") for _ in range(3)]
        assert [(error["code"], error.get("seq")) for error in errors] == [
            ("unknown_type", 4),
            ("bad_message", 5),
            ("not_allowed", None),
        ]
        client.send(PING | {"extra": nested(7), "padding": "x" * 16_000})
        assert client.next("result", "error")["type"] == "result"
        client.send(*(PING | {"seq": seq} for seq in range(1, 401)))
        replies = [client.next("result", "error") for _ in range(400)]
        assert sorted(reply["seq"] for reply in replies) == list(range(1, 401))
        answers = [reply.get("code") for reply in replies]
        assert set(answers) == {None, "too_fast"} and answers.count(None) >= 190


@pytest.mark.long
def test_silence_and_numbers_are_limited(server, bystander):
    visitor = HELLO | {"role": "visitor"}
    with ExitStack() as stack:
        page = stack.enter_context(socket.create_connection(("127.0.0.1", server.http_port), 30))
        silent = [stack.enter_context(Raw(server)) for _ in range(12)]
        answers = [stack.enter_context(Raw(server, visitor)).next("welcome", "error") for _ in range(11)]
        assert [answer.get("code") for answer in answers] == [None] * 10 + ["full"]  # the bystander and a host make 12
        assert stack.enter_context(operator(server)).query("status")
        assert {client.last_words() for client in silent} == {"no_hello"} and page.recv(1) == b""


@pytest.mark.long
def test_a_client_that_stops_reading_is_dropped(server, bystander):
    with operator(server) as host, Raw(server, HELLO, receive_buffer=2048) as deaf:
        who = deaf.next("welcome")["entity_id"]
        host.subscribe("players", "ticks")
        while {"entity_id": who, "event": "left"} not in (event := host.next_event())["rows"]:
            assert event["tick"] < 2000
            with suppress(ConnectionError):
                deaf.send({"type": "resync"})  # full snapshots fill the buffers sooner
    assert "does not read what it is sent" in server.socket_file.with_name("log").read_text()


ODD = [None, True, -1, 0, 1, 2, 3, 1.5, float("nan"), 2**53 - 1, 2**63, -(2**63), 2**20 - 1, "", "plot", "dusk", "e"]
ODD += ["whereabouts:1", "plot:1", "whereabouts:" + "9" * 30, "²", "\0", "x" * 201, b"x", [], [1], [2, 2], {}, "25:00"]
ODD += [[2, 2, 0, 1], [2, 2, 127, 1023], [-(2**20), 2**20 - 1], [2, 2, 999], msgpack.ExtType(1, b""), "../x", "west"]
ACTIONS = ["move", "face", "walk", "wait", "interact", "examine", "talk", "ask", "tell", "lie", "fly"]
PLAYERS = [{"type": "input", "action": action, "direction": "s", "x": 3, "y": 3} for action in ACTIONS]
PLAYERS += [{"type": "input", "action": action, "target": 2, "fact": "plot", "value": None} for action in ACTIONS]
PLAYERS += [{"type": "skip", "minutes": 1, "until": None}, {"type": "speed", "speed": "normal"}, {"type": "resync"}]
AT = [4, 4, 0, 1]
OPERATORS = [
    {"type": "spawn", "at": AT, "start": "west", "name": "N"},
    {"type": "remove", "target": 5},
    {"type": "direct", "target": 4, "at": AT, "activity": "rest", "minutes": 5},
    {"type": "plant", "target": 2, "fact": "plot", "value": "dusk"},
    {"type": "stage", "at": AT, "fact": "plot", "value": None, "loudness": 3},
    {"type": "budgets", "active": 5, "background": 5},
    {"type": "load", "game": None, "save": "nothing"},
    {"type": "subscribe", "topics": ["claims"]},
    *(
        {"type": "query", "what": what, "target": 2, "fact": "plot", "component": "body", "tier": "active"}
        for what in ("status", "players", "character", "table", "holders", "why")
    ),
]


@pytest.mark.parametrize("first", [0, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(12, 300, 12))])
def test_fuzzing_neither_crashes_nor_stalls_the_server(server, bystander, first):
    for seed in range(first, first + 12):  # more characters would fill the rooms
        dice = random.Random(seed)
        hello, models = (
            (HELLO, PLAYERS) if seed % 2 else (HELLO | {"role": "operator", "token": server.operator_token}, OPERATORS)
        )
        messages = [dice.choice(models) | {"seq": seq} for seq in range(1, 180)]
        for message in messages:
            message |= {
                key: dice.choice(ODD) for key in dice.sample(sorted(message.keys() - {"seq"}), dice.randrange(2))
            }
        messages = [message for message in messages if (message["type"], message.get("target")) != ("remove", 1)]
        with Raw(server, hello) as client:
            assert (answer := client.next("welcome", "error"))["type"] == "welcome", (seed, answer)
            client.send(*messages, PING | {"seq": 999})
            assert any(message.get("seq") == 999 for message in client.messages())
            if hello is HELLO:
                client.next("snapshot")  # or the inputs would go with the connection, untried
        for _ in range(10):
            garbled = bytearray(frame(HELLO) + frame(dice.choice(messages)))
            garbled[dice.randrange(len(garbled))] = dice.randrange(256)
            with Raw(server) as client:
                client.socket.sendall(garbled)
                client.socket.shutdown(socket.SHUT_WR)
                assert all(REPLIES.is_valid(message) for message in client.messages())
