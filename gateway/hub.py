"""Carries messages between the connections and the server."""

import asyncio
import itertools
import time

import zmq
import zmq.asyncio

from ..protocol.frames import ProtocolError, pack, unpack
from ..protocol.replies import error
from ..protocol.requests import Request
from .connection import PARTING_SECONDS, Connection
from .link import Listening, Sample, Signal
from .wires import Wire

_PULSE_SECONDS = 3  # of silence, after which the server is not ready


class Hub:
    def __init__(self, listening: Listening, address: str, identity: str) -> None:
        self.listening = listening
        self.sample: Sample | None = None
        self._link = zmq.asyncio.Context().socket(zmq.DEALER)
        self._link.identity, self._link.linger, self._link.hwm = identity.encode(), 0, 0
        self._link.connect(address)
        self._connections: dict[int, Connection] = {}
        self._numbers, self._pulse = itertools.count(1), float("-inf")
        self._open = 0  # with those that are parting

    @property
    def is_ready(self) -> bool:
        return time.monotonic() - self._pulse < _PULSE_SECONDS

    async def attend(self, wire: Wire) -> None:
        number, most = next(self._numbers), self.listening.connections

        def forward(request: Request) -> None:
            self._tell(Signal.REQUEST, number, request.model_dump())

        if self._open >= 2 * most + 8:  # not even room to say why
            wire.transport.abort()
            return
        connection = Connection(wire, self.listening, forward)
        if len(self._connections) >= most:
            connection.refuse(ProtocolError("full", f"this server takes {most} connections"))
        self._connections[number] = connection
        self._open += 1
        try:
            await connection.run()
            del self._connections[number]
            self._tell(Signal.GONE, number, None)
            await connection.part()
        finally:
            self._open -= 1

    async def relay(self) -> None:
        while True:
            for signal, number, packed in unpack(await self._link.recv()):
                if signal == Signal.PULSE:
                    self._pulse = time.monotonic()
                elif signal == Signal.SAMPLE:
                    self.sample = unpack(packed)
                elif connection := self._connections.get(number):
                    (connection.close if signal == Signal.CLOSE else connection.send)(packed)

    async def close(self) -> None:
        for connection in self._connections.values():
            connection.close(pack(error("shutdown", "the server is stopping")))
        deadline = time.monotonic() + PARTING_SECONDS
        while self._open and time.monotonic() < deadline:
            await asyncio.sleep(0.01)

    def _tell(self, signal: Signal, number: int, message: object) -> None:
        self._link.send(pack([signal, number, message]))
