"""What players and operators have in common: the greeting, requests and their results."""

import ssl
import time
from collections.abc import Callable, Mapping
from typing import Any, Self

from ..protocol.frames import ProtocolError
from ..protocol.limits import PROTOCOL
from ..protocol.replies import Speed
from .channel import Address, Channel

Rows = list[dict[str, Any]]


class Session:
    """Nothing runs in the background: messages are read while a method waits. Keep calling, or the server hangs up.

    An `error` from the server is raised as `ProtocolError`. A wait of more than `timeout` raises `TimeoutError`.
    """

    def __init__(self, address: Address, tls: ssl.SSLContext | None, timeout: float, **hello: object) -> None:
        self.timeout, self._seq = timeout, 0
        self._address, self._tls = address, tls
        self._connect(hello, time.monotonic() + timeout)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._channel.close()

    @property
    def traffic(self) -> tuple[int, int]:
        """The bytes received and sent so far."""
        return self._channel.bytes_received, self._channel.bytes_sent

    def request(self, type: str, **fields: object) -> Rows:
        """Send any request of the protocol, and wait for its result. A refusal is raised like an error."""
        self._channel.send(request := self._numbered(type, fields))
        answer = self._wait_for(lambda message: message.get("seq") == request["seq"])
        if answer["type"] == "refused":
            raise ProtocolError(answer["code"], answer["message"])
        rows: Rows = answer["rows"]
        return rows

    def set_speed(self, speed: Speed, *, hold: bool = False) -> Speed:
        """Returns the speed that the server decided on."""
        decided: Speed = self.request("speed", speed=speed, hold=hold)[0]["sim_speed"]
        return decided

    def skip(self, *, until: str | None = None, minutes: int | None = None, ticks: int | None = None) -> str:
        """Returns why it ended: `time`, `interrupted` or `cancelled`."""
        return str(self.request("skip", until=until, minutes=minutes, ticks=ticks)[0]["ended"])

    def games(self) -> Rows:
        return self.request("games")

    def save(self, *, quick: bool = False) -> str:
        """Returns the save's name, once it is on disk."""
        return str(self.request("save", quick=quick)[0]["save"])

    def load(self, save: str | None = None, *, game: str | None = None) -> None:
        """With no arguments, the quicksave."""
        self.request("load", save=save, game=game)

    def new_game(self, seed: int | None = None) -> None:
        self.request("new_game", seed=seed)

    def _connect(self, hello: Mapping[str, object], deadline: float) -> None:
        self._channel = Channel(self._address, self._tls, self.timeout)
        try:
            self._channel.send({"type": "hello", "protocol": PROTOCOL, **hello})
            self._wait_for(lambda message: message["type"] == "welcome", deadline)
        except BaseException:
            self.close()
            raise

    def _numbered(self, type: str, fields: Mapping[str, object]) -> dict[str, Any]:
        self._seq += 1
        return {"type": type, "seq": self._seq} | {key: value for key, value in fields.items() if value is not None}

    def _wait_for(self, wanted: Callable[[dict[str, Any]], bool], deadline: float | None = None) -> dict[str, Any]:
        deadline = time.monotonic() + self.timeout if deadline is None else deadline
        while True:
            message = self._channel.receive(deadline)
            self._take_in(message)
            if message["type"] == "error":
                raise ProtocolError(message["code"], message["message"])
            if wanted(message):
                return message
            if time.monotonic() > deadline:
                raise TimeoutError("the server did not send what was awaited in time")

    def _take_in(self, message: Any) -> None:
        if message["type"] == "welcome":
            self.tps: float = message["tps"]
            self._seq = max(self._seq, message.get("ack", 0))
