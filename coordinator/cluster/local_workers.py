"""Workers as child processes, over ZeroMQ on the loopback interface."""

import contextlib
import json
import os
import secrets
import subprocess
import sys
import time
from collections.abc import Callable

import zmq

from ...state.child_processes import start_child, usable_cores
from ...state.rules.rulebook import Rulebook
from ...workers.launch import Launch, locate
from ...workers.messages import Dismissal
from .fleet import Event

WAIT_MS = 20  # between looks at whether every process is still there
_MOST_COMPILERS = 4
MAX_MESSAGE_BYTES = 1 << 31


class ProcessFleet:
    def __init__(self, book: Rulebook) -> None:
        self._rules = locate(book)
        self._context = zmq.Context()
        self._socket = self._context.socket(zmq.ROUTER)
        self._socket.linger, self._socket.rcvtimeo, self._socket.router_mandatory = 0, WAIT_MS, True
        self._socket.maxmsgsize = MAX_MESSAGE_BYTES
        self._address = f"tcp://127.0.0.1:{self._socket.bind_to_random_port('tcp://127.0.0.1')}"
        self.sockets = [self._socket]
        self._processes: dict[int, subprocess.Popen[bytes]] = {}
        self._identities: dict[int, bytes] = {}
        self._workers: dict[bytes, int] = {}
        self._dying: list[subprocess.Popen[bytes]] = []

    def name(self, worker: int) -> str:
        return f"worker {worker + 1}"

    def launch(self, worker: int) -> None:
        identity = secrets.token_hex(16)
        self._identities[worker], self._workers[identity.encode()] = identity.encode(), worker
        self._processes[worker] = _spawn(Launch(self._address, identity, sys.path, *self._rules))

    def dismiss(self, worker: int, why: Dismissal | None = None) -> None:
        del self._workers[self._identities.pop(worker)]
        process = self._processes.pop(worker)
        _kill(process)
        self._dying = [process, *(other for other in self._dying if other.poll() is None)]

    def send(self, worker: int, message: bytes) -> None:
        try:
            self._socket.send(self._identities[worker], zmq.SNDMORE | zmq.DONTWAIT)
            self._socket.send(message, zmq.DONTWAIT)
        except zmq.ZMQError:
            self._processes[worker].kill()  # it has hung up, and `receive` will report its death

    def receive(self, *, wait: bool = True) -> Event | None:
        try:
            identity, *frames = self._socket.recv_multipart(0 if wait else zmq.DONTWAIT)
        except zmq.Again:
            return next(((worker, None) for worker, child in self._processes.items() if child.poll() is not None), None)
        return (self._workers[identity], frames[0]) if identity in self._workers else None

    def seconds(self) -> float:
        return time.monotonic()

    def close(self) -> None:
        for worker in list(self._processes):
            self.dismiss(worker)
        for process in self._dying:
            process.wait()
        self._context.destroy()


def compile_in_children(book: Rulebook, report: Callable[[int, int], None]) -> None:
    """Fill the cache on several cores at once. The compiler never frees its memory, so these processes then end."""
    entries, rules = book.entries(), locate(book)
    count = 0 if all(entry.is_compiled for entry in entries) else min(usable_cores(), _MOST_COMPILERS)
    children = [_spawn(Launch("", str(number), sys.path, *rules)) for number in range(count)]
    try:
        while any(child.poll() is None for child in children):
            report(sum(entry.is_compiled for entry in entries), len(entries))
            time.sleep(0.1)
    finally:
        for child in children:
            _kill(child)
            child.wait()


def _spawn(launch: Launch) -> subprocess.Popen[bytes]:
    # A rule's prints go to stderr, clear of any JSON.
    process = start_child("reachsim.workers", stdout=2, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})
    assert process.stdin
    with contextlib.suppress(OSError):  # its death is noticed like any other; on Windows this is no BrokenPipeError
        process.stdin.write(json.dumps(launch).encode() + b"\n")
    return process


def _kill(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    assert process.stdin
    process.stdin.close()
