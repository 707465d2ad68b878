"""Whole messages over a TCP connection, between a coordinator and a worker on its own host. Nothing here waits.

ZeroMQ passes each message through a thread at either end, which costs a tick four times as much.
"""

import socket
import struct

LOOPBACK, MAX_MESSAGE_BYTES = "127.0.0.1", 1 << 31
_LENGTH = struct.Struct("<Q")


class Link:
    """Its methods raise `OSError` once the other end has gone, or has announced more than `most_bytes`."""

    def __init__(self, connection: socket.socket, most_bytes: int = MAX_MESSAGE_BYTES) -> None:
        self.socket, self.most_bytes, self.unsent = connection, most_bytes, memoryview(b"")
        connection.setblocking(False)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._length = bytearray(_LENGTH.size)
        self._part, self._filled = self._length, 0

    def send(self, message: bytes) -> None:
        """What the socket does not take now is left for `flush`."""
        self.unsent = memoryview(b"".join((self.unsent, _LENGTH.pack(len(message)), message)))
        self.flush()

    def flush(self) -> None:
        try:
            while self.unsent:
                self.unsent = self.unsent[self.socket.send(self.unsent) :]
        except BlockingIOError:
            return

    def receive(self) -> bytearray | None:
        """The next message, if all of it has come."""
        try:
            while self._filled < len(self._part):
                if not (count := self.socket.recv_into(memoryview(self._part)[self._filled :])):
                    raise ConnectionError("the other end has gone")
                self._filled += count
                if self._part is self._length and self._filled == _LENGTH.size:
                    if (length := _LENGTH.unpack(self._length)[0]) > self.most_bytes:
                        raise ConnectionError("the message is too long")
                    self._part, self._filled = bytearray(length), 0
        except BlockingIOError:
            return None
        message, self._part, self._filled = self._part, self._length, 0
        return message
