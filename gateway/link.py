"""What the gateway and the server say to one another."""

from enum import IntEnum
from typing import NamedTuple


class Signal(IntEnum):
    """A message on the link is [signal, client's number, packed protocol message]."""

    REQUEST = 1  # to the server, and already found to be well formed
    GONE = 2  # to the server
    SEND = 3
    CLOSE = 4  # after sending the message
    PULSE = 5  # the server is going round its loop


class Listening(NamedTuple):
    """Where the gateway listens, and whom it lets in."""

    host: str
    port: int
    http_port: int
    socket: str | None
    password: str | None
    operator_token: str
    origins: list[str]
    certificate: str | None
    private_key: str | None
    connections: int
