"""A tool's connection. It sees and can change everything, so its token is not for players."""

import ssl
from collections import deque
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from ..protocol.replies import Event, Topic
from .channel import Address
from .session import Rows, Session

EVENTS_KEPT = 10_000


class Operator(Session):
    """A command returns after the tick that carried it out. A position is (x, y), with z and space if need be."""

    _hello: Mapping[str, object] = MappingProxyType({"role": "operator"})

    def __init__(self, address: Address, token: str, *, tls: ssl.SSLContext | None = None, timeout: float = 30) -> None:
        self._events: deque[Event] = deque(maxlen=EVENTS_KEPT)
        super().__init__(address, tls, timeout, **self._hello, token=token)

    def spawn(self, at: Sequence[int] | None = None, *, start: str | None = None, name: str | None = None) -> int:
        return int(self.request("spawn", at=at, start=start, name=name)[0]["entity_id"])

    def remove(self, target: int) -> None:
        self.request("remove", target=target)

    def direct(self, target: int, at: Sequence[int], activity: str | None = None, *, minutes: int = 60) -> None:
        self.request("direct", target=target, at=at, activity=activity, minutes=minutes)

    def plant(self, target: int, fact: str, value: str | int | None = None) -> None:
        self.request("plant", target=target, fact=fact, value=value)

    def incite(self, target: int, against: int) -> None:
        self.request("incite", target=target, against=against)

    def command(self, action: str, **args: object) -> None:
        """Send a feature's input, by its class's name in lower case with underscores."""
        self.request("command", action=action, args=args)

    def back_up(self, target: int) -> None:
        self.request("back_up", target=target)

    def restore(self, target: int) -> None:
        self.request("restore", target=target)

    def overlay(self, kind: str, at: Sequence[int], *, radius: int | None = None) -> None:
        self.request("overlay", kind=kind, at=at, radius=radius)

    def kick(self, target: int, *, for_good: bool = False) -> None:
        self.request("kick", target=target, for_good=for_good)

    def query(self, what: str, **fields: str | int | list[int]) -> Rows:
        return self.request("query", what=what, **fields)

    def subscribe(self, *topics: Topic, target: int | None = None, fact: str | None = None) -> None:
        self.request("subscribe", topics=topics, target=target, fact=fact)

    def next_event(self) -> Event:
        if not self._events:
            self._wait_for(lambda message: message["type"] == "event")
        return self._events.popleft()

    def _take_in(self, message: Any) -> None:
        super()._take_in(message)
        if message["type"] == "event":
            self._events.append(message)
