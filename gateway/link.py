"""What the gateway and the server say to one another.

The link is a plain TCP connection, since ZeroMQ's asyncio sockets need an event loop that on Windows holds only 512.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple, TypedDict

import msgpack

from ..protocol.limits import CONNECTIONS

LOOPBACK, READ_BYTES = "127.0.0.1", 1 << 18
TICK_BUCKETS_MS = 1, 2.5, 5, 10, 25, 50, 100, 250, 1000


class Signal(IntEnum):
    """A message on the link is [signal, client's number, protocol message]. The server's are packed already."""

    REQUEST = 1  # to the server, and already found to be well formed
    GONE = 2  # to the server
    SEND = 3
    CLOSE = 4  # after sending the message
    PULSE = 5  # the server is going round its loop; or, to the server, the answer to a sample
    SAMPLE = 6  # its figures, once a second


def new_unpacker() -> Any:
    return msgpack.Unpacker(max_buffer_size=0)  # no limit: both ends are ours


class Sample(TypedDict):
    tick: int
    histogram: list[int]  # ticks in each of TICK_BUCKETS_MS, and beyond
    ticks_ms: float
    phases_ms: dict[str, float]
    overruns: int
    overloaded: bool
    tiers: dict[str, int]
    budgets: dict[str, int]
    workers: int
    worker_restarts: int
    workers_ms: list[float]
    clients: dict[str, int]
    processes: list[dict[str, Any]]
    limits: dict[str, int]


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
    metrics_token: str | None = None
