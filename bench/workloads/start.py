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
        run = "-m", "reachsim.cli", "run", "--ticks", 1, "--workers", 2, "--seed", seed
        lines = [("-c", "import numba"), run, (*run, "--game", Path(folder) / "game")]
        report("Starting", 0, 1)
        cold, *_ = (_seconds(line, folder) for line in lines[1:])
        turns = [[_seconds(line, folder) for line in lines] for _ in range(5)]
    numba, warm, resumed = map(median, zip(*turns, strict=True))
    return [
        Figure("cold_start_s", "`reachsim run --ticks 1`, with nothing in the cache", cold, " s", 60),
        Figure("import_numba_s", "`import numba`", numba, " s"),
        Figure("warm_start_s", "Later, making 12,080 people", warm, " s"),
        Figure("warm_start_to_import", "  That against `import numba`", warm / numba, "×", 4),
        Figure("resume_s", "Later, resuming a game", resumed, " s"),
        Figure("resume_to_import", "  That against `import numba`", resumed / numba, "×", 4),
    ]


def _seconds(options: tuple[object, ...], cache: str) -> float:
    line, began = [sys.executable, "-P", *map(str, options)], time.monotonic()
    done = subprocess.run(line, env=os.environ | {"REACHSIM_CACHE": cache}, capture_output=True, text=True)
    if done.returncode:
        raise RunError(f"`reachsim run` has failed: {done.stderr}")
    return time.monotonic() - began
