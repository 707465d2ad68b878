"""The server's end of the gateway: it starts the process, starts it again if it dies, and passes messages."""

import json
import logging
import math
import secrets
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import zmq

from ..gateway.link import Listening, Sample, Signal
from ..protocol.frames import pack, unpack
from ..protocol.replies import Reply
from ..protocol.requests import Request, parse_request
from ..state.errors import BadInputError, RunError

_AT_ONCE = 500  # requests between two looks at the clock

log = logging.getLogger("reachsim")


class Door:
    def __init__(self, listening: Listening) -> None:
        self.listening, self._context = listening, zmq.Context()
        self._link = self._context.socket(zmq.ROUTER)
        self._link.linger, self._link.hwm = 0, 0
        self._address = f"tcp://127.0.0.1:{self._link.bind_to_random_port('tcp://127.0.0.1')}"
        self._clients: set[int] = set()
        self._unsent: list[tuple[Signal, int, bytes]] = []
        self._holding = False
        try:
            self._start_gateway()
        except BaseException:
            self.close()
            raise

    def receive(self, seconds: float) -> Iterator[tuple[int, Request | None]]:
        """Waits for the first for so long. None says that the client has gone."""
        if self._gateway.poll() is not None:
            log.warning("the gateway has died; starting another, to which clients can reconnect")
            yield from ((client, None) for client in sorted(self._clients))
            self._clients.clear()
            self._start_gateway()
        for count in range(_AT_ONCE):
            if not self._link.poll(0 if count else math.ceil(seconds * 1000)):
                return
            identity, *frames = self._link.recv_multipart()
            if identity == self._identity:
                signal, client, message = unpack(frames[0])
                (self._clients.add if signal == Signal.REQUEST else self._clients.discard)(client)
                yield client, parse_request(message) if signal == Signal.REQUEST else None

    def send(self, client: int, reply: Reply) -> None:
        self._tell(Signal.SEND, client, reply)

    def dismiss(self, client: int, reply: Reply) -> None:
        self._tell(Signal.CLOSE, client, reply)

    @contextmanager
    def together(self) -> Iterator[None]:
        """Send it all at the end. The gateway then wakes once, and does not compete with whoever is still writing."""
        self._holding = True
        try:
            yield
        finally:
            self._holding = False
            self._flush()

    def pulse(self) -> None:
        self._tell(Signal.PULSE, 0, None)

    def report(self, sample: Sample) -> None:
        self._tell(Signal.SAMPLE, 0, sample)

    def close(self) -> None:
        if hasattr(self, "_gateway"):
            try:
                self._gateway.communicate(timeout=3)
            except subprocess.TimeoutExpired:
                self._gateway.kill()
        self._context.destroy()

    def _tell(self, signal: Signal, client: int, reply: Reply | Sample | None) -> None:
        self._unsent.append((signal, client, pack(reply)))
        if not self._holding:
            self._flush()

    def _flush(self) -> None:
        unsent, self._unsent = self._unsent, []
        if unsent:
            self._link.send_multipart([self._identity, pack(unsent)])

    def _start_gateway(self) -> None:
        # Any local program can reach the link, so only the holder of this secret is heard.
        self._identity = secrets.token_hex(16).encode()
        line = [sys.executable, "-P", "-m", "reachsim.gateway"]
        self._gateway = subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, process_group=0)
        assert self._gateway.stdin and self._gateway.stdout
        self._gateway.stdin.write(json.dumps([self.listening, self._address, self._identity.decode()]).encode() + b"\n")
        self._gateway.stdin.flush()
        if not (report := json.loads(self._gateway.stdout.readline() or "{}")):
            raise RunError("the gateway could not start")
        if "error" in report:
            raise BadInputError(report["error"])
        self.listening = self.listening._replace(**report)
