"""Keeps a gateway running. This runs in the server's process, on a thread of its own, so that no tick waits for it.

A gateway is given its settings on standard input, and connects to a port that is opened for it: that is its link.
It answers on standard output with lines of JSON: `ports` and `link` once it listens, `error` if it cannot, and `log`.
"""

import json
import logging
import socket
import subprocess
import threading
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import suppress
from io import BufferedReader
from itertools import count
from typing import Any

from ..state.child_processes import start_child
from ..state.errors import BadInputError, RunError
from .link import LOOPBACK, Listening
from .tally import Tally

_START_SECONDS, _STOP_SECONDS = 60, 3
_SHORTEST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS, _SETTLED_SECONDS = 0.05, 2, 10
_FIRST_TRIES = 5
_LAST_WORDS = 60  # lines
_CLIENT_BITS = 40  # each gateway has its own numbers, or a late answer could reach whoever came next

log = logging.getLogger("reachsim")


class Supervisor:
    def __init__(self, listening: Listening) -> None:
        """Returns once the first gateway listens. Until then, and only then, failing to start one is an error."""
        self.listening, self.tally = listening, Tally(lambda text: log.warning("%s", text))
        self.links: deque[socket.socket] = deque()  # of each new gateway, for the server to take
        self._process: subprocess.Popen[bytes] | None = None
        self._started: Future[None] = Future()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_running, daemon=True)
        self._thread.start()
        try:
            self._started.result()
        except BaseException:
            self.close()
            raise

    def close(self, link: socket.socket | None = None) -> None:
        """A gateway whose link has ended passes on what it has been sent, says goodbye to its clients, and exits."""
        self._stopping.set()
        for each in filter(None, [link, *self.links]):
            with suppress(OSError):  # that one has died
                each.shutdown(socket.SHUT_WR)
        self._thread.join(_STOP_SECONDS)
        self.kill()
        self._thread.join(_STOP_SECONDS)
        while self.links:
            self.links.pop().close()
        self.tally.flush(0)

    def kill(self) -> None:
        if self._process:
            self._process.kill()

    def _keep_running(self) -> None:
        pause = 0.0
        for tries in count(1):
            began, kind = time.monotonic(), "gateway_not_started"
            try:
                kind, why = "gateway_died", f"the gateway has died ({self._run(tries << _CLIENT_BITS)})"
            except Exception as error:  # whatever it is, the world goes on, and so does this thread
                why = f"the gateway could not start: {error}"
                if not self._started.done() and (isinstance(error, BadInputError) or tries >= _FIRST_TRIES):
                    self._started.set_exception(error if isinstance(error, BadInputError) else RunError(why))
                    return
            if self._stopping.is_set():
                return
            self.tally.note(kind, f"{why}; starting another, to which clients can reconnect")
            is_settled = time.monotonic() - began > _SETTLED_SECONDS
            pause = _SHORTEST_PAUSE_SECONDS if is_settled or not pause else min(2 * pause, _LONGEST_PAUSE_SECONDS)
            if self._stopping.wait(pause):
                return

    def _run(self, first_client: int) -> str:
        """One gateway's life. Returns how it ended, and raises if it never listened."""
        last_words, has_listened = deque[str](maxlen=_LAST_WORDS), False
        with (
            socket.create_server((LOOPBACK, 0)) as port,
            start_child("reachsim.gateway", stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process,
        ):
            self._process, watchdog = process, threading.Timer(_START_SECONDS, process.kill)
            watchdog.start()
            try:
                settings = json.dumps([self.listening, port.getsockname()[1], first_client])
                for report in _reports(process, settings, last_words):
                    if "error" in report:
                        raise BadInputError(report["error"])
                    if "log" in report:
                        log.warning("%s", report["log"])
                        continue
                    self.links.append(_link_from(report["link"], port))
                    self.listening, has_listened = self.listening._replace(**report["ports"]), True
                    watchdog.cancel()
                    port.close()
                    if not self._started.done():
                        self._started.set_result(None)
                process.wait(_STOP_SECONDS)
            finally:
                watchdog.cancel()
                process.kill()
        ending = "\n".join([f"exit status {process.returncode}", *last_words])
        if not has_listened:
            raise RunError(ending)
        return ending


def _reports(process: subprocess.Popen[bytes], settings: str, others: deque[str]) -> Iterator[dict[str, Any]]:
    assert process.stdin and process.stdout
    with suppress(OSError):  # it has died already, and its output may say why
        process.stdin.write(settings.encode() + b"\n")
    for line in BufferedReader(process.stdout):  # type: ignore[type-var]
        if line.startswith(b'{"') and line.endswith(b"\n"):
            yield json.loads(line)
        else:
            others.append(line.decode(errors="replace").rstrip())


def _link_from(gateways_port: int, port: socket.socket) -> socket.socket:
    """Any local program can reach the port, so only the connection that the gateway has named is kept."""
    port.settimeout(_STOP_SECONDS)
    while True:
        link, address = port.accept()
        if address == (LOOPBACK, gateways_port):
            return link
        link.close()
