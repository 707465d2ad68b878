"""Whole messages over a TCP or Unix socket."""

import os
import socket
import ssl
import sys
import time
from typing import Any

from ..protocol.frames import LENGTH, Message, ProtocolError, framed, joined, pack, unpack
from ..protocol.limits import CLIENT_FRAME_BYTES
from ..state.errors import BadInputError

Address = tuple[str, int] | str | os.PathLike[str]  # (host, port), or the path of a Unix socket


class Channel:
    def __init__(self, address: Address, tls: ssl.SSLContext | None, timeout: float) -> None:
        self._socket = _connected(address, tls, timeout)
        self._timeout, self._buffer = timeout, bytearray()
        self.bytes_sent = self.bytes_received = 0
        self._parts: list[dict[str, Any]] = []

    def send(self, message: Message) -> None:
        if len(payload := pack(message)) > CLIENT_FRAME_BYTES:
            raise ProtocolError("too_large", f"a frame may hold {CLIENT_FRAME_BYTES:,} bytes")
        self._socket.settimeout(self._timeout)
        try:
            self._socket.sendall(frame := framed(payload))
        except TimeoutError:
            self.close()  # half a frame may have gone, and nothing can follow that
            raise TimeoutError("the server has stopped reading") from None
        self.bytes_sent += len(frame)

    def receive(self, deadline: float) -> dict[str, Any]:
        """Raises `TimeoutError`, after which it can be called again, or `ConnectionError`."""
        is_late = False
        while (message := self._whole_message()) is None:
            try:
                if is_late:  # bytes that keep coming, and never make a message, must not hold us either
                    raise TimeoutError
                self._socket.settimeout(max(deadline - time.monotonic(), 1e-4))
                received = self._socket.recv(1 << 17)
            except TimeoutError:
                raise TimeoutError("the server did not send what was awaited in time") from None
            if not received:
                raise ConnectionError("the server has closed the connection")
            self._buffer += received
            self.bytes_received += len(received)
            is_late = time.monotonic() > deadline
        return message

    def close(self) -> None:
        self._socket.close()

    def _whole_message(self) -> dict[str, Any] | None:
        while len(self._buffer) >= LENGTH.size:
            if len(self._buffer) < (end := LENGTH.size + LENGTH.unpack_from(self._buffer)[0]):
                break
            self._parts.append(unpack(bytes(self._buffer[LENGTH.size : end])))
            del self._buffer[:end]
            if not self._parts[-1].get("more"):
                parts, self._parts = self._parts, []
                return joined(parts)
        return None


def _connected(address: Address, tls: ssl.SSLContext | None, timeout: float) -> socket.socket:
    if isinstance(address, tuple):
        remote = socket.create_connection(address, timeout)
        remote.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return tls.wrap_socket(remote, server_hostname=address[0]) if tls else remote
    if sys.platform == "win32":
        raise BadInputError("Python has no Unix sockets on Windows; give (host, port)")
    local = socket.socket(socket.AF_UNIX)
    try:
        local.settimeout(timeout)
        local.connect(os.fspath(address))
    except OSError:
        local.close()
        raise
    return local
