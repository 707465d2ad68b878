"""One client, from its first byte to its last, held to the protocol's limits."""

import asyncio
import hmac
import time
from collections.abc import Callable
from contextlib import suppress

from ..protocol import limits
from ..protocol.frames import Message, ProtocolError, decode, pack, payloads, unpack
from ..protocol.replies import error
from ..protocol.requests import Hello, Request, parse_request
from .link import Listening
from .wires import Wire, limit_send_buffer

PARTING_SECONDS = 1


class _Bucket:
    def __init__(self, per_second: int, burst: int) -> None:
        self._rate, self._burst, self._level, self._filled = per_second, burst, float(burst), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._level, self._filled = min(self._burst, self._level + (now - self._filled) * self._rate), now
        if enough := self._level >= 1:
            self._level -= 1
        return enough


class Connection:
    def __init__(self, wire: Wire, listening: Listening, forward: Callable[[Request], None]) -> None:
        self._wire, self._listening, self._forward = wire, listening, forward
        self._messages = _Bucket(limits.MESSAGES_PER_SECOND, limits.MESSAGE_BURST)
        self._discards = _Bucket(limits.DISCARDS_PER_SECOND, limits.DISCARD_BURST)
        self._unsent: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._unsent_bytes, self._as_json = 0, False
        self._ending = asyncio.Event()
        self._refusal: ProtocolError | None = None
        self._why = ""  # the code of the error that ends it
        limit_send_buffer(wire.transport)

    async def run(self) -> None:
        """Returns once the client is to be heard no more. `part` must follow."""
        self._tasks = asyncio.create_task(self._listen()), asyncio.create_task(self._speak())
        await self._ending.wait()

    async def part(self) -> None:
        listening, speaking = self._tasks
        listening.cancel()
        self._unsent.put_nowait(None)
        with suppress(OSError):  # which includes running out of time
            async with asyncio.timeout(PARTING_SECONDS):
                await asyncio.gather(listening, speaking, return_exceptions=True)
                await self._wire.finish(self._why)
        self._wire.transport.abort()

    def send(self, packed: bytes) -> None:
        for payload in () if self._ending.is_set() else payloads(packed, as_json=self._as_json):
            self._unsent.put_nowait(payload)
            self._unsent_bytes += len(payload)
        if self._unsent_bytes > limits.UNREAD_BYTES:
            self._ending.set()

    def refuse(self, problem: ProtocolError) -> None:
        """Answer the hello with this. Only then is it known which encoding the client reads."""
        self._refusal = problem

    def close(self, packed: bytes) -> None:
        self._why = self._why or str(unpack(packed).get("code", ""))
        self.send(packed)
        self._ending.set()

    async def _speak(self) -> None:
        with suppress(OSError):
            while (payload := await self._unsent.get()) is not None:
                async with asyncio.timeout(limits.UNREAD_SECONDS):
                    await self._wire.write(payload, as_text=self._as_json)
                self._unsent_bytes -= len(payload)
        self._ending.set()

    async def _listen(self) -> None:
        try:
            self._forward(await self._hello())
            while True:
                self._pass_on(decode(await self._next_frame()))
        except ProtocolError as problem:
            self.close(pack(error(problem.code, str(problem))))
        except (EOFError, OSError):
            pass
        finally:
            self._ending.set()

    async def _hello(self) -> Hello:
        try:
            async with asyncio.timeout(limits.HELLO_SECONDS):
                frame = await self._next_frame()
        except TimeoutError:
            raise ProtocolError("no_hello", f"say hello within {limits.HELLO_SECONDS} seconds") from None
        self._as_json = isinstance(frame, str)
        if self._refusal:
            raise self._refusal
        if not isinstance(hello := parse_request(decode(frame)), Hello):
            raise ProtocolError("no_hello", "the first message must be hello")
        if hello.role == "operator" and not matches(hello.token, self._listening.operator_token):
            raise ProtocolError("bad_token", "that is not the operator's token")
        if hello.role != "operator" and not matches(hello.password, self._listening.password):
            raise ProtocolError("bad_password", "the password is missing or wrong")
        return hello

    async def _next_frame(self) -> bytes | str:
        rate = f"send at most {limits.MESSAGES_PER_SECOND} messages a second"
        while True:
            frame = await self._wire.read()
            if self._messages.take():
                if frame is not None:
                    return frame
            elif self._discards.take():
                self.send(pack(error("too_fast", f"a message was discarded: {rate}")))
            else:
                raise ProtocolError("flooding", rate)

    def _pass_on(self, message: Message) -> None:
        try:
            self._forward(parse_request(message))
        except ProtocolError as problem:
            seq = message.get("seq")
            self.send(pack(error(problem.code, str(problem), seq if type(seq) is int else 0)))


def matches(given: str | None, secret: str | None) -> bool:
    return secret is None or hmac.compare_digest((given or "").encode(), secret.encode())
