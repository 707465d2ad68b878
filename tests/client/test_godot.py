"""The Godot client and its addon, in the real engine. The steps are in examples/godot/tests."""

import os
import shutil
import subprocess
from pathlib import Path

import psutil
import pytest
from inn import eventually
from PIL import Image
from servers import serve
from towns import COMMAND

from reachsim.api import Simulation

PROJECT = Path(__file__).parents[2] / "examples/godot"
GODOT = os.environ.get("GODOT") or shutil.which("godot")
TOWN = "--seed", 1, "--active", 30, "--background", 300, "--saved", 0

pytestmark = [pytest.mark.long, pytest.mark.skipif(not GODOT, reason="it needs `godot` on the path, or in GODOT")]


def run(*line):
    # The server shares the pipe, so this returns only once that has ended too.
    done = subprocess.run(
        list(map(str, line)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=900, check=False
    )
    assert done.returncode == 0 and "SCRIPT ERROR" not in done.stdout and "SHADER ERROR" not in done.stdout, done.stdout
    return done.stdout.splitlines()


def scenario(name, folder, *server_options):
    engine = GODOT, "--headless", "--path", PROJECT, "--script", "tests/run.gd"
    client = "--test", name, "--reachsim", COMMAND, "--data", folder
    return run(*engine, "--", *client, "--server", "--workers", 0, *server_options)


def passed(lines):
    return sum(line.startswith("passed: ") for line in lines)


def test_a_scripted_game_plays_to_an_accusation_and_through_a_killed_server(tmp_path):
    lines = scenario("playthrough", tmp_path, *TOWN, "--tps", 50)
    assert passed(lines) == 9
    (server,) = (int(line.split()[1]) for line in lines if line.startswith("server: "))
    eventually(
        lambda: server not in [one.pid for one in psutil.process_iter(["status"]) if one.info["status"] != "zombie"]
    )
    (game,) = (tmp_path / "saves").iterdir()
    with Simulation(game=game) as world:
        assert world.minds().history(kind="theft")


def test_the_addon(tmp_path):
    assert passed(scenario("addon", tmp_path, *TOWN, "--tps", 50)) == 7


def test_characters_strings_and_sound(tmp_path):
    assert passed(scenario("characters", tmp_path)) == 5


def test_a_host_moves_bodies_with_the_engines_own_navigation(tmp_path):
    # So fast that the game which the level replaces has time to give its own people goals.
    assert passed(scenario("hosting", tmp_path, "--tps", 100)) == 3


@pytest.mark.soak
def test_the_benchmark_has_a_hundred_people_in_view(tmp_path):
    assert passed(scenario("frame_time", tmp_path)) == 2


def test_the_smoke_script(tmp_path):
    engine = GODOT, "--headless", "--path", PROJECT, "--script", "smoke.gd"
    with serve(tmp_path, "--pack", PROJECT.with_name("village")) as server:
        assert "smoke: passed" in run(*engine, "--", "--url", f"ws://127.0.0.1:{server.http_port}/ws")


@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="it needs xvfb-run")
def test_it_joins_a_server_by_its_tcp_port_and_draws_the_world(tmp_path):
    engine = "xvfb-run", "-a", GODOT, "--audio-driver", "Dummy", "--path", PROJECT
    with serve(tmp_path, *TOWN, "--tps", 10) as server:
        address = "{}:{}".format(*server.address)
        run(*engine, "--", "--data", tmp_path, "--connect", address, "--screenshot", tmp_path / "view.png")
    middle = Image.open(tmp_path / "view.png").convert("RGB").crop((440, 260, 840, 460))
    assert len(middle.getcolors(1 << 24)) > 500
