"""A player's connection."""

import ssl
import time
from collections import deque
from collections.abc import Callable
from typing import Any, cast

from ..protocol.replies import Compass, Refused, Snapshot
from .channel import Address
from .session import Session
from .world import World

REFUSALS_KEPT = 1000


class Player(Session):
    """Joins, and waits for the first snapshot. Each input returns its `seq` at once; a refusal comes later."""

    entity_id: int
    token: str
    snapshot: Snapshot  # the latest

    def __init__(
        self,
        address: Address,
        *,
        name: str | None = None,
        character: str | None = None,
        appearance: dict[str, str] | None = None,
        token: str | None = None,
        password: str | None = None,
        tls: ssl.SSLContext | None = None,
        timeout: float = 30,
    ) -> None:
        self.world = World()
        self.refusals: deque[Refused] = deque(maxlen=REFUSALS_KEPT)
        hello = {"name": name, "character": character, "appearance": appearance}
        super().__init__(address, tls, timeout, **hello, token=token, password=password)
        self.next_snapshot()

    def next_snapshot(self) -> Snapshot:
        return cast(Snapshot, self._wait_for(lambda message: message["type"] == "snapshot"))

    def wait_until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + self.timeout
        while not condition():
            self._wait_for(lambda message: bool(condition()), deadline)

    def outcome(self, seq: int) -> Refused | None:
        """Wait until an input has had its tick. Returns its refusal, if it has met one by then."""
        self.wait_until(lambda: self.snapshot["ack"] >= seq or self._refusal_of(seq))
        return self._refusal_of(seq)

    def move(self, direction: Compass) -> int:
        return self._send("input", {"action": "move", "direction": direction})

    def face(self, direction: Compass) -> int:
        return self._send("input", {"action": "face", "direction": direction})

    def stance(self, stance: str) -> int:
        return self._send("input", {"action": "stance", "stance": stance})

    def walk(self, x: int, y: int) -> int:
        return self.act("walk", (x, y))

    def climb(self, z: int) -> int:
        return self._send("input", {"action": "climb", "z": z})

    def cross(self) -> int:
        return self.act("cross")

    def wait(self) -> int:
        return self.act("wait")

    def act(
        self,
        verb: str,
        target: int | tuple[int, int] | None = None,
        *,
        fact: str | None = None,
        value: str | int | None = None,
        item: str | None = None,
    ) -> int:
        """Use `interact`, or any of the verbs in `world.verbs`, on a person or a tile."""
        aim = {"x": target[0], "y": target[1]} if isinstance(target, tuple) else {"target": target}
        return self._send("input", {"action": verb, "fact": fact, "value": value, "item": item, **aim})

    def leave(self, *, for_good: bool = False) -> None:
        self.request("leave", for_good=for_good)
        self.close()

    def _refusal_of(self, seq: int) -> Refused | None:
        return next((refusal for refusal in self.refusals if refusal["seq"] == seq), None)

    def _take_in(self, message: Any) -> None:
        super()._take_in(message)
        if message["type"] == "welcome":
            self.entity_id, self.token = message["entity_id"], message["token"]
        elif message["type"] == "snapshot":
            self.snapshot = message
            self.world.apply(message)
        elif message["type"] == "refused":
            self.refusals.append(message)
