"""From the command to the first tick of the reference workload."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from ...api import RunError
from ...coordinator.host import Progress
from ..timing import Figure


def cost_of_starting(seed: int, report: Progress) -> list[Figure]:
    with TemporaryDirectory(prefix="reachsim-") as folder:

        def seconds(*options: object) -> float:
            line = [sys.executable, "-P", "-m", "reachsim.cli", "run", "--ticks", "1", "--workers", "2", "--seed", seed]
            env = os.environ | {"REACHSIM_CACHE": folder}
            began = time.monotonic()
            if (
                done := subprocess.run([*map(str, [*line, *options])], env=env, capture_output=True, text=True)
            ).returncode:
                raise RunError(f"`reachsim run` has failed: {done.stderr}")
            return time.monotonic() - began

        report("Starting", 0, 1)
        cold, warm = seconds(), median(seconds() for _ in range(3))
        _, *resumed = (seconds("--game", Path(folder) / "game") for _ in range(4))
    return [
        Figure("cold_start_s", "`reachsim run --ticks 1`, compiling", cold, " s", 60),
        Figure("warm_start_s", "Later, making 12,080 people", warm, " s", 3),
        Figure("resume_s", "Later, resuming a game", median(resumed), " s", 3),
    ]
