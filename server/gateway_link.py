"""The server's end of the link to the gateway. Nothing here waits for the gateway, alive, dead or stuck."""

import logging
import selectors
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

from ..gateway.link import READ_BYTES, Listening, Sample, Signal, new_unpacker
from ..gateway.supervisor import Supervisor
from ..protocol.frames import pack
from ..protocol.replies import Reply
from ..protocol.requests import Request, parse_request

_AT_ONCE = 500  # requests between two looks at the clock
_UNANSWERED_SAMPLES = 15  # and so seconds, after which a gateway is replaced. This bounds what waits to be sent to it
_PARTING_SECONDS = 3

log = logging.getLogger("reachsim")


class GatewayLink:
    def __init__(self, listening: Listening) -> None:
        self._supervisor = Supervisor(listening)
        self.listening = self._supervisor.listening
        self._link: _Link | None = _Link(self._supervisor.links.popleft())
        self._clients: set[int] = set()
        self._holding = False

    def receive(self, seconds: float) -> Iterator[tuple[int, Request | None]]:
        """Waits for the first for so long. None says that the client has gone."""
        if self._link is None and self._supervisor.links:
            self._link = _Link(self._supervisor.links.popleft())
        if self._link is None:
            time.sleep(max(0, seconds))
            return
        for signal, client, message in self._link.read(seconds):
            if signal == Signal.REQUEST:
                self._clients.add(client)
                yield client, parse_request(message)
            elif signal == Signal.GONE:
                self._clients.discard(client)
                yield client, None
        if self._link.has_ended:
            self._link.close()
            gone, self._clients, self._link = sorted(self._clients), set(), None
            yield from ((client, None) for client in gone)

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
            if self._link:
                self._link.flush()

    def pulse(self) -> None:
        self._tell(Signal.PULSE, 0, None)

    def report(self, sample: Sample) -> None:
        """Once a second. The gateway answers each."""
        self._supervisor.tally.flush()
        self._tell(Signal.SAMPLE, 0, sample)
        if self._link:
            self._link.unanswered += 1
            if self._link.unanswered == _UNANSWERED_SAMPLES:
                log.warning("the gateway has not answered for %d seconds, and is being ended", _UNANSWERED_SAMPLES)
                self._supervisor.kill()

    def close(self) -> None:
        link, self._link = self._link, None
        if link:
            link.flush_all()
        self._supervisor.close(link.socket if link else None)
        if link:
            link.close()

    def _tell(self, signal: Signal, client: int, reply: Reply | Sample | None) -> None:
        if self._link:  # with no gateway there is no client to tell
            self._link.unsent += pack([signal, client, pack(reply)])
            if not self._holding:
                self._link.flush()


class _Link:
    def __init__(self, link: socket.socket) -> None:
        self.socket, self.unsent, self.unanswered, self.has_ended = link, bytearray(), 0, False
        self._messages, self._selector = new_unpacker(), selectors.DefaultSelector()
        link.setblocking(False)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._selector.register(link, selectors.EVENT_READ)

    def read(self, seconds: float) -> list[Any]:
        """The socket is read only when all that came before has been taken, so a backlog stays with the clients."""
        self.flush()
        if not (messages := list(islice(self._messages, _AT_ONCE))):
            self._selector.modify(self.socket, selectors.EVENT_READ | (selectors.EVENT_WRITE if self.unsent else 0))
            self._selector.select(seconds)
            self._fill()
            messages = list(islice(self._messages, _AT_ONCE))
        if messages:
            self.unanswered = 0
        return messages

    def flush(self) -> None:
        """As much as the socket takes now."""
        try:
            while self.unsent:
                del self.unsent[: self.socket.send(self.unsent)]
        except BlockingIOError:
            pass
        except OSError:
            self.unsent.clear()  # the gateway has died, which `read` finds next

    def flush_all(self) -> None:
        self.socket.settimeout(_PARTING_SECONDS)
        with suppress(OSError):  # dead or stuck
            self.socket.sendall(self.unsent)

    def close(self) -> None:
        self._selector.close()
        self.socket.close()

    def _fill(self) -> None:
        try:
            self._messages.feed(received := self.socket.recv(READ_BYTES))
            self.has_ended = not received
        except BlockingIOError:
            pass
        except OSError:
            self.has_ended = True
