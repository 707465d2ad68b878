"""A server as a child of this process."""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from typing import IO, Any, Self

from ..state.errors import RunError

_STOP_SECONDS = 120


class LocalServer:
    """Runs `reachsim serve` with these arguments on free ports, and waits until it is ready.

    It saves and exits when this is closed, or when this process ends in any way. A first start compiles the rules, so
    `timeout` is long. A server that takes longer to start, or to stop, is killed.
    """

    def __init__(self, *arguments: object, timeout: float = 1800) -> None:
        self._timeout, self._stand_in, parent = timeout, None, os.getpid()
        if sys.platform == "win32":
            # With no SIGTERM, a server stops cleanly only when its parent ends. So it is given one that we can end.
            self._stand_in = subprocess.Popen([sys.executable, "-c", "open(0).read()"], stdin=subprocess.PIPE)
            parent = self._stand_in.pid
        with TemporaryDirectory() as folder:
            file = Path(folder) / "ready.json"
            ours = ["--port", 0, "--http-port", 0, "--parent-pid", parent, "--ready-file", file, "--json"]
            line = [sys.executable, "-P", "-m", "reachsim.cli", "serve", *map(str, [*ours, *arguments])]
            self.process = subprocess.Popen(line, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
            try:
                ready = self._ready_line()
                self.operator_token: str = json.loads(file.read_bytes())["operator_token"]
            except BaseException:
                with suppress(RunError):  # it has been killed, and why it did not start matters more
                    self.close()
                raise
        self.address: tuple[str, int] = "127.0.0.1", ready["port"]
        self.http_port: int = ready["http_port"]
        self.workers_port: int | None = ready.get("workers_port")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._stand_in:
            self._stand_in.communicate()
        else:
            self.process.terminate()
        try:
            self.process.wait(seconds := min(self._timeout, _STOP_SECONDS))
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
            raise RunError(f"the server did not stop in {seconds:g} s, and was killed before it had saved") from None

    def _ready_line(self) -> dict[str, Any]:
        reports: SimpleQueue[dict[str, Any]] = SimpleQueue()
        threading.Thread(target=_read_output, args=(self.process.stdout, reports), daemon=True).start()
        try:
            ready = reports.get(timeout=self._timeout)
        except Empty:
            ready = {"error": f"it was not ready in {self._timeout:g} s"}
        if "port" not in ready:
            raise RunError(f"the server did not start: {ready.get('error', 'see its log')}")
        return ready


def _read_output(output: IO[bytes], reports: SimpleQueue[dict[str, Any]]) -> None:
    """A game's rules may print. That goes to stderr, since a pipe that nobody read would fill and stop the server."""
    has_reported = False
    with output:
        for line in output:
            if not has_reported and line.startswith((b'{"port"', b'{"error"')):
                reports.put(json.loads(line))
                has_reported = True
            else:
                with suppress(OSError):
                    os.write(2, line)
    reports.put({})
