"""`serve` and `play` on Python for Windows, under Wine. It needs `wine`, `micromamba` and GNU `ld`.

The rules are interpreted, since compiling them there would take many minutes.
"""

import asyncio
import json
import os
import subprocess
import sys
import tomllib
import urllib.request
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest
from servers import HELLO, Raw, rooms_pack
from towns import reachsim_json

from reachsim.client import Operator, Player

ROOT = Path(__file__).parents[2]
# Rust's runtime, and so pydantic, takes its randomness from a library that Wine 8 lacks. This forwards to an older one.
STAND_IN = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
GAME = """
import json, sys
import psutil
from reachsim.client import LocalServer, Operator, Player

options = "--pack", "pack", "--game", "game", "--saves-dir", ".", "--tps", 20, "--log-file", "log"
options += "--worker-timeout", 60
options += "--checkpoints", 2, "--checkpoint-ticks", 10, "--autosave-ticks", 15  # files are replaced and removed

def reach(tick):
    ada.wait_until(lambda: ada.world.tick >= tick)

def faces(direction):
    return ada.outcome(ada.face(direction)) is None and ada.world.you["facing"] == direction

with LocalServer(*options, "--workers", 1) as server, Player(server.address, character="west", timeout=120) as ada:
    children = psutil.Process(server.process.pid).children()
    with Operator(server.address, server.operator_token, timeout=120) as host:
        assert faces("e") and host.save(quick=True) == host.save(quick=True) and faces("w")
        host.load()
        ada.wait_until(lambda: ada.world.you["facing"] == "e")
        reach(50)
        saved = host.save()
    for child in children:  # the gateway and the worker
        child.kill()
    ada.reconnect()
    assert len(children) == 2 and faces("s")
    children, stopped_at = psutil.Process(server.process.pid).children(), ada.world.tick
assert server.process.returncode == 0 and not psutil.wait_procs(children, 30)[1]

with LocalServer(*options, "--workers", 0) as server:
    ada.reconnect(server.address)
    assert ada.world.tick > stopped_at and ada.world.you["facing"] == "s" and faces("n")
    children = psutil.Process(server.process.pid).children()
    server.process.kill()
    assert not psutil.wait_procs(children, 30)[1]

with LocalServer(*options, "--workers", 0) as server:
    ada.reconnect(server.address)
    assert ada.world.you["facing"] == "n"
    with Operator(server.address, server.operator_token, timeout=120) as host:
        host.set_speed("paused")
        print(json.dumps(host.query("status")[0] | {"saved": saved}))
assert server.process.returncode == 0
"""

pytestmark = pytest.mark.deployed


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Starts Python for Windows, in which this checkout and its dependencies can be imported."""
    home = tmp_path_factory.mktemp("windows")
    create = "micromamba", "create", "--yes", "--quiet", "--platform", "win-64", "--channel", "conda-forge"
    subprocess.run([*create, "--prefix", home / "python", "python=3.11"], check=True)
    site = home / "python/Lib/site-packages"
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needs = *project["dependencies"], "colorama"  # pip reads markers for this system, and would miss the last
    wheels = "--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:", "--no-compile"
    install = sys.executable, "-m", "pip", "install", "--quiet", "--constraint", ROOT / "constraints.txt"
    subprocess.run([*install, "--target", site, *wheels, *needs], check=True)
    (site / "reachsim").symlink_to(ROOT)
    (site / "reachsim.dist-info").mkdir()
    (site / "reachsim.dist-info/METADATA").write_text(f"Name: reachsim\nVersion: {project['version']}\n")
    (home / "stand-in.def").write_text(STAND_IN)
    link = "ld", "-m", "i386pep", "--shared", "-e", "0", "-o", home / "python/bcryptprimitives.dll"
    subprocess.run([*link, home / "stand-in.def"], check=True)
    # NumPy needs the C runtime that comes with this Python, and not Wine's.
    env = os.environ | {"WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=;ucrtbase=n,b", "WINEDEBUG": "-all"}
    env |= {"WINEPREFIX": str(home / "wine"), "NUMBA_DISABLE_JIT": "1", "PYTHONDONTWRITEBYTECODE": ""}
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=env, check=True)

    errors = subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=2)  # Wine takes a pipe for that, but not a file
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": errors.stdin}

    @contextmanager
    def start(*arguments, cwd):
        line = ["wine", home / "python/python.exe", *map(str, arguments)]
        with subprocess.Popen(line, cwd=cwd, env=env, **streams) as process:
            try:
                yield process
            finally:
                process.kill()

    yield start
    subprocess.run(["wineserver", "--kill"], env=env, check=False)  # of this prefix alone
    errors.communicate()


def test_a_game_is_served_saved_stopped_killed_and_resumed_and_replays_on_this_system(python, tmp_path):
    rooms_pack(tmp_path)
    (tmp_path / "game.py").write_text(GAME)
    with python("game.py", cwd=tmp_path) as game:
        output, _ = game.communicate(timeout=900)
    log = (tmp_path / "log").read_text()
    assert game.returncode == 0 and log.count("stopping at tick") == 2 and "Traceback" not in log, log
    status, replayed = json.loads(output), reachsim_json("replay", tmp_path / "game")
    assert replayed.items() >= {"tick": status["tick"], "hash": status["hash"], "diverged_at": None}.items()
    assert reachsim_json("inspect", tmp_path / "game" / status["saved"])["tick"] >= 50


@contextmanager
def hosting(python, folder, command, *options):
    """Gives the ready file's contents. The server must then save and exit when its parent goes."""
    with python("-c", "import os; print(os.getpid(), flush=True); open(0).read()", cwd=folder) as parent:
        options += "--pack", rooms_pack(folder).name, "--parent-pid", int(parent.stdout.readline()), "--workers", 0
        options += "--port", 0, "--http-port", 0, "--saves-dir", "saves", "--ready-file", "ready", "--json"
        with python("-m", "reachsim.cli", command, *options, cwd=folder) as server:
            assert "port" in json.loads(server.stdout.readline())
            yield json.loads((folder / "ready").read_bytes())
            parent.stdin.close()
            assert server.wait(120) == 0 and not (folder / "ready").exists()


def test_play_changes_games_serves_its_page_and_a_player_and_saves_when_its_parent_goes(python, tmp_path):
    with hosting(python, tmp_path, "play", "--no-browser") as ready:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"http://127.0.0.1:{ready['http_port']}/", timeout=60) as page:
            assert page.read().startswith(b"<!doctype html>")

        async def greet():
            async with aiohttp.ClientSession(f"http://127.0.0.1:{ready['http_port']}") as browser:
                await (socket := await browser.ws_connect("/ws")).send_json(HELLO)
                return [(await socket.receive_json(timeout=60))["type"] for _ in range(2)]

        with Operator(("127.0.0.1", ready["port"]), ready["operator_token"], timeout=120) as menu:
            menu.save(quick=True)
            first = menu.games()[0]["game"]
            menu.new_game(5)  # which leaves the first on the tick at which its journal, still open, begins
            menu.load(game=first)
        assert asyncio.run(greet()) == ["welcome", "snapshot"]
    assert list(tmp_path.glob("saves/*/autosave.sav"))


def test_more_clients_are_served_than_select_could_hold(python, tmp_path):
    with hosting(python, tmp_path, "serve", "--max-connections", 700) as ready, ExitStack() as stack:
        server = SimpleNamespace(address=("127.0.0.1", ready["port"]))
        visitors = [stack.enter_context(Raw(server, HELLO | {"role": "visitor"})) for _ in range(600)]
        assert all(visitor.next("welcome") for visitor in visitors)
        with Player(server.address) as ada, Operator(server.address, ready["operator_token"]) as host:
            assert ada.outcome(ada.face("s")) is None and host.query("status")[0]["players"] == 1


def test_a_unix_socket_is_refused_with_its_cause(python, tmp_path):
    options = "--socket", "socket", "--port", 0, "--http-port", 0, "--saves-dir", ".", "--json"
    with python("-m", "reachsim.cli", "serve", *options, cwd=tmp_path) as server:
        assert b"Python lacks on Windows" in server.communicate(timeout=300)[0] and server.returncode == 2
