import json
import shutil
import subprocess
import sys
from pathlib import Path

import hosts
import pytest
from towns import SMALL, flags, reachsim, reachsim_json

from reachsim.client import Bot, Player

ROOT = Path(__file__).parents[2]
PACK = ROOT / "examples/illness"

pytestmark = pytest.mark.deployed


def contents(folder):
    return {file: file.stat().st_mtime_ns for file in folder.rglob("*")}


def test_a_bundle_that_is_moved_serves_without_python_or_compiling_and_gives_the_same_hash(tmp_path):
    subprocess.run([sys.executable, ROOT / "deploy/bundle.py", tmp_path / "made", "--pack", PACK], check=True)
    bundle = shutil.copytree(tmp_path / "made", tmp_path / "My Game é/server", copy_function=shutil.copy)
    shutil.rmtree(tmp_path / "made")
    (home := tmp_path / "home").mkdir()
    before, bare = contents(bundle), {"env": {"PATH": "", "HOME": str(home)}, "cwd": tmp_path}

    line = "serve", "--port", 0, "--http-port", 0, "--game", "town", "--tps", 50, "--checkpoints", 99, *flags(SMALL)
    with hosts.running(bundle / "reachsim", *line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **bare) as server:
        with Player(("127.0.0.1", json.loads(server.stdout.readline())["port"])) as player:
            Bot(player).play(snapshots=100)
        server.terminate()
        assert server.wait() == 0 and "joined" in (log := server.stderr.read()) and "Compiling" not in log
    assert reachsim("replay", tmp_path / "town", "--pack", PACK).returncode == 0

    line = "run", "--ticks", "300", *flags(SMALL)
    frozen = subprocess.run([bundle / "reachsim", *line, "--json"], capture_output=True, check=True, **bare)
    assert json.loads(frozen.stdout)["hash"] == reachsim_json(*line, "--pack", PACK)["hash"]
    assert contents(bundle) == before and not list(home.rglob("*.nbc"))
