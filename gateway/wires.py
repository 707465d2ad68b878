"""A stream socket and a WebSocket, made to look alike."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol

from aiohttp import WebSocketError, WSCloseCode, WSMsgType, web

from ..protocol.frames import LENGTH, ProtocolError, framed
from ..protocol.limits import CLIENT_FRAME_BYTES

_SEND_BUFFER_BYTES = 65_536  # small, so that a client who stops reading is soon noticed
_TOO_LARGE = f"a frame may hold {CLIENT_FRAME_BYTES:,} bytes"

Connect = Callable[[asyncio.Protocol], Awaitable[asyncio.Transport]]  # gives an accepted socket to a protocol


class Wire(Protocol):
    transport: asyncio.WriteTransport

    async def read(self) -> bytes | str | None:
        """One frame, or None for traffic that holds no message. Raises `EOFError` or `OSError` at the end."""

    async def write(self, payload: bytes, *, as_text: bool) -> None: ...

    async def finish(self, why: str) -> None:
        """Say that no more is coming, and wait for the other side to say so too."""


def limit_send_buffer(transport: asyncio.BaseTransport) -> None:
    with suppress(OSError):  # it has closed already, which the first read finds out
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)


class StreamWire:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer, self.transport = reader, writer, writer.transport

    async def read(self) -> bytes:
        (length,) = LENGTH.unpack(await self._reader.readexactly(LENGTH.size))
        if length > CLIENT_FRAME_BYTES:
            raise ProtocolError("too_large", _TOO_LARGE)
        return await self._reader.readexactly(length)

    async def write(self, payload: bytes, *, as_text: bool) -> None:
        self._writer.write(framed(payload))
        await self._writer.drain()

    async def finish(self, why: str) -> None:
        # Closing over unread bytes would reset the connection, and the client could lose our last message.
        if self._writer.can_write_eof():
            self._writer.write_eof()
        else:
            self._writer.close()
        while await self._reader.read(CLIENT_FRAME_BYTES):
            pass


class WebWire:
    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.WriteTransport) -> None:
        self._socket, self.transport = socket, transport

    async def read(self) -> bytes | str | None:
        frame = await self._socket.receive()
        if frame.type is WSMsgType.PING:
            await self._socket.pong(frame.data)
        if frame.type in (WSMsgType.PING, WSMsgType.PONG):
            return None
        if isinstance(frame.data, WebSocketError):  # aiohttp has closed it with that status
            is_large = frame.data.code == WSCloseCode.MESSAGE_TOO_BIG
            raise ProtocolError(*(("too_large", _TOO_LARGE) if is_large else ("bad_frame", "it is no WebSocket frame")))
        if frame.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
            raise EOFError
        payload: bytes | str = frame.data
        return payload

    async def write(self, payload: bytes, *, as_text: bool) -> None:
        await self._socket.send_frame(payload, WSMsgType.TEXT if as_text else WSMsgType.BINARY)

    async def finish(self, why: str) -> None:
        await self._socket.close(message=why.encode())  # some clients drop a message that arrives with the close
