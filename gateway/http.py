"""The HTTP port: the pages, health checks, metrics and the WebSocket."""

import asyncio
import ipaddress
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import cast
from urllib.parse import urlsplit

from aiohttp import web
from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, Metric
from prometheus_client.registry import Collector

from ..protocol.limits import CLIENT_FRAME_BYTES, HELLO_SECONDS
from .admission import Peer
from .hub import Hub
from .metrics import CONTENT_TYPE, exposition
from .pages import page_routes
from .tally import Tally
from .wires import Connect, WebWire


class _Handler(web.RequestHandler):
    """One connection to the HTTP port."""

    def __init__(self, server: web.Server, peer: Peer) -> None:
        super().__init__(server, loop=asyncio.get_running_loop(), access_log=None)  # type: ignore[arg-type]
        self.peer, self.is_upgraded, self.closed = peer, False, asyncio.Event()

    def connection_lost(self, exc: BaseException | None) -> None:
        super().connection_lost(exc)
        self.closed.set()


class _Counts(Collector):
    def __init__(self, tally: Tally) -> None:
        self._tally = tally

    def collect(self) -> Iterator[Metric]:
        about = "How often this gateway has met each limit or fault."
        family = CounterMetricFamily("reachsim_gateway_limits", about, labels=["limit"])
        for kind, count in self._tally.counts.items():
            family.add_metric([kind], count)
        yield family


class Site:
    def __init__(self, hub: Hub) -> None:
        self._hub, app = hub, web.Application()
        own = {"/ws": self._socket, "/healthz": self._health, "/readyz": self._readiness, "/metrics": self._metrics}
        app.add_routes([*(web.get(path, answer) for path, answer in own.items()), *page_routes(hub.listening.labels)])
        self._runner = web.AppRunner(app, handler_cancellation=True)  # nothing waits on behalf of one who has gone

    async def prepare(self) -> None:
        await self._runner.setup()

    async def attend(self, connect: Connect, peer: Peer) -> None:
        """A connection that has not become a WebSocket has as long to live as any other has to say hello."""
        assert self._runner.server
        await connect(handler := _Handler(self._runner.server, peer))
        with suppress(TimeoutError):
            await asyncio.wait_for(handler.closed.wait(), HELLO_SECONDS)
        if not handler.is_upgraded:
            handler.force_close()
        await handler.closed.wait()

    async def _health(self, _: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def _readiness(self, _: web.Request) -> web.Response:
        return web.Response(text="ready\n") if self._hub.is_ready else web.Response(status=503, text="not ready\n")

    async def _metrics(self, request: web.Request) -> web.Response:
        """Head counts are more than a player could know, so beyond this host they take a token."""
        hub, given = self._hub, request.headers.get("Authorization", "").removeprefix("Bearer ")
        tokens, address = (hub.listening.metrics_token, hub.listening.operator_token), _handler(request).peer.address
        if not (_is_local(request) or await hub.passwords.check(address, "metrics_token", given, *tokens)):
            raise web.HTTPUnauthorized(text="give the metrics token\n", headers={"WWW-Authenticate": "Bearer"})
        figures = exposition(hub.sample, ready=hub.is_ready) + generate_latest(_Counts(hub.tally))
        return web.Response(body=figures, headers={"Content-Type": CONTENT_TYPE})

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        handler, origin = _handler(request), request.headers.get("Origin")
        if not _is_allowed(origin, request.host, self._hub.listening.origins):
            self._hub.tally.note("bad_origin", f"a page from {origin!r:.200} was refused; see --origin")
            raise web.HTTPForbidden(text="pages from that origin may not connect; see --origin\n")
        # Pings are answered by hand so that they count against the rate.
        socket = web.WebSocketResponse(max_msg_size=CLIENT_FRAME_BYTES + 1, autoping=False, compress=False)
        await socket.prepare(request)
        if request.transport:
            handler.is_upgraded = True
            await self._hub.attend(WebWire(socket, request.transport), handler.peer)
        return socket


def _handler(request: web.Request) -> _Handler:
    return cast(_Handler, request.protocol)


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
