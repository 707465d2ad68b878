"""Our own processes: how one is started, and what it does before it imports anything large."""

import gc
import os
import signal
import subprocess
import sys
from contextlib import suppress
from typing import Any, BinaryIO


def usable_cores() -> int:
    """Those that this process may run on. macOS has no affinity."""
    import psutil

    process = psutil.Process()
    return len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1


def start_child(module: str, **options: Any) -> subprocess.Popen[bytes]:
    """Runs a module in a process group of its own, which the terminal's Ctrl-C does not reach."""
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
    else:
        options["process_group"] = 0
    # -P keeps the current folder off the import path.
    return subprocess.Popen([sys.executable, "-P", "-m", module], stdin=subprocess.PIPE, bufsize=0, **options)


def ignore_interrupts() -> None:
    """The parent decides what Ctrl-C means, and Ctrl-Break, which Windows sends to every group."""
    for number in signal.Signals:
        if number.name in ("SIGINT", "SIGBREAK"):
            signal.signal(number, signal.SIG_IGN)


def work_in_spare_time() -> None:
    """For a thread that must not take a core from a tick. Only Linux has a priority for each thread."""
    if sys.platform == "linux":
        with suppress(PermissionError):
            os.nice(10)


def collect_seldom() -> None:
    """The compiler makes very many objects that last. This takes a tenth off every start, and off compiling."""
    gc.set_threshold(50_000, 20, 100)


def take_lifeline() -> BinaryIO:
    """The pipe from the parent, moved off standard input: Windows cannot load a library while a thread reads that."""
    lifeline, nothing = os.fdopen(os.dup(0), "rb"), os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    return lifeline
