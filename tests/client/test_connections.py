"""The Python client, with servers that crash, lose inputs or never answer."""

import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import msgpack
import psutil
import pytest
from servers import frame, rooms_pack, serve

from reachsim.api import RunError
from reachsim.client import LocalServer, Operator, Player, ProtocolError

WELCOME = {"type": "welcome", "tps": 10, "entity_id": 1, "token": "mine"}
SNAPSHOT = {"type": "snapshot", "tick": 1, "clock": {}, "you": {"entity_id": 1}, "entities": []}


@contextmanager
def scripted(*scripts):
    """A server that plays one script for each connection. Each is given functions to hear and to say a message."""

    def play(listener):
        for script in scripts:
            with listener.accept()[0] as line, line.makefile("rb") as stream:
                line.settimeout(30)
                script(
                    lambda: msgpack.unpackb(stream.read(int.from_bytes(stream.read(4), "little"))),
                    lambda *messages, line=line: line.sendall(b"".join(map(frame, messages))),
                )

    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        listener.settimeout(30)
        played = pool.submit(play, listener)
        yield listener.getsockname()
        played.result()


def test_after_a_reconnection_only_unanswered_inputs_above_the_ack_are_sent_again():
    def crash(hear, say):
        hear()
        say(WELCOME | {"ack": 0}, SNAPSHOT | {"ack": 0})
        assert [hear()["seq"] for _ in range(6)] == [1, 2, 3, 4, 5, 6]
        say(SNAPSHOT | {"ack": 1}, {"type": "refused", "seq": 4, "code": "paused", "message": ""})

    def stop(hear, say):
        hear()
        say({"type": "error", "code": "shutdown", "message": ""})

    def resume(hear, say):
        assert hear().items() >= {"token": "mine", "password": "sesame"}.items()
        say(WELCOME | {"ack": 2}, SNAPSHOT | {"ack": 2})
        again = [hear() for _ in range(4)]
        assert [(one["seq"], one["direction"]) for one in again] == [(3, "s"), (5, "ne"), (6, "se"), (8, "nw")]

    with scripted(crash, stop, resume) as address, Player(address, password="sesame") as ada:
        for direction in "n", "e", "s", "w", "ne", "se":
            ada.move(direction)
        with pytest.raises(ProtocolError, match="a frame may hold"):
            ada.act("x" * 20_000)
        with pytest.raises(ConnectionError):
            ada.outcome(6)
        ada.reconnect()
        ada.move("nw")


def test_no_wait_outlasts_its_timeout_when_a_server_is_silent_or_never_finishes(tmp_path):
    def endless(hear, say):
        hear()
        with suppress(OSError):
            while True:
                say(*[{"type": "welcome", "more": True}] * 100)

    with scripted(endless) as address, pytest.raises(TimeoutError, match="in time"):
        Operator(address, "token", timeout=0.1)
    with socket.socket(socket.AF_UNIX) as deaf:
        deaf.bind(str(tmp_path / "socket"))
        deaf.listen(0)
        for _ in range(3):  # the last finds the backlog full
            with pytest.raises(OSError):
                Operator(tmp_path / "socket", "token", timeout=0.1)


def test_reconnecting_gives_up_on_a_server_that_stays_away_and_at_once_on_a_refusal():
    def greet(hear, say):
        hear()
        say(WELCOME | {"ack": 0}, SNAPSHOT | {"ack": 0})

    def refuse(hear, say):
        hear()
        say({"type": "error", "code": "bad_token", "message": "no such token"})

    with scripted(greet, refuse) as address, Player(address) as ada:
        with pytest.raises(ProtocolError, match="no such token"):
            ada.reconnect()
        ada.timeout = 0.3
        with pytest.raises(TimeoutError):
            ada.reconnect()


@pytest.mark.long
def test_an_input_that_a_killed_server_never_saw_takes_effect_after_it_resumes(tmp_path):
    options = "--pack", rooms_pack(tmp_path), "--game", tmp_path / "game"
    with ExitStack() as stack:
        first = stack.enter_context(serve(tmp_path, *options))
        ada = stack.enter_context(Player(first.address, character="west"))
        ada.outcome(ada.face("e"))
        psutil.Process(first.process.pid).suspend()
        lost = ada.face("s")
        first.process.kill()
        first.process.wait()
        ada.reconnect(stack.enter_context(serve(tmp_path, *options)).address)
        assert ada.world.you["facing"] == "e"
        assert ada.outcome(lost) is None and ada.world.you["facing"] == "s"


@pytest.mark.long
def test_a_local_server_that_never_gets_ready_is_killed(tmp_path):
    os.mkfifo(tmp_path / "config")  # which nobody writes to
    earlier = set(psutil.Process().children())
    with pytest.raises(RunError, match="not ready in 1 s"):
        LocalServer("--config", tmp_path / "config", timeout=1)
    assert set(psutil.Process().children()) <= earlier


@pytest.mark.long
def test_a_local_server_outlives_rules_that_print_and_is_killed_if_it_will_not_stop(tmp_path, capfd, monkeypatch):
    pack = rooms_pack(tmp_path)
    (pack / "noise.py").write_text("print('chatter\\n' * 20_000, flush=True)\n")
    with (pack / "pack.yaml").open("a") as file:
        file.write("rules: noise.py\n")
    server = serve(tmp_path, "--pack", pack)
    assert "chatter" in capfd.readouterr().err
    monkeypatch.setattr("reachsim.client.launching._STOP_SECONDS", 0.1)
    server.process.send_signal(signal.SIGSTOP)
    with pytest.raises(RunError, match="did not stop"):
        server.close()
    assert server.process.returncode == -signal.SIGKILL
