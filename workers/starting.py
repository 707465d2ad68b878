"""Starts worker processes. One takes about as long to import the engine as its coordinator, so it can begin first."""

import os
import subprocess

from ..state.child_processes import start_child, usable_cores

_WAITING: list[subprocess.Popen[bytes]] = []  # for their instructions


def start_ahead(workers: int) -> None:
    """For a command that is about to import the engine, and then ask for so many."""
    _WAITING.extend(_start() for _ in range(min(workers, usable_cores())))


def end_unused() -> None:
    """A command that was refused has not asked for them, and they have its folder and environment."""
    while _WAITING:
        with _WAITING.pop() as process:
            process.kill()


def worker_process() -> subprocess.Popen[bytes]:
    """It waits for a line of instructions."""
    return _WAITING.pop() if _WAITING else _start()


def _start() -> subprocess.Popen[bytes]:
    # A rule's prints go to stderr, clear of any JSON.
    return start_child("reachsim.workers", stdout=2, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})
