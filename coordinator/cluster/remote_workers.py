"""Workers on other hosts. They are guests: they come and go by themselves, and have negative numbers."""

import logging
import os
import socket as sockets
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, Self

import zmq

from ...state.addresses import endpoint, host_and_port
from ...state.errors import BadInputError
from ...workers.keys import coordinator_keys, holder_of
from ...workers.link import MAX_MESSAGE_BYTES
from ...workers.messages import Dismissal, encode
from ...workers.remote import keep_alive
from .fleet import Event, Fleet
from .local_workers import WAIT_S

_PROBE_S = 0.2
_PARTING_MS = 200  # for a dismissal to get out
_STRANGERS_LOGGED = 100

log = logging.getLogger("reachsim")


class Cluster:
    """A port that workers on other hosts connect to, with the keys in a folder that `make_keys` has filled.

    Give it to a `Simulation`. It can outlive that and serve the next, and must be closed last.
    """

    def __init__(self, address: str, keys: str | os.PathLike[str]) -> None:
        (host, port), secret = host_and_port(address), coordinator_keys(Path(keys)).secret
        self._context = zmq.Context()
        checks = self._context.socket(zmq.REP)
        checks.bind("inproc://zeromq.zap.01")  # before the port opens, or any key would do
        threading.Thread(target=_check_keys, args=(checks, Path(keys).absolute()), daemon=True).start()
        self._socket = socket = self._context.socket(zmq.ROUTER)
        socket.curve_secretkey, socket.curve_server, socket.router_mandatory = secret, True, True
        socket.zap_domain, socket.maxmsgsize, socket.ipv6 = b"reachsim", MAX_MESSAGE_BYTES, ":" in host
        keep_alive(socket)
        self._guests = _Guests(socket)
        try:
            socket.bind(endpoint(host if ":" in host or host == "*" else sockets.gethostbyname(host), port))
        except (zmq.ZMQError, OSError, UnicodeError) as error:
            self.close()
            cause = os.strerror(error.errno) if isinstance(error, zmq.ZMQError) and error.errno else "no such host"
            raise BadInputError(f"cannot listen for workers on {address}: {cause}") from None
        self.port = int(socket.getsockopt_string(zmq.LAST_ENDPOINT).rpartition(":")[2])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._socket.close(_PARTING_MS)
        self._context.term()


def _check_keys(socket: zmq.Socket[bytes], folder: Path) -> None:
    """Answers ZeroMQ's question, for each handshake, of whether to let a key in."""
    strangers: set[tuple[bytes, bytes]] = set()
    with socket, suppress(zmq.ContextTerminated):
        while True:
            version, request, _, address, _, _, key = socket.recv_multipart()
            name, host = holder_of(key, folder), address.decode()
            if not name and (address, key) not in strangers and len(strangers) < _STRANGERS_LOGGED:
                strangers.add((address, key))
                log.warning("a worker at %s is refused: its key is not in %s", host, folder / "allowed")
            who = f"{name} at {host}".encode(errors="replace")
            socket.send_multipart([version, request, b"200" if name else b"400", b"", who, b""])


class _Guests:
    def __init__(self, socket: zmq.Socket[bytes]) -> None:
        self.socket, self.fleet = socket, object()
        self.identities: dict[int, bytes] = {}
        self.names: dict[int, str] = {}
        self._numbers: dict[bytes, int] = {}
        self._next = count(-1, -1)

    def receive(self) -> Event | None:
        try:
            identity, body, *_ = self.socket.recv_multipart(zmq.DONTWAIT, copy=False)
        except zmq.Again:
            return None
        if (guest := self._numbers.get(identity.bytes)) is None:
            guest = self._numbers[identity.bytes] = next(self._next)
            self.identities[guest], self.names[guest] = identity.bytes, str(body.get("User-Id"))
        return guest, body.bytes

    def send(self, guest: int, message: bytes) -> bool:
        try:
            self.socket.send(self.identities[guest], zmq.SNDMORE | zmq.DONTWAIT)
            self.socket.send(message, zmq.DONTWAIT)
        except (zmq.ZMQError, KeyError):
            return False
        return True

    def dismiss(self, guest: int, why: Dismissal) -> None:
        if guest in self.identities:
            self.send(guest, encode(why))
            del self._numbers[self.identities.pop(guest)], self.names[guest]

    def dismiss_all(self, reason: str) -> None:
        for guest in list(self.identities):
            self.dismiss(guest, Dismissal(reason, False))


class ClusterFleet:
    """The workers of this host, and the guests."""

    def __init__(self, local: Fleet, cluster: Cluster) -> None:
        self._local, self._guests, self._probed = local, cluster._guests, 0.0
        self._known: set[int] = set()

    @property
    def sockets(self) -> tuple[Sequence[Any], Sequence[Any]]:
        reading, writing = self._local.sockets
        return [*reading, self._guests.socket], writing

    def name(self, worker: int) -> str:
        return self._local.name(worker) if worker >= 0 else f"worker {self._guests.names.get(worker, 'of old')}"

    def launch(self, worker: int) -> None:
        self._local.launch(worker)

    def dismiss(self, worker: int, why: Dismissal) -> None:
        self._known.discard(worker)
        (self._local if worker >= 0 else self._guests).dismiss(worker, why)

    def send(self, worker: int, message: bytes) -> None:
        (self._local if worker >= 0 else self._guests).send(worker, message)  # a failure shows at the next probe

    def receive(self, *, wait: bool = True) -> Event | None:
        if self._guests.fleet is not self:
            self._guests.dismiss_all("another game has been opened")
            self._guests.fleet = self
        if event := self._guests.receive():
            self._known.add(event[0])
            return event
        if event := self._local.receive(wait=False) or self._probe():
            return event
        if wait and any(zmq.select(list(self.sockets[0]), list(self.sockets[1]), [], WAIT_S)):
            return self.receive(wait=False)
        return None

    def seconds(self) -> float:
        return time.monotonic()

    def close(self) -> None:
        self._local.close()
        if self._guests.fleet is self:
            self._guests.dismiss_all("the game has been closed")

    def _probe(self) -> Event | None:
        """The socket tells that a guest has gone only by refusing a message for it."""
        if self.seconds() - self._probed > _PROBE_S:
            for guest in self._known:
                if not self._guests.send(guest, b""):
                    return guest, None
            self._probed = self.seconds()
        return None
