"""Whole messages over a TCP or Unix socket."""

import os
import socket
import ssl
import time
from typing import Any

from ..protocol.frames import LENGTH, Message, framed, joined, pack, unpack

Address = tuple[str, int] | str | os.PathLike[str]  # (host, port), or the path of a Unix socket


class Channel:
    def __init__(self, address: Address, tls: ssl.SSLContext | None, timeout: float) -> None:
        if isinstance(address, tuple):
            self._socket = socket.create_connection(address, timeout)
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if tls:
                self._socket = tls.wrap_socket(self._socket, server_hostname=address[0])
        else:
            self._socket = socket.socket(socket.AF_UNIX)
            self._socket.connect(os.fspath(address))
        self._timeout, self._buffer = timeout, bytearray()
        self.bytes_sent = self.bytes_received = 0
        self._parts: list[dict[str, Any]] = []

    def send(self, message: Message) -> None:
        self._socket.settimeout(self._timeout)
        self._socket.sendall(frame := framed(pack(message)))
        self.bytes_sent += len(frame)

    def receive(self, deadline: float) -> dict[str, Any]:
        """Raises `TimeoutError`, after which it can be called again, or `ConnectionError`."""
        while not self._parts or self._parts[-1].get("more"):
            self._fill(LENGTH.size, deadline)
            self._fill(end := LENGTH.size + LENGTH.unpack_from(self._buffer)[0], deadline)
            self._parts.append(unpack(bytes(self._buffer[LENGTH.size : end])))
            del self._buffer[:end]
        parts, self._parts = self._parts, []
        return joined(parts)

    def close(self) -> None:
        self._socket.close()

    def _fill(self, size: int, deadline: float) -> None:
        while len(self._buffer) < size:
            self._socket.settimeout(max(deadline - time.monotonic(), 1e-4))
            if not (received := self._socket.recv(1 << 16)):
                raise ConnectionError("the server has closed the connection")
            self._buffer += received
            self.bytes_received += len(received)
