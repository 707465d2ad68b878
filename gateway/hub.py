"""Carries messages between the connections and the server."""

import asyncio
import itertools
import time
from contextlib import suppress

from ..protocol.frames import ProtocolError, pack, unpack
from ..protocol.replies import error
from ..protocol.requests import Hello, Request
from .admission import Admission, Peer
from .connection import PARTING_SECONDS, Connection
from .link import READ_BYTES, Listening, Sample, Signal, new_unpacker
from .passwords import Passwords
from .tally import Tally
from .wires import Wire

_TRUSTED = "operator", "host"
_PULSE_SECONDS = 3  # of silence, after which the server is not ready


class Hub:
    def __init__(self, listening: Listening, link: asyncio.StreamWriter, first_client: int, tally: Tally) -> None:
        self.listening, self.tally, self._link = listening, tally, link
        self.admission, self.passwords = Admission(listening.connections, tally), Passwords(tally)
        self.sample: Sample | None = None
        self._clients: dict[int, Connection] = {}  # those whom the server has been told of
        self._open: set[Connection] = set()
        self._numbers, self._pulse = itertools.count(first_client), float("-inf")

    @property
    def is_ready(self) -> bool:
        return time.monotonic() - self._pulse < _PULSE_SECONDS

    async def attend(self, wire: Wire, peer: Peer) -> None:
        number, connection = next(self._numbers), Connection(wire, peer.address, self.tally)

        async def admit(hello: Hello) -> None:
            await self._check_secret(hello, peer.address)
            self.admission.admit(peer, is_operator=hello.role in _TRUSTED)

        async def forward(request: Request) -> None:
            await self._link.drain()  # while the server is behind, clients are not read, and nothing piles up here
            self._clients[number] = connection
            self._tell(Signal.REQUEST, number, request.model_dump())

        def ended() -> None:
            self.admission.release(peer)
            if self._clients.pop(number, None):
                self._tell(Signal.GONE, number)

        self._open.add(connection)
        try:
            await connection.run(admit, forward, ended)
        finally:
            self._open.remove(connection)

    async def relay(self, link: asyncio.StreamReader) -> None:
        """Returns when the server has closed the link, or died."""
        messages = new_unpacker()
        with suppress(ConnectionError):
            while received := await link.read(READ_BYTES):
                messages.feed(received)
                for signal, number, packed in messages:
                    self._obey(signal, number, packed)

    async def close(self) -> None:
        for connection in self._open:
            connection.close(pack(error("shutdown", "the server is stopping")))
        deadline = time.monotonic() + PARTING_SECONDS
        while self._open and time.monotonic() < deadline:
            await asyncio.sleep(0.01)

    def _obey(self, signal: Signal, number: int, packed: bytes) -> None:
        if signal == Signal.PULSE:
            self._pulse = time.monotonic()
        elif signal == Signal.SAMPLE:
            self.sample = unpack(packed)
            self._tell(Signal.PULSE, 0)
        elif connection := self._clients.get(number):
            (connection.close if signal == Signal.CLOSE else connection.send)(packed)

    async def _check_secret(self, hello: Hello, address: str) -> None:
        password, token = self.listening.password, self.listening.operator_token
        if hello.role in _TRUSTED:
            if not await self.passwords.check(address, "operator_token", hello.token, token):
                raise ProtocolError("bad_token", "that is not the operator's token")
        elif password and not await self.passwords.check(address, "password", hello.password, password):
            raise ProtocolError("bad_password", "the password is missing or wrong")

    def _tell(self, signal: Signal, number: int, message: object = None) -> None:
        if not self._link.is_closing():
            self._link.write(pack([signal, number, message]))
