"""A fleet starts workers, carries their messages and keeps the time. The dispatcher does none of that itself."""

from collections.abc import Sequence
from typing import Any, Protocol

from ...workers.messages import Dismissal

Event = tuple[int, bytes | bytearray | None]  # a worker's message, or None for its death


class Fleet(Protocol):
    @property
    def sockets(self) -> tuple[Sequence[Any], Sequence[Any]]:
        """Those that it waits to read, and those that it waits to write."""

    def name(self, worker: int) -> str: ...
    def launch(self, worker: int) -> None: ...
    def dismiss(self, worker: int, why: Dismissal) -> None: ...
    def send(self, worker: int, message: bytes) -> None: ...
    def receive(self, *, wait: bool = True) -> Event | None:
        """The next event, or None after a short wait."""

    def seconds(self) -> float: ...
    def close(self) -> None: ...


class EmptyFleet:
    """For a coordinator that has no workers of its own."""

    sockets = (), ()

    def name(self, worker: int) -> str:
        raise KeyError(worker)

    def launch(self, worker: int) -> None:
        raise KeyError(worker)

    def dismiss(self, worker: int, why: Dismissal) -> None:
        raise KeyError(worker)

    def send(self, worker: int, message: bytes) -> None:
        raise KeyError(worker)

    def receive(self, *, wait: bool = True) -> Event | None:
        return None

    def seconds(self) -> float:
        return 0.0

    def close(self) -> None:
        pass
