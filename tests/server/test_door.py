"""A real gateway, with the test as its server: its deaths, its strangers, and what it logs."""

import asyncio
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from types import SimpleNamespace

import aiohttp
import psutil
import pytest
from servers import HELLO, Raw, frame, operator, rooms_pack, serve

from reachsim.client import Player
from reachsim.gateway.link import Listening
from reachsim.protocol import limits
from reachsim.server.gateway_link import GatewayLink

TOKEN, PASSWORD = "t" * limits.UNGUESSABLE_LENGTH, "short"
OPERATOR, PLAYER = HELLO | {"role": "operator", "token": TOKEN}, HELLO | {"password": PASSWORD}

pytestmark = pytest.mark.long


@contextmanager
def opened(**settings):
    with closing(GatewayLink(Listening("127.0.0.1", 0, 0, TOKEN, password=PASSWORD, **settings))) as door:
        door.address = "127.0.0.1", door.listening.port
        yield door


def eventually(attempt):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with suppress(ConnectionError, psutil.Error):
            if found := attempt():
                return found
        time.sleep(0.01)
    pytest.fail("it never happened")


def heard(door):
    (event,) = eventually(lambda: list(door.receive(0.1)))
    return event


def gateway_of(pid=None, but=()):
    def find():
        children = (child for child in psutil.Process(pid).children() if child not in but)
        return next((child for child in children if "reachsim.gateway" in child.cmdline()), None)

    return eventually(find)


def dial(address, source, *messages):
    line = socket.create_connection(address, 30, (source, 0))
    line.sendall(b"".join(map(frame, messages)))
    return line


def test_the_world_goes_on_however_often_the_gateway_dies_and_while_its_port_is_taken(tmp_path):
    with serve(tmp_path, "--pack", rooms_pack(tmp_path), "--run-empty") as server, Player(server.address) as ada:
        killed = []
        for _ in range(4):  # all but the first while they start
            killed.append(gateway_of(server.process.pid, but=killed))
            killed[-1].kill()
        with eventually(lambda: socket.create_server(server.address)):
            (journal,) = tmp_path.glob("saves/*/**/*.journal")
            eventually(lambda: "gateway could not start" in (tmp_path / "log").read_text())
            size, tried = journal.stat().st_size, gateway_of(server.process.pid, but=killed)
            tried.suspend()  # half started
            eventually(lambda: journal.stat().st_size > size + 500)
            tried.resume()
            gateway_of(server.process.pid, but=[*killed, tried])
        ada.reconnect()
        assert ada.outcome(ada.face("s")) is None
        with operator(server) as host:
            assert host.query("status")[0]["players"] == 1
    assert server.process.returncode == 0 and "already in use" in (tmp_path / "log").read_text()


def test_an_answer_for_a_client_of_a_dead_gateway_reaches_no_client_of_the_next():
    with opened() as door, Raw(door, OPERATOR):
        before, _ = heard(door)
        gateway_of().kill()
        assert heard(door) == (before, None)
        with eventually(lambda: list(door.receive(0)) or Raw(door, PLAYER)) as player:
            after, _ = heard(door)
            door.send(before, {"type": "result"})
            door.send(after, {"type": "welcome"})
            assert next(player.messages()) == {"type": "welcome"}


def test_a_stuck_gateway_holds_nothing_up_and_is_replaced(caplog):
    with opened() as door, Raw(door, PLAYER):
        client, _ = heard(door)
        (stuck := gateway_of()).suspend()
        for _ in range(15):
            door.send(client, {"type": "result", "rows": ["x" * 1000] * 1000})  # in all, more than a socket holds
            door.report({})
        assert heard(door) == (client, None) and gateway_of(but=[stuck])
    assert "has not answered" in caplog.text


def test_what_was_sent_before_a_stop_arrives_and_one_large_answer_drops_nobody():
    rows = ["x" * 1000] * (limits.UNREAD_BYTES // 900)
    with ExitStack() as stack:
        with opened() as door:
            tool = stack.enter_context(Raw(door, OPERATOR))
            client, _ = heard(door)
            door.send(client, {"type": "result", "rows": rows})
            tool.socket.settimeout(0)
            eventually(lambda: list(door.receive(0.01)) or has_bytes(tool.socket))
            tool.socket.settimeout(30)
            received = []
            while len(received) < len(rows):
                received += tool.next("result")["rows"]
            door.send(client, {"type": "event"})
        assert [message.get("code", message["type"]) for message in tool.messages()] == ["event", "shutdown"]


def has_bytes(line):
    with suppress(BlockingIOError):
        return line.recv(1, socket.MSG_PEEK)


def test_a_task_that_fails_is_logged_with_its_traceback_and_costs_only_its_own_client(caplog):
    async def browse(door):
        url = f"http://127.0.0.1:{door.listening.http_port}/ws"
        async with aiohttp.ClientSession() as session, session.ws_connect(url) as page:
            await page.send_json(PLAYER)
            client, _ = heard(door)
            door.send(client, {"type": "result", "rows": [b"JSON has no bytes"]})
            assert heard(door) == (client, None)

    with opened() as door, Raw(door, PLAYER) as bystander:
        client, _ = heard(door)
        asyncio.run(browse(door))
        eventually(lambda: "a task in the gateway has failed" in caplog.text)
        door.send(client, {"type": "welcome"})
        assert bystander.next("welcome")
    assert "Traceback" in caplog.text and "TypeError" in caplog.text


@pytest.mark.parametrize("port", ["port", "http_port"])
def test_silent_connections_crowd_out_only_their_own_kind(port, caplog):
    with opened(connections=2) as door, ExitStack() as stack:
        slow = stack.enter_context(dial(door.address, "127.0.0.2"))
        target = "127.0.0.1", getattr(door.listening, port)
        silent = [stack.enter_context(dial(target, "127.0.0.1")) for _ in range(limits.STRANGER_PLACES + 50)]
        assert silent[0].recv(1) == b""
        slow.sendall(frame(PLAYER))
        assert heard(door)[1].role == "player"
        stack.enter_context(Raw(door, OPERATOR))
        assert heard(door)[1].role == "operator"
    assert len([line for line in caplog.messages if "to make room" in line]) == 2


def test_a_guesser_is_slowed_and_logged_briefly_and_holds_up_nobody_else(caplog):
    guesses = limits.GUESS_BURST + limits.GUESSES_PER_SECOND
    with opened() as door, ExitStack() as stack:
        began = time.monotonic()
        for number in range(guesses):
            with Raw(door, HELLO | {"password": f"guess {number}"}) as guesser:
                assert guesser.last_words() == "bad_password"
        assert time.monotonic() - began > 0.9  # a slow machine can only add to this
        for _ in range(100):
            for wrong in HELLO | {"password": "guess"}, OPERATOR | {"token": "guess"}:
                stack.enter_context(Raw(door, wrong))
        stack.enter_context(Raw(door, PLAYER | {"name": "a lucky guess, which must wait its turn"}))
        stack.enter_context(dial(door.address, "127.0.0.2", PLAYER | {"name": "Ada"}))
        assert heard(door)[1].name == "Ada"
        stack.enter_context(Raw(door, OPERATOR))
        assert heard(door)[1].role == "operator"
    for kind in "password", "operator token":
        first, rest = (line for line in caplog.messages if f"a wrong {kind} came from 127.0.0.1" in line)
        assert first.startswith("a wrong") and int(rest.split()[0]) >= limits.GUESS_BURST - 1
    assert "guess" not in caplog.text


SERVER = """
import resource, sys
from reachsim.gateway.link import Listening
from reachsim.server.gateway_link import GatewayLink
resource.setrlimit(resource.RLIMIT_NOFILE, (64, int(sys.argv[1])))
door = GatewayLink(Listening("127.0.0.1", 0, 0, sys.argv[2], connections=300))
print(door.listening.port, flush=True)
while True:
    for client, hello in door.receive(1):
        door.send(client, {"type": "welcome"})
"""


@pytest.mark.parametrize(("hard", "room"), [(1024, 300), (200, 118)])
def test_the_gateway_raises_its_limit_on_files_or_says_how_many_clients_it_leaves_room_for(hard, room):
    line = [sys.executable, "-c", SERVER, str(hard), TOKEN]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        with ExitStack() as stack:
            stack.callback(process.kill)
            server = SimpleNamespace(address=("127.0.0.1", int(process.stdout.readline())))
            answers = [stack.enter_context(Raw(server, HELLO)).next("welcome", "error") for _ in range(room + 1)]
            assert [answer.get("code") for answer in answers] == [None] * room + ["full"]
            for _ in range(200):
                stack.enter_context(Raw(server))
            assert stack.enter_context(Raw(server, OPERATOR)).next("welcome")
        log = process.stderr.read()
    assert ("leaves room for 118 of 300 connections; raise it to 596" in log) == (room < 300)
    assert "could not be accepted" not in log
