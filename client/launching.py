"""A server as a child of this process."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from ..state.errors import RunError


class LocalServer:
    """Runs `reachsim serve` with these arguments on free ports, and waits until it is ready.

    It saves and exits when this is closed, or when this process ends in any way.
    """

    def __init__(self, *arguments: object) -> None:
        with TemporaryDirectory() as folder:
            file = Path(folder) / "ready.json"
            ours = ["--port", 0, "--http-port", 0, "--parent-pid", os.getpid(), "--ready-file", file, "--json"]
            line = [sys.executable, "-P", "-m", "reachsim.cli", "serve", *map(str, [*ours, *arguments])]
            self.process = subprocess.Popen(line, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
            assert self.process.stdout
            if "port" not in (ready := json.loads(self.process.stdout.readline() or "{}")):
                self.close()
                raise RunError(f"the server did not start: {ready.get('error', 'see its log')}")
            self.operator_token: str = json.loads(file.read_bytes())["operator_token"]
        self.address: tuple[str, int] = "127.0.0.1", ready["port"]
        self.http_port: int = ready["http_port"]
        self.workers_port: int | None = ready.get("workers_port")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self.process:  # which closes the pipe
            self.process.terminate()
            self.process.wait()
