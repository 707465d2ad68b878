"""What the server's processes cost this host."""

from contextlib import suppress
from typing import Any

import psutil


class Usage:
    def __init__(self) -> None:
        self._own = psutil.Process()
        self._processes: dict[str, psutil.Process] = {}

    def rows(self) -> list[dict[str, Any]]:
        """Finding the processes takes milliseconds, so that waits until one of them has gone."""
        if not self._processes or not all(process.is_running() for process in self._processes.values()):
            self._find()
        rows = []
        for name, process in self._processes.items():
            with suppress(psutil.Error), process.oneshot():
                seconds, resident = sum(process.cpu_times()[:2]), process.memory_info().rss
                rows.append({"process": name, "cpu_seconds": round(seconds, 3), "memory_bytes": resident})
        return rows

    def _find(self) -> None:
        self._processes, workers = {"coordinator": self._own}, []
        for child in self._own.children():
            with suppress(psutil.Error):
                if "reachsim.gateway" in (line := child.cmdline()):
                    self._processes["gateway"] = child
                elif "reachsim.workers" in line:
                    workers.append(child)
        self._processes |= {f"worker {number}": child for number, child in enumerate(workers, 1)}
