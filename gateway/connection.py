"""One client, from its first byte to its last, held to the protocol's limits."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from ..protocol import limits
from ..protocol.frames import Message, ProtocolError, decode, pack, payloads, unpack
from ..protocol.replies import error
from ..protocol.requests import Hello, Request, parse_request
from .rates import Bucket
from .tally import Tally
from .wires import Wire, limit_send_buffer

PARTING_SECONDS = 1
_RATE = f"send at most {limits.MESSAGES_PER_SECOND} messages a second"
_LOGGED_ELSEWHERE = "bad_password", "bad_token"

Admit = Callable[[Hello], Awaitable[None]]  # raises `ProtocolError` to refuse
Forward = Callable[[Request], Awaitable[None]]


class Connection:
    def __init__(self, wire: Wire, address: str, tally: Tally) -> None:
        self._wire, self._address, self._tally = wire, address, tally
        self._messages = Bucket(limits.MESSAGES_PER_SECOND, limits.MESSAGE_BURST)
        self._discards = Bucket(limits.DISCARDS_PER_SECOND, limits.DISCARD_BURST)
        self._unsent: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._unsent_bytes, self._as_json = 0, False
        self._ending = asyncio.Event()
        self._why = ""  # the code of the error that ends it
        limit_send_buffer(wire.transport)

    async def run(self, admit: Admit, forward: Forward, ended: Callable[[], None]) -> None:
        """Calls `ended` once the client is to be heard no more, and returns once it has had its last messages."""
        try:
            async with asyncio.TaskGroup() as tasks:
                listening, speaking = tasks.create_task(self._listen(admit, forward)), tasks.create_task(self._speak())
                try:
                    await self._ending.wait()
                finally:
                    listening.cancel()
                    ended()
                self._unsent.put_nowait(None)
                with suppress(OSError):  # which includes running out of time
                    async with asyncio.timeout(PARTING_SECONDS):
                        await asyncio.wait([listening, speaking])
                        await self._wire.finish(self._why)
                speaking.cancel()
        finally:
            self._wire.transport.abort()

    def send(self, packed: bytes) -> None:
        if self._ending.is_set():
            return
        if self._unsent_bytes > limits.UNREAD_BYTES:
            self._drop_unread()
        else:
            self._unsent.put_nowait(packed)
            self._unsent_bytes += len(packed)

    def close(self, packed: bytes) -> None:
        self._why = self._why or str(unpack(packed).get("code", ""))
        self.send(packed)
        self._ending.set()

    async def _speak(self) -> None:
        try:
            while (packed := await self._unsent.get()) is not None:
                self._unsent_bytes -= len(packed)  # so that one large answer drops nobody who is reading it
                for payload in payloads(packed, as_json=self._as_json):
                    async with asyncio.timeout(limits.UNREAD_SECONDS):
                        await self._wire.write(payload, as_text=self._as_json)
        except TimeoutError:
            self._drop_unread()
        except OSError:
            self._ending.set()

    def _drop_unread(self) -> None:
        self._note("not_reading", "it was dropped, for it does not read what it is sent")
        self._ending.set()

    async def _listen(self, admit: Admit, forward: Forward) -> None:
        try:
            await admit(hello := await self._hello())
            if hello.role == "host":  # which may ask for every tick, as fast as they come
                self._messages = Bucket(limits.HOST_MESSAGES_PER_SECOND, limits.HOST_MESSAGES_PER_SECOND)
            await forward(hello)
            while True:
                message = decode(await self._next_frame())
                try:
                    request = parse_request(message)
                except ProtocolError as problem:
                    self.send(pack(error(problem.code, str(problem), _seq_of(message))))
                else:
                    await forward(request)
        except ProtocolError as problem:
            if problem.code not in _LOGGED_ELSEWHERE:
                self._note(problem.code, f"it was dropped ({problem.code}): {problem}")
            self.close(pack(error(problem.code, str(problem))))
        except (EOFError, OSError):
            self._ending.set()

    async def _hello(self) -> Hello:
        try:
            async with asyncio.timeout(limits.HELLO_SECONDS):
                frame = await self._next_frame()
        except TimeoutError:
            raise ProtocolError("no_hello", f"say hello within {limits.HELLO_SECONDS} seconds") from None
        self._as_json = isinstance(frame, str)
        if not isinstance(hello := parse_request(decode(frame)), Hello):
            raise ProtocolError("no_hello", "the first message must be hello")
        return hello

    async def _next_frame(self) -> bytes | str:
        while True:
            frame = await self._wire.read()
            if self._messages.take():
                if frame is not None:
                    return frame
            elif self._discards.take():
                seq = 0 if frame is None else _seq_of(decode(frame))
                self._note("too_fast", "a message over the rate was discarded")
                self.send(pack(error("too_fast", f"a message was discarded: {_RATE}", seq)))
            else:
                raise ProtocolError("flooding", _RATE)

    def _note(self, kind: str, text: str) -> None:
        self._tally.note(kind, f"a client at {self._address}: {text}")


def _seq_of(message: Message) -> int:
    seq = message.get("seq")
    return int(seq) if isinstance(seq, int | float) and 0 < seq < 1 << 53 and not isinstance(seq, bool) else 0
