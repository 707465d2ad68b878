"""Who may hold a socket.

A connection is a stranger until its hello has been accepted, and again while it is being closed. Strangers take no
client's place, and a new one is never turned away: when sockets run out, the address that has the most strangers
loses its oldest. So silent connections, however many, keep out nobody who speaks up.
"""

import asyncio
import ipaddress
import sys
from contextlib import suppress
from dataclasses import dataclass

from ..protocol import limits
from ..protocol.frames import ProtocolError
from .tally import Tally

_OWN_FILES = 32  # the ports, the link, and sockets that are on their way out


@dataclass(eq=False)
class Peer:
    address: str
    task: asyncio.Task[None]  # cancelling it closes the socket


def address_of(host: str) -> str:
    """What counts as one address. Whoever has an IPv6 address has its whole /64."""
    return str(ipaddress.ip_network((host.partition("%")[0], 64), strict=False)) if ":" in host else host


class Admission:
    def __init__(self, connections: int, tally: Tally) -> None:
        wanted = connections + limits.OPERATOR_PLACES + limits.STRANGER_PLACES
        self._tally, self._places, self._sockets = tally, connections, _sockets_allowed(wanted)
        self._clients: set[Peer] = set()
        self._strangers: dict[str, dict[Peer, None]] = {}  # by address, the oldest first
        self._stranger_count = 0
        if self._sockets < wanted:
            spare = limits.OPERATOR_PLACES + min(limits.STRANGER_PLACES, self._sockets // 4)
            self._places = max(1, min(connections, self._sockets - spare))
            tally.note(
                "open_files",
                f"the limit of {self._sockets + _OWN_FILES:,} open files leaves room for {self._places:,} of "
                f"{connections:,} connections; raise it to {wanted + _OWN_FILES:,} (ulimit -n, or LimitNOFILE)",
            )

    def arrive(self, peer: Peer) -> None:
        if self._strangers and len(self._clients) + self._stranger_count >= self._sockets:
            busiest = max(self._strangers.values(), key=len)
            self.leave(oldest := next(iter(busiest)))
            oldest.task.cancel()
            self._tally.note("crowded_out", f"a connection from {oldest.address} with no hello was closed to make room")
        self._add_stranger(peer)

    def admit(self, peer: Peer, *, is_operator: bool) -> None:
        if len(self._clients) >= self._places + is_operator * limits.OPERATOR_PLACES:
            raise ProtocolError("full", f"this server takes {self._places} connections")
        if not self._remove_stranger(peer):
            raise EOFError  # it has just been crowded out
        self._clients.add(peer)

    def release(self, peer: Peer) -> None:
        if peer in self._clients:
            self._clients.remove(peer)
            self._add_stranger(peer)

    def leave(self, peer: Peer) -> None:
        self._clients.discard(peer)
        self._remove_stranger(peer)

    def _add_stranger(self, peer: Peer) -> None:
        self._strangers.setdefault(peer.address, {})[peer] = None
        self._stranger_count += 1

    def _remove_stranger(self, peer: Peer) -> bool:
        if peer not in (neighbours := self._strangers.get(peer.address, {})):
            return False
        del neighbours[peer]
        self._stranger_count -= 1
        if not neighbours:
            del self._strangers[peer.address]
        return True


def _sockets_allowed(wanted: int) -> int:
    """Raises this process's limit on open files as far as it needs and may. Windows has no such limit."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with_pages = wanted + _OWN_FILES + limits.STRANGER_PLACES
    with suppress(ValueError):  # macOS has a ceiling below its hard limit; the caller says what that leaves
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, with_pages)), hard))
    return min(wanted, resource.getrlimit(resource.RLIMIT_NOFILE)[0] - _OWN_FILES)
