"""A player's connection."""

import ssl
import time
from collections import deque
from collections.abc import Callable
from typing import Any, cast

from ..protocol.frames import ProtocolError
from ..protocol.limits import MESSAGES_PER_SECOND
from ..protocol.replies import Compass, Refused, Snapshot, Voiced
from .channel import Address
from .session import Session
from .world import World

REFUSALS_KEPT = 1000
_RETRY_SECONDS = 0.2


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
        self._password = password
        self._unanswered: dict[int, dict[str, Any]] = {}  # inputs, by `seq`
        hello = {"name": name, "character": character, "appearance": appearance}
        super().__init__(address, tls, timeout, **hello, token=token, password=password)
        if character:  # a part is not ours for good until the server knows that the token has reached us
            self._channel.send({"type": "ping"})
        self.next_snapshot()

    def reconnect(self, address: Address | None = None) -> None:
        """Take the character back, trying for up to `timeout`, and send again the inputs that the game does not hold.

        Those include one whose sending raised. So each input takes effect once, through a crash of the server too.
        """
        self._address, deadline = address or self._address, time.monotonic() + self.timeout
        while True:
            self.close()
            try:
                self._connect({"token": self.token, "password": self._password}, deadline)
                self._wait_for(lambda message: message["type"] == "snapshot", deadline)
                for unanswered in self._unanswered.values():
                    self._channel.send(unanswered)
                    time.sleep(1 / MESSAGES_PER_SECOND)
                return
            except (OSError, ProtocolError) as error:
                is_final = isinstance(error, ProtocolError) and error.code != "shutdown"
                if is_final or time.monotonic() + _RETRY_SECONDS > deadline:
                    raise
            time.sleep(_RETRY_SECONDS)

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
        return self._input({"action": "move", "direction": direction})

    def face(self, direction: Compass) -> int:
        return self._input({"action": "face", "direction": direction})

    def stance(self, stance: str) -> int:
        return self._input({"action": "stance", "stance": stance})

    def walk(self, x: int, y: int) -> int:
        return self.act("walk", (x, y))

    def climb(self, z: int) -> int:
        return self._input({"action": "climb", "z": z})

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
        return self._input({"action": verb, "fact": fact, "value": value, "item": item, **aim})

    def leave(self, *, for_good: bool = False) -> None:
        self.request("leave", for_good=for_good)
        self.close()

    def send(self, action: str, **args: object) -> int:
        """Send a feature's `PlayerInput`, by its class's name in lower case with underscores."""
        return self._input({"action": action, "args": args})

    def say(self, target: int, text: str) -> Voiced:
        """Free text, on a server with a voice. Returns the answer, whose `text` is empty if none came."""
        self.request("say", target=target, text=text)
        return self.next_voiced()

    def next_voiced(self) -> Voiced:
        return cast(Voiced, self._wait_for(lambda message: message["type"] == "voiced"))

    def _input(self, fields: dict[str, object]) -> int:
        numbered = self._numbered("input", fields)
        try:
            self._channel.send(numbered)
        except OSError:  # any other error is the input's own, and would come again
            self._unanswered[self._seq] = numbered
            raise
        self._unanswered[self._seq] = numbered
        return self._seq

    def _refusal_of(self, seq: int) -> Refused | None:
        return next((refusal for refusal in self.refusals if refusal["seq"] == seq), None)

    def _take_in(self, message: Any) -> None:
        super()._take_in(message)
        if message["type"] in ("welcome", "snapshot"):
            self._unanswered = {seq: sent for seq, sent in self._unanswered.items() if seq > message["ack"]}
        elif message["type"] in ("refused", "error"):
            self._unanswered.pop(message.get("seq", 0), None)
        if message["type"] == "welcome":
            self.entity_id, self.token = message["entity_id"], message["token"]
        elif message["type"] == "snapshot":
            self.snapshot = message
            self.world.apply(message)
        elif message["type"] == "refused":
            self.refusals.append(message)
