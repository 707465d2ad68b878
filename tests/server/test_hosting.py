"""Servers from start to finish: as a game's child, across restarts, with secrets, and with a whole town."""

import json
import shutil
import socket
import ssl
import subprocess
import sys
from pathlib import Path

import msgpack
import psutil
import pytest
from servers import HELLO, Raw, operator, rooms_pack, serve
from towns import COMMAND, SMALL, drawn_pack, flags, reachsim, tuned

from reachsim.api import Save, replay
from reachsim.client import Bot, Player, ProtocolError

EXAMPLES = Path(__file__).parents[2] / "examples"


def colours(player):
    return {at: (tile.look["color"], tile.zone, tile.variant) for at, tile in player.world.tiles.items()}


@pytest.mark.long
def test_a_game_of_joins_drops_a_quickload_and_a_crash_keeps_its_tokens_and_replays_to_the_same_hash(tmp_path):
    options = "--game", tmp_path / "game", "--tps", 100, *flags(SMALL)
    with serve(tmp_path, *options, "--workers", 2) as server, operator(server) as host:
        ada, ben = Player(server.address, name="Ada", character="local"), Player(server.address, character="auditor")
        with pytest.raises(ProtocolError, match="someone else plays"):
            Player(server.address, character="auditor")
        assert ("missing-money", "the bookkeeper") in ben.world.knowledge
        Bot(ada).play(30)
        host.save(quick=True)
        late = Player(server.address, name="Late")
        ben.close()
        Bot(late).play(20)
        host.load()
        late.wait_until(lambda: late.snapshot.get("full"))
        assert late.world.you["name"] == "Late"
        ben = Player(server.address, token=ben.token)
        for _ in range(20):
            for player in ada, ben, late:
                Bot(player, player.world.tick).play(2)
        late.leave(for_good=True)
        ada.outcome(last := ada.face("s"))
        host.set_speed("paused")
        host.request("budgets", active=25)
        (status,) = host.query("status")
        server.process.kill()
    again = replay(tmp_path / "game")
    assert (again.hash, again.diverged_at) == (status["hash"], None)
    assert all(replay(tmp_path / "game", branch=branch).diverged_at is None for branch in (1, 2))
    with serve(tmp_path, *options) as server, Player(server.address, token=ada.token) as back:
        assert (back.entity_id, back.snapshot["ack"], back.world.you["facing"]) == (ada.entity_id, last, "s")
        assert colours(back).items() >= colours(ada).items()


@pytest.mark.long
def test_a_crowd_too_large_for_one_frame_reaches_the_client_whole(tmp_path):
    changes = tuned(sight={"all_round_tiles": 24})
    changes["starts"] = {"local": None, "newcomer": {"location": "here", "at": [7, 7]}}
    pack = drawn_pack(tmp_path / "pack", " ".join(["." * 15] * 15), **changes)
    with serve(tmp_path, "--pack", pack) as server, operator(server) as host, Player(server.address) as player:
        host.set_speed("paused")
        tiles = [[x, y, 0, 1] for x in range(30) for y in range(30) if (x, y) != (14, 14)][:875]
        crowd = set()
        for start in range(0, 875, 125):
            with Raw(server, HELLO | {"role": "operator", "token": server.operator_token}) as tool:
                tool.send(*({"type": "spawn", "at": at} for at in tiles[start : start + 125]))
                crowd |= {tool.next("result", "refused")["rows"][0]["entity_id"] for _ in range(125)}
        player.wait_until(lambda: player.world.entities.keys() == crowd)
        with Raw(server, HELLO | {"token": player.token}) as client:
            client.next("welcome")
            frames = [next(client.frames())]
            while msgpack.unpackb(frames[-1][4:]).get("more"):
                frames.append(next(client.frames()))
            assert len(frames) > 1 and max(map(len, frames)) <= 65_000
            with Player(server.address, token=player.token) as again:
                assert again.world.entities.keys() == crowd and len(crowd) == 875
                assert all(entity["appearance"] for entity in again.world.entities.values())


@pytest.mark.long
def test_a_single_player_host_serves_its_parent_and_saves_and_exits_when_that_goes(tmp_path):
    parent = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    options = {"pack": rooms_pack(tmp_path), "saves-dir": tmp_path / "saves", "ready-file": tmp_path / "ready"}
    options |= {"port": 0, "http-port": 0, "parent-pid": parent.pid, "workers": 0, "tps": 50}
    line = [COMMAND, "serve", "--single-player", *flags(options)]
    with parent, subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        try:
            ready, written = json.loads(server.stdout.readline()), json.loads((tmp_path / "ready").read_bytes())
            assert written == ready | {"operator_token": written["operator_token"]} and ready["tick"] == 0
            assert (tmp_path / "ready").stat().st_mode & 0o077 == 0
            children = psutil.Process(server.pid).children()
            first = play_alone(("127.0.0.1", ready["port"]))
            server.stderr.close()  # as it would with the game
        finally:
            parent.kill()
        assert server.wait(30) == 0
    assert not (tmp_path / "ready").exists() and not psutil.wait_procs(children, 10)[1]
    with Save(tmp_path / "saves" / first / "autosave.sav") as saved:
        assert saved.character(1)["body"]["facing"] == "w"


def play_alone(address):
    Player(address, name="Solo").leave()
    with Player(address) as me:
        assert me.world.you["name"] == "Solo"
        with pytest.raises(ProtocolError, match="single-player"):
            Player(address)
        me.outcome(me.face("e"))
        assert (
            me.set_speed("paused") == "paused" and me.save() == "manual_001.sav" and me.set_speed("normal") == "normal"
        )
        me.outcome(me.face("s"))
        first = me.games()[0]["game"]
        me.new_game(5)
        assert me.next_snapshot()["full"] and me.world.you["facing"] == "n"
        assert [(row["game"] == first, row["current"]) for row in me.games() if not row["save"]].count(
            (True, False)
        ) == 1
        for wrong in {"save": f"../{first}/manual_001.sav"}, {"game": ".."}, {}:
            with pytest.raises(ProtocolError, match=r"no (save|game) of that name"):
                me.load(**wrong)
        me.load("manual_001.sav", game=first)
        assert me.next_snapshot()["full"] and me.world.you["facing"] == "e"
        assert me.outcome(me.face("w")) is None
    return first


@pytest.mark.long
def test_a_password_as_people_save_it_and_tls_guard_a_server(tmp_path):
    cert, key, password = tmp_path / "cert.pem", tmp_path / "key.pem", tmp_path / "password.txt"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext"
    line = ["openssl", *request.split(), "subjectAltName=IP:127.0.0.1", "-out", cert, "-keyout", key]
    subprocess.run(line, check=True, capture_output=True)
    password.write_bytes("\ufeffsésame \r\n".encode())
    options = {"pack": rooms_pack(tmp_path), "tls-cert": cert, "tls-key": key, "password-file": password}
    with serve(tmp_path, *flags(options), "--run-empty") as server:
        tls = ssl.create_default_context(cafile=cert)
        for wrong in None, "sesame":
            with pytest.raises(ProtocolError, match="password"):
                Player(server.address, tls=tls, password=wrong)
        with pytest.raises(ConnectionError):
            Player(server.address, password="sésame")
        with operator(server, tls=tls) as host:
            host.subscribe("ticks")
            assert host.next_event()["tick"] + 1 == host.next_event()["tick"]
        with Player(server.address, tls=tls, password="sésame") as player:
            server.close()
            with pytest.raises(ProtocolError, match="stopping"):
                player.wait_until(lambda: False)
    assert "sésame" not in (log := (tmp_path / "log").read_text()) and "joined" in log


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--host", "0.0.0.0"], "--no-password"),
        (["--tps", "nan"], "--tps"),
        (["--password-file", "missing.txt"], "missing.txt"),
        (["--parent-pid", "-4"], "no process"),
        (["--http-port", "TAKEN"], "already in use"),
        (["--tls-cert", __file__], "PEM"),
    ],
)
def test_a_server_that_cannot_start_says_why_and_makes_no_game(tmp_path, options, cause):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        options = [taken.getsockname()[1] if option == "TAKEN" else option for option in options]
        done = reachsim("serve", "--port", 0, "--http-port", 0, "--saves-dir", tmp_path, *options, cwd=tmp_path)
    assert done.returncode == 2 and cause in done.stderr and not list(tmp_path.iterdir())


def test_the_client_imports_no_numba():
    program = "import sys, reachsim.client; print([name for name in ('numba', 'numpy') if name in sys.modules])"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout.strip() == b"[]"


@pytest.mark.skipif(not shutil.which("npm"), reason="needs Node.js")
@pytest.mark.long
def test_the_node_example_joins_walks_and_talks(tmp_path):
    folder = shutil.copytree(EXAMPLES / "node", tmp_path / "node", ignore=shutil.ignore_patterns("node_modules"))
    subprocess.run(["npm", "ci", "--no-audit", "--no-fund"], cwd=folder, check=True, capture_output=True)
    with serve(tmp_path, "--tps", 100, *flags(SMALL)) as server:
        line = ["node", folder / "client.mjs", str(server.address[1])]
        done = subprocess.run(line, capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 0, done.stderr
    assert {"joined", "walked", "heard"} <= {said.split()[0] for said in done.stdout.splitlines()}


@pytest.mark.long
def test_an_operator_sets_a_fire_and_sails_a_vessel_over_the_wire(tmp_path):
    with serve(tmp_path, *flags(SMALL)) as server, operator(server) as host, Player(server.address) as player:
        x, y, z = (player.world.you[axis] for axis in "xyz")
        host.overlay("explosion", (x, y, z), radius=4)
        player.wait_until(lambda: ("explosion", "at a house") in player.world.knowledge)
        assert player.world.tiles[x, y, z].look["material"] == "ash"
        assert host.query("overlays")[-1].items() >= {"kind": "explosion", "stage": "active", "radius": 4}.items()
        host.request("helm", vessel="shuttle", order="sail")
        assert [(row["vessel"], row["motion"]) for row in host.query("vessels")] == [("shuttle", "under_way")]
        assert player.outcome(player.cross())["code"] == player.outcome(player.climb(1))["code"] == "no_passage"
        with pytest.raises(ProtocolError, match="did you mean 'shuttle'"):
            host.request("helm", vessel="shutle", order="lay_up")
