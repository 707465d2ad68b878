"""A worker on another host. It dials the coordinator, and dials again whenever it loses its place."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import NamedTuple

import zmq
from zmq.utils.monitor import recv_monitor_message

from ..state.addresses import endpoint, host_and_port
from ..state.errors import BadInputError, RunError
from .keys import Keys
from .messages import Dismissal, Setup, decode
from .worker import Worker

HEARTBEAT_MS, SILENCE_MS = 1000, 8000
_LOOK_MS = 200  # between looks at whether to stop
_LONGEST_PAUSE_S, _SETTLED_S = 30, 60
_HANDSHAKES_BEFORE_DOUBT = 3

log = logging.getLogger("reachsim")


class Dialling(NamedTuple):
    address: str
    keys: Keys
    patience_s: float  # without a connection; 0 never gives up


def keep_alive(socket: zmq.Socket[bytes]) -> None:
    """A partition closes no connection by itself."""
    socket.heartbeat_ivl, socket.heartbeat_timeout, socket.linger = HEARTBEAT_MS, SILENCE_MS, 0


def work_for(dialling: Dialling, new_worker: Callable[[], Worker], stopping: threading.Event) -> None:
    pause = 0.1
    with zmq.Context() as context:
        while not stopping.is_set():
            with ExitStack() as stack:
                line = _Line(context, dialling, stack)
                if not line.connect(stopping):
                    return
                began = time.monotonic()
                if reason := line.serve(new_worker(), stopping):
                    log.warning("%s; joining again", reason)
            # Each loss holds a tick up, so one that keeps being lost stays away for longer.
            pause = 0.1 if time.monotonic() - began > _SETTLED_S else min(2 * pause, _LONGEST_PAUSE_S)
            stopping.wait(pause)


class _Line:
    """One connection. Its identity is new, so that nothing meant for an earlier one can reach it."""

    def __init__(self, context: zmq.Context[zmq.Socket[bytes]], dialling: Dialling, stack: ExitStack) -> None:
        self._dialling, keys, (host, port) = dialling, dialling.keys, host_and_port(dialling.address)
        self._socket = socket = stack.enter_context(context.socket(zmq.DEALER))
        socket.curve_secretkey, socket.curve_publickey = keys.secret, keys.public
        socket.curve_serverkey, socket.routing_id = keys.coordinator, secrets.token_hex(16).encode()
        socket.ipv6, socket.connect_timeout, socket.handshake_ivl = ":" in host, 2000, SILENCE_MS
        keep_alive(socket)
        self._events = stack.enter_context(socket.get_monitor_socket(addr=f"inproc://{secrets.token_hex(8)}"))
        stack.callback(socket.disable_monitor)
        try:
            socket.connect(endpoint(host, port))
        except zmq.ZMQError:
            raise BadInputError(f"{dialling.address!r} is not an address such as 10.0.0.5:7462") from None

    def connect(self, stopping: threading.Event) -> bool:
        address, _, patience = self._dialling
        began, failures, told = time.monotonic(), 0, False
        while not stopping.is_set():
            event = recv_monitor_message(self._events)["event"] if self._events.poll(_LOOK_MS) else None
            if event == zmq.EVENT_HANDSHAKE_SUCCEEDED:
                return True
            if event == zmq.EVENT_HANDSHAKE_FAILED_AUTH:
                raise BadInputError(f"refused by {address}: this worker's key is not in the coordinator's allowed/")
            failures += event in (zmq.EVENT_HANDSHAKE_FAILED_NO_DETAIL, zmq.EVENT_HANDSHAKE_FAILED_PROTOCOL)
            if failures >= _HANDSHAKES_BEFORE_DOUBT:
                raise BadInputError(
                    f"refused by {address}: this worker's key was made for another coordinator, "
                    "or that is not the port of --listen-workers"
                )
            waited = time.monotonic() - began
            if patience and waited > patience:
                raise RunError(
                    f"no coordinator answers at {address} after {patience:g} s: "
                    "check the name, its --listen-workers, and any firewall between"
                )
            if waited > 2 and not told:
                told = True
                log.warning("no coordinator answers at %s yet", address)
        return False

    def serve(self, worker: Worker, stopping: threading.Event) -> str | None:
        """Returns why it ended, unless it was told to stop."""
        poller, address = zmq.Poller(), self._dialling.address
        for each in self._socket, self._events:
            poller.register(each, zmq.POLLIN)
        self._socket.send(worker.hello())
        while not stopping.is_set():
            ready = dict(poller.poll(_LOOK_MS))
            if self._socket in ready:
                if isinstance(message := decode(self._socket.recv()), Dismissal):
                    if message.final:
                        raise BadInputError(f"refused by {address}: {message.reason}")
                    return f"dismissed by {address}: {message.reason}"
                if answer := worker.answer_to(message):
                    self._socket.send(answer)
                if isinstance(message, Setup):
                    log.info("working for %s", address)
            elif ready and recv_monitor_message(self._events)["event"] == zmq.EVENT_DISCONNECTED:
                return f"the connection to {address} is lost"
        return None
