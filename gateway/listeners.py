"""Opens the ports. Whatever goes wrong is a `BadInputError` that says what to change."""

import asyncio
import os
import socket
import ssl
from contextlib import ExitStack
from pathlib import Path

from ..protocol.limits import HELLO_SECONDS
from ..state.errors import BadInputError
from .http import Site
from .hub import Hub
from .link import Listening
from .wires import StreamWire


async def listen(hub: Hub, cleanup: ExitStack) -> dict[str, int]:
    """Returns the ports."""
    listening, site, tls = hub.listening, Site(hub), _tls(hub.listening)

    async def attend(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        await hub.attend(StreamWire(reader, writer))

    await site.prepare()
    stream, http = _bound(listening.host, listening.port), _bound(listening.host, listening.http_port)
    patience = HELLO_SECONDS if tls else None
    await asyncio.start_server(attend, sock=stream, ssl=tls, ssl_handshake_timeout=patience)
    await asyncio.get_running_loop().create_server(site.accept, sock=http, ssl=tls, ssl_handshake_timeout=patience)
    if listening.socket:
        await asyncio.start_unix_server(attend, sock=_bound_to_file(Path(listening.socket)))
        cleanup.callback(Path(listening.socket).unlink, missing_ok=True)
    return {"port": stream.getsockname()[1], "http_port": http.getsockname()[1]}


def _bound(host: str, port: int) -> socket.socket:
    try:
        bound = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise BadInputError(f"cannot listen on {host} port {port}: {os.strerror(error.errno or 0)}") from None
    bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # which its connections inherit
    return bound


def _bound_to_file(file: Path) -> socket.socket:
    bound = socket.socket(socket.AF_UNIX)
    try:
        if file.is_socket():
            with socket.socket(socket.AF_UNIX) as probe:
                if probe.connect_ex(str(file)) == 0:
                    raise BadInputError(f"another server is listening at {file}")
            file.unlink()
        bound.bind(str(file))
        file.chmod(0o600)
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
