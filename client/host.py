"""A game engine's connection. It can do all that an operator can, and it moves bodies."""

import ssl
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ..protocol.replies import Bodies, Refused
from .channel import Address
from .operator import EVENTS_KEPT, Operator

_BODIES_A_FRAME, _TILES_A_FRAME, _ENTRIES_A_FRAME = 400, 3000, 40


class Host(Operator):
    """With `owns_clock`, nothing moves but on `tick`. Without, read `next_update` as the server's ticks come."""

    def __init__(
        self,
        address: Address,
        token: str,
        *,
        owns_clock: bool = False,
        tls: ssl.SSLContext | None = None,
        timeout: float = 30,
    ) -> None:
        self._hello = {"role": "host", "owns_clock": owns_clock}
        self._updates: deque[Bodies] = deque()
        self.refusals: deque[Refused] = deque(maxlen=EVENTS_KEPT)
        super().__init__(address, token, tls=tls, timeout=timeout)

    def drive(
        self,
        bodies: Sequence[Sequence[int]] = (),
        *,
        space: int | None = None,
        arrived: Iterable[int] = (),
        failed: Iterable[int] = (),
        hand_back: Iterable[int] = (),
    ) -> None:
        """Each of `bodies` is (id, x, y), with z and facing if need be. It returns at once: see `refusals`."""
        for start in range(0, len(bodies), _BODIES_A_FRAME):
            self._channel.send(
                self._numbered("drive", {"bodies": bodies[start : start + _BODIES_A_FRAME], "space": space})
            )
        reports = {"arrived": list(arrived), "failed": list(failed), "hand_back": list(hand_back)}
        if any(reports.values()):
            self._channel.send(self._numbered("drive", reports))

    def post(self, action: str, **args: object) -> None:
        """Like `command`, without waiting for its tick."""
        self._channel.send(self._numbered("command", {"action": action, "args": args}))

    def set_tile(self, at: Sequence[int], tile: str) -> None:
        """It returns at once too."""
        self._channel.send(self._numbered("set_tile", {"at": at, "tile": tile}))

    def tick(self, ticks: int = 1) -> list[Bodies]:
        """Returns the updates that have not been read."""
        self.request("tick", ticks=ticks)
        return [self._updates.popleft() for _ in range(len(self._updates))]

    def next_update(self) -> Bodies:
        if not self._updates:
            self._wait_for(lambda message: message["type"] == "bodies")
        return self._updates.popleft()

    def load_level(self, location: Mapping[str, Any], seed: int | None = None) -> None:
        """Begin a new game whose whole world is this drawn location. Unread updates of the old one are dropped."""
        for part in _parts(location):
            self.request("level", location=part, more=True)
        self._updates.clear()
        self.request("level", location={}, seed=seed)
        while self._updates and not self._updates[0]["full"]:
            self._updates.popleft()

    def _take_in(self, message: Any) -> None:
        super()._take_in(message)
        if message["type"] == "bodies":
            self._updates.append(message)
        elif message["type"] == "refused":
            self.refusals.append(message)


def _parts(location: Mapping[Any, Any]) -> Iterator[dict[str, Any]]:
    """That each fit a frame. The server joins lists end to end, and maps key by key."""
    for key, value in location.items():
        if key == "tiles" and isinstance(value, list):
            step = max(1, _TILES_A_FRAME // max(1, *map(len, value)))
            yield from ({key: value[start : start + step]} for start in range(0, len(value), step))
        elif key == "floors":
            yield from ({key: {str(z): part}} for z, floor in value.items() for part in _parts(floor))
        elif isinstance(value, Mapping):
            entries = list(value.items())
            yield from (
                {key: dict(entries[n : n + _ENTRIES_A_FRAME])} for n in range(0, len(entries), _ENTRIES_A_FRAME)
            )
        else:
            yield {key: value}
