"""Opens the ports, and accepts connections.

asyncio's own servers would count no socket before its TLS handshake, and on Windows they stop listening for good when
a client resets its connection while it is being accepted.
"""

import asyncio
import socket
import ssl
import sys
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from pathlib import Path

from ..protocol.limits import HELLO_SECONDS
from ..state.errors import BadInputError
from .admission import Peer, address_of
from .http import Site
from .hub import Hub
from .link import Listening
from .wires import Connect, StreamWire

_RETRY_SECONDS = 0.01

Attend = Callable[[Connect, Peer], Awaitable[None]]  # returns once the connection has closed


class Listeners:
    def __init__(self, hub: Hub, cleanup: ExitStack) -> None:
        """Whatever goes wrong here is a `BadInputError` that says what to change."""
        self._hub, self._site, listening, tls = hub, Site(hub), hub.listening, _tls(hub.listening)
        stream, http = _bound(listening.host, listening.port), _bound(listening.host, listening.http_port)
        self.ports = {"port": stream.getsockname()[1], "http_port": http.getsockname()[1]}
        self._listeners: list[tuple[socket.socket, Attend, ssl.SSLContext | None]]
        self._listeners = [(stream, self._attend_stream, tls), (http, self._site.attend, tls)]
        if listening.socket:
            self._listeners.append((_bound_to_file(Path(listening.socket)), self._attend_stream, None))
            cleanup.callback(Path(listening.socket).unlink, missing_ok=True)

    async def run(self) -> None:
        await self._site.prepare()
        await asyncio.gather(*(self._accept(*listener) for listener in self._listeners))

    async def _accept(self, listener: socket.socket, attend: Attend, tls: ssl.SSLContext | None) -> None:
        listener.setblocking(False)
        while True:
            try:
                accepted, origin = await asyncio.get_running_loop().sock_accept(listener)
            except OSError as error:
                self._hub.tally.note("not_accepted", f"a connection could not be accepted: {error}")
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                address = address_of(origin[0]) if isinstance(origin, tuple) else "the Unix socket"
                self._start(accepted, address, attend, tls)
                await asyncio.sleep(0)  # or a flood of connections would starve those that are here

    def _start(self, accepted: socket.socket, address: str, attend: Attend, tls: ssl.SSLContext | None) -> None:
        transport: asyncio.Transport | None = None

        async def connect(protocol: asyncio.Protocol) -> asyncio.Transport:
            nonlocal transport
            transport, _ = await asyncio.get_running_loop().connect_accepted_socket(
                lambda: protocol, accepted, ssl=tls, ssl_handshake_timeout=HELLO_SECONDS if tls else None
            )
            return transport

        async def serve() -> None:
            try:
                await attend(connect, peer)
            except OSError as error:
                self._hub.tally.note("no_handshake", f"a client at {address} failed its handshake: {error!r}")

        def finish(task: asyncio.Task[None]) -> None:
            self._hub.admission.leave(peer)
            if transport:
                transport.abort()
            if not task.cancelled():
                task.result()  # the loop logs what this raises

        peer = Peer(address, asyncio.create_task(serve()))
        peer.task.add_done_callback(finish)
        self._hub.admission.arrive(peer)

    async def _attend_stream(self, connect: Connect, peer: Peer) -> None:
        protocol = asyncio.StreamReaderProtocol(reader := asyncio.StreamReader())
        writer = asyncio.StreamWriter(await connect(protocol), protocol, reader, asyncio.get_running_loop())
        await self._hub.attend(StreamWire(reader, writer), peer)


def _bound(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        bound = socket.create_server((host, port), family=family, backlog=socket.SOMAXCONN)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]  # `create_server` adds the address
        raise BadInputError(f"cannot listen on {host} port {port}: {cause}") from None
    # Its connections inherit these. Without the second, a client whose cable was pulled could keep its place for ever.
    bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    bound.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    return bound


def _bound_to_file(file: Path) -> socket.socket:
    if sys.platform == "win32":
        raise BadInputError("--socket needs Unix sockets, which Python lacks on Windows; use --port")
    bound = socket.socket(socket.AF_UNIX)
    try:
        if file.is_socket():
            with socket.socket(socket.AF_UNIX) as probe:
                if probe.connect_ex(str(file)) == 0:
                    raise BadInputError(f"another server is listening at {file}")
            file.unlink()
        bound.bind(str(file))
        file.chmod(0o600)
        bound.listen(socket.SOMAXCONN)
    except OSError as error:
        raise BadInputError(f"cannot listen at {file}: {error.strerror or error}") from None
    return bound


def _tls(listening: Listening) -> ssl.SSLContext | None:
    if listening.certificate is None:
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(listening.certificate, listening.private_key, password="")
    except OSError as error:
        raise BadInputError(f"{listening.certificate} and its key are not a usable pair in PEM: {error}") from None
    return context
