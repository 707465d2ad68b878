"""Each of deploy/'s files, and the metrics, before its own tool."""

import os
import shutil
import subprocess
import time
import urllib.request
from pathlib import Path

import pytest
from servers import operator
from towns import COMMAND

from reachsim.client import LocalServer

DEPLOY = Path(__file__).parents[2] / "deploy"

pytestmark = pytest.mark.deployed


def complaints(*line, **options):
    done = subprocess.run(line, capture_output=True, check=False, **options)
    return done.returncode, done.stdout + done.stderr


def test_the_sample_configuration_serves_and_promtool_accepts_its_metrics(tmp_path):
    here = "--host", "127.0.0.1", "--game", tmp_path / "town", "--saves-dir", tmp_path, "--run-empty", "--saved", 0
    with LocalServer("--config", DEPLOY / "server.yaml", *here) as server, operator(server) as host:
        assert host.query("status")[0]["budgets"]["active"] == 200
        time.sleep(2)
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"http://127.0.0.1:{server.http_port}/metrics") as response:
            metrics = response.read()
    assert b'phase="merge"' in metrics and complaints("promtool", "check", "metrics", input=metrics) == (0, b"")


@pytest.mark.parametrize("unit", ["reachsim.service", "reachsim-worker@.service"])
def test_systemd_accepts_a_unit(tmp_path, unit):
    (tmp_path / unit).write_text((DEPLOY / unit).read_text().replace("/opt/reachsim/bin/reachsim", COMMAND))
    if unit == "reachsim.service":
        shutil.copytree(DEPLOY / "drop-ins", tmp_path / f"{unit}.d")
    assert complaints("systemd-analyze", "verify", tmp_path / unit) == (0, b"")


def test_compose_accepts_its_file():
    line = "docker-compose", "--file", DEPLOY / "compose.yaml", "--profile", "worker", "config", "--quiet"
    assert complaints(*line, env=os.environ | {"REACHSIM_PASSWORD": "any"}) == (0, b"")
