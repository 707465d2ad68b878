"""The HTTP port: the pages, health checks, metrics and the WebSocket."""

import asyncio
import ipaddress
from collections.abc import Sequence
from urllib.parse import urlsplit

from aiohttp import web

from ..protocol.limits import CLIENT_FRAME_BYTES, HELLO_SECONDS
from .connection import matches
from .hub import Hub
from .metrics import CONTENT_TYPE, exposition
from .pages import page_routes
from .wires import WebWire

_SPARE_CONNECTIONS = 64  # so that health checks get through to a full server


class _Unwanted(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


class Site:
    def __init__(self, hub: Hub) -> None:
        self._hub, app = hub, web.Application()
        own = {"/ws": self._socket, "/healthz": self._health, "/readyz": self._readiness, "/metrics": self._metrics}
        app.add_routes([*(web.get(path, answer) for path, answer in own.items()), *page_routes(hub.listening.labels)])
        self._runner = web.AppRunner(app, access_log=None)
        self._upgraded: set[object] = set()

    async def prepare(self) -> None:
        await self._runner.setup()

    def accept(self) -> asyncio.Protocol:
        """A connection that has not become a WebSocket has as long to live as any other has to say hello."""
        server = self._runner.server
        assert server
        if len(server.connections) >= self._hub.listening.connections + _SPARE_CONNECTIONS:
            return _Unwanted()
        handler = server()
        asyncio.get_running_loop().call_later(HELLO_SECONDS, self._expire, handler)
        return handler

    def _expire(self, handler: web.RequestHandler) -> None:
        if handler not in self._upgraded:
            handler.force_close()

    async def _health(self, _: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def _readiness(self, _: web.Request) -> web.Response:
        return web.Response(text="ready\n") if self._hub.is_ready else web.Response(status=503, text="not ready\n")

    async def _metrics(self, request: web.Request) -> web.Response:
        """Head counts are more than a player could know, so beyond this host they take a token."""
        hub, given = self._hub, request.headers.get("Authorization", "").removeprefix("Bearer ")
        tokens = filter(None, (hub.listening.metrics_token, hub.listening.operator_token))
        if not (_is_local(request) or any(matches(given, token) for token in tokens)):
            raise web.HTTPUnauthorized(text="give the metrics token\n", headers={"WWW-Authenticate": "Bearer"})
        return web.Response(body=exposition(hub.sample, ready=hub.is_ready), headers={"Content-Type": CONTENT_TYPE})

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        if not _is_allowed(request.headers.get("Origin"), request.host, self._hub.listening.origins):
            raise web.HTTPForbidden(text="pages from that origin may not connect; see --origin\n")
        # Pings are answered by hand so that they count against the rate.
        socket = web.WebSocketResponse(max_msg_size=CLIENT_FRAME_BYTES + 1, autoping=False, compress=False)
        await socket.prepare(request)
        self._upgraded.add(request.protocol)
        try:
            if request.transport:
                await self._hub.attend(WebWire(socket, request.transport))
        finally:
            self._upgraded.remove(request.protocol)
        return socket


def _is_local(request: web.Request) -> bool:
    """Not by way of a proxy, nor of a stranger's DNS name."""
    is_proxied = any(header in request.headers for header in ("Forwarded", "X-Forwarded-For", "X-Real-IP"))
    is_named_plainly = _is_allowed(f"http://{request.host}", request.host, ())
    return ipaddress.ip_address(request.remote or "0.0.0.0").is_loopback and is_named_plainly and not is_proxied


def _is_allowed(origin: str | None, host: str, listed: Sequence[str]) -> bool:
    """Our own pages count only under a name that no stranger's DNS can point here."""
    if origin is None or origin.lower() in listed:
        return True
    try:
        page = urlsplit(origin)
        return page.netloc == host and (page.hostname == "localhost" or bool(ipaddress.ip_address(page.hostname or "")))
    except ValueError:
        return False
