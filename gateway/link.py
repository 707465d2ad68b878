"""What the gateway and the server say to one another."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from ..protocol.limits import CONNECTIONS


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
    operator_token: str
    socket: str | None = None
    password: str | None = None
    origins: Sequence[str] = ()
    certificate: str | None = None
    private_key: str | None = None
    connections: int = CONNECTIONS
    labels: str | None = None  # a game's own, for the pages
