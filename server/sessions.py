"""The clients who have said hello."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..api.player_view import Observer
from ..protocol.replies import Reply, Result, Speed, error
from ..protocol.requests import Hello, ReleasedRequest, Request
from .feeds import Feeds
from .gateway_link import GatewayLink
from .id_cipher import IdCipher
from .opaque_ids import without_numbers


@dataclass(eq=False)
class Session:
    """One that is neither an operator nor a player is a visitor, at a menu."""

    client: int
    hello: Hello
    gateway: GatewayLink

    def send(self, reply: Reply) -> None:
        self.gateway.send(self.client, reply)

    def answer(self, request: Request | ReleasedRequest, tick: int, rows: Iterable[dict[str, Any]] = ()) -> None:
        self.send(result(request, tick, rows))

    def refuse(self, seq: int, code: str, message: str) -> None:
        self.send({"type": "refused", "seq": seq, "code": code, "message": message})

    def complain(self, seq: int, code: str, message: str) -> None:
        self.send(error(code, message, seq))


@dataclass(eq=False)
class Operator(Session):
    feeds: Feeds


@dataclass(eq=False)
class Host(Operator):
    """A game engine that moves bodies. It can do all that an operator can."""


@dataclass(eq=False)
class Player(Session):
    character: int = 0  # 0 until they are seated
    ids: IdCipher | None = None  # with none, they are sent the true ones
    token: str = ""
    is_new: bool = False  # their seat was made for this session
    is_welcome: bool = False
    counted_at: float = 0  # up to when their seat has their time of play
    ack: int = 0
    last_seq: int = 0  # received, though perhaps not yet ordered
    steering_seq: int = 0  # of the input that they are carrying out
    wish: Speed = "normal"
    observer: Observer | None = None  # with none, the next snapshot is full
    shown: tuple[object, ...] = ()  # what the last snapshot was of
    shown_at: float = 0

    def refuse(self, seq: int, code: str, message: str) -> None:
        super().refuse(seq, code, self.censored(message))

    def censored(self, message: str) -> str:
        """For words that come from the simulation, which names people by their true ids."""
        return without_numbers(message) if self.ids else message


def result(request: Request | ReleasedRequest, tick: int, rows: Iterable[dict[str, Any]] = ()) -> Result:
    return {"type": "result", "seq": request.seq, "request": request.type, "tick": tick, "rows": list(rows)}
