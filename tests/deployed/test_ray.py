import os
import secrets
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import hosts
import psutil
import pytest
import story
from hosts import within
from towns import COMMAND

from reachsim.api import make_keys

pytestmark = pytest.mark.deployed


def end_all(head):
    """By id, since `ray stop` would end every Ray on this machine."""
    children = psutil.Process(head.pid).children(recursive=True)
    head.terminate()
    for child in psutil.wait_procs(children, 20)[1]:
        with suppress(psutil.Error):
            child.kill()


def test_workers_that_ray_places_and_restarts_give_the_same_hash(tmp_path):
    make_keys(tmp_path, ["pool"])
    with ExitStack() as stack:
        name, scratch = stack.enter_context(hosts.namespace()), stack.enter_context(tempfile.TemporaryDirectory())
        env = os.environ | {
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_TMPDIR": scratch,
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        }
        env |= {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": secrets.token_hex(32)}
        options = ["--head", "--block", "--num-cpus", "2", "--disable-usage-stats", "--include-dashboard", "false"]
        ray = Path(sys.executable).with_name("ray"), "start", *options, "--object-store-memory", 100_000_000
        head = stack.enter_context(hosts.running(*within(name), *ray, env=env, stdout=subprocess.DEVNULL))
        stack.callback(end_all, head)
        play = stack.enter_context(hosts.coordinator(name, tmp_path))
        while not list(Path(scratch).rglob("ray_current_cluster")):
            assert head.poll() is None
            time.sleep(0.2)
        placing = COMMAND, "worker", "--connect", "127.0.0.1:7462", "--key", tmp_path / "pool.key", "--ray", 2
        driver = stack.enter_context(hosts.running(*within(name), *placing, env=env))

        assert len(play(100, workers=2)["workers"]) == 2
        family = psutil.Process(head.pid).children(recursive=True)
        first, _ = (child for child in family if "_work_as_task" in " ".join(child.cmdline()))
        first.kill()
        assert len(play(101)["workers"]) == 1
        ending = play(story.TICKS, workers=2)
        assert ending["hashes"] == story.expected() and (len(ending["workers"]), ending["lost"]) == (2, 1)
        driver.terminate()
        assert driver.wait(60) == 0
