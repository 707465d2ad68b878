"""What `reachsim run` holds in memory, watched from outside so that the benchmark's own tools do not count."""

import subprocess
import sys
import time
from contextlib import suppress

import psutil

from ...api import RunError
from ...coordinator.host import Progress
from ..timing import Figure

_SAMPLE_SECONDS = 0.1


def memory_of_a_run(seed: int, ticks: int, report: Progress) -> list[Figure]:
    options = ["--seed", str(seed), "--ticks", str(ticks), "--workers", "2"]
    line, peak = [sys.executable, "-P", "-m", "reachsim.cli", "run", *options], 0
    report("The memory of a run", 0, 1)
    with psutil.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
        while run.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(process.memory_info().rss for process in (run, *run.children())))
            time.sleep(_SAMPLE_SECONDS)
    if run.returncode:
        raise RunError(f"`reachsim run {' '.join(options)}` ended with {run.returncode}")
    return [Figure("memory_mb", "Resident memory of all processes of a run, peak", peak / 1e6, " MB", 750)]
