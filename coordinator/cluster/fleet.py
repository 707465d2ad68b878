"""A fleet starts workers, carries their messages and keeps the time. The dispatcher does none of that itself."""

from collections import deque
from collections.abc import Sequence
from typing import Any, Protocol

from ...state.rules.rulebook import Rulebook
from ...workers.messages import Dismissal
from ...workers.worker import Worker

Event = tuple[int, bytes | None]  # a worker's message, or None for its death


class Fleet(Protocol):
    is_inline: bool  # whether the workers that it launches share this process

    @property
    def sockets(self) -> Sequence[Any]: ...
    def name(self, worker: int) -> str: ...
    def launch(self, worker: int) -> None: ...
    def dismiss(self, worker: int, why: Dismissal) -> None: ...
    def send(self, worker: int, message: bytes) -> None: ...
    def receive(self, *, wait: bool = True) -> Event | None:
        """The next event, or None after a short wait."""

    def seconds(self) -> float: ...
    def close(self) -> None: ...


class InlineFleet:
    """The same workers, inside this process."""

    is_inline, sockets = True, ()

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._workers: dict[int, Worker] = {}
        self._events: deque[Event] = deque()

    def name(self, worker: int) -> str:
        return "the coordinator"

    def launch(self, worker: int) -> None:
        self._workers[worker] = Worker(self._book)
        self._events.append((worker, self._workers[worker].hello()))

    def dismiss(self, worker: int, why: Dismissal) -> None:
        del self._workers[worker]

    def send(self, worker: int, message: bytes) -> None:
        self._events.append((worker, self._workers[worker].answer(message)))

    def receive(self, *, wait: bool = True) -> Event | None:
        return self._events.popleft() if self._events else None

    def seconds(self) -> float:
        return 0.0  # nothing here can be late

    def close(self) -> None:
        self._workers.clear()
