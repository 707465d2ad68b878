"""Workers as child processes, each on a connection of its own over the loopback interface."""

import contextlib
import json
import secrets
import selectors
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any

from ...state.child_processes import usable_cores
from ...state.rules.rulebook import Rulebook
from ...workers.launch import Launch, locate
from ...workers.link import LOOPBACK, MAX_MESSAGE_BYTES, Link
from ...workers.messages import Dismissal
from ...workers.starting import worker_process
from .fleet import Event

WAIT_S = 0.02  # between looks at whether every process is still there
_MOST_COMPILERS = 4
_MOST_CALLERS = 128  # connections that have yet to say who they are; any local program can make one
_IDENTITY_BYTES = 32


class ProcessFleet:
    def __init__(self, book: Rulebook) -> None:
        self._rules, self._selector = locate(book), selectors.DefaultSelector()
        self._port = socket.create_server((LOOPBACK, 0))
        self._port.setblocking(False)
        self._selector.register(self._port, selectors.EVENT_READ)
        self._processes: dict[int, subprocess.Popen[bytes]] = {}
        self._expected: dict[bytes, int] = {}  # the workers that have yet to connect, by identity
        self._callers: list[Link] = []
        self._links: dict[int, Link] = {}
        self._dying: list[subprocess.Popen[bytes]] = []

    @property
    def sockets(self) -> tuple[Sequence[Any], Sequence[Any]]:
        return [*self._selector.get_map()], [link.socket.fileno() for link in self._links.values() if link.unsent]

    def name(self, worker: int) -> str:
        return f"worker {worker + 1}"

    def launch(self, worker: int) -> None:
        identity = secrets.token_hex(_IDENTITY_BYTES // 2)
        self._expected[identity.encode()] = worker
        self._processes[worker] = _spawn(Launch(self._port.getsockname()[1], identity, sys.path, *self._rules))

    def dismiss(self, worker: int, why: Dismissal | None = None) -> None:
        _kill(process := self._processes.pop(worker))
        self._dying.append(process)
        self._expected = {identity: other for identity, other in self._expected.items() if other != worker}
        if link := self._links.pop(worker, None):
            self._hang_up(link)

    def send(self, worker: int, message: bytes) -> None:
        with contextlib.suppress(OSError):  # it has hung up, which `receive` will report
            (link := self._links[worker]).send(message)
            if link.unsent:
                self._selector.modify(link.socket, selectors.EVENT_READ | selectors.EVENT_WRITE, (worker, link))

    def receive(self, *, wait: bool = True) -> Event | None:
        self._dying = [process for process in self._dying if process.poll() is None]  # or they stay as zombies
        until = time.monotonic() + WAIT_S * wait
        while ready := self._selector.select(max(0, until - time.monotonic())):
            for key, events in ready:
                if key.data is None:
                    self._accept()
                elif key.data[0] is None:
                    self._identify(key.data[1])
                elif event := self._attend(*key.data, can_write=bool(events & selectors.EVENT_WRITE)):
                    return event
            if time.monotonic() > until + WAIT_S:  # so that no flood keeps deadlines from being looked at
                break
        return next(((worker, None) for worker, child in self._processes.items() if child.poll() is not None), None)

    def seconds(self) -> float:
        return time.monotonic()

    def close(self) -> None:
        for worker in list(self._processes):
            self.dismiss(worker)
        for process in self._dying:
            process.wait()
        while self._callers:
            self._hang_up(self._callers.pop())
        self._selector.close()
        self._port.close()

    def _accept(self) -> None:
        with contextlib.suppress(OSError):  # it has gone again
            self._callers.append(link := Link(self._port.accept()[0], _IDENTITY_BYTES))
            self._selector.register(link.socket, selectors.EVENT_READ, (None, link))
        if len(self._callers) > _MOST_CALLERS:
            self._hang_up(self._callers.pop(0))

    def _identify(self, link: Link) -> None:
        if link not in self._callers:
            return
        try:
            if (identity := link.receive()) is None:
                return
            worker = self._expected.pop(bytes(identity))
        except (OSError, KeyError):
            self._hang_up(link)
        else:
            self._links[worker], link.most_bytes = link, MAX_MESSAGE_BYTES
            self._selector.modify(link.socket, selectors.EVENT_READ, (worker, link))
        self._callers.remove(link)

    def _attend(self, worker: int, link: Link, *, can_write: bool) -> Event | None:
        try:
            if can_write:
                link.flush()
                if not link.unsent:
                    self._selector.modify(link.socket, selectors.EVENT_READ, (worker, link))
            return None if (message := link.receive()) is None else (worker, message)
        except OSError:
            return worker, None

    def _hang_up(self, link: Link) -> None:
        self._selector.unregister(link.socket)
        link.socket.close()


def compile_in_children(book: Rulebook, report: Callable[[int, int], None]) -> None:
    """Fill the cache on several cores at once. The compiler never frees its memory, so these processes then end."""
    entries, rules = book.entries(), locate(book)
    count = 0 if all(entry.is_compiled for entry in entries) else min(usable_cores(), _MOST_COMPILERS)
    children = [_spawn(Launch(0, str(number), sys.path, *rules)) for number in range(count)]
    try:
        while any(child.poll() is None for child in children):
            report(sum(entry.is_compiled for entry in entries), len(entries))
            time.sleep(0.1)
    finally:
        for child in children:
            _kill(child)
            child.wait()


def _spawn(launch: Launch) -> subprocess.Popen[bytes]:
    process = worker_process()
    assert process.stdin
    with contextlib.suppress(OSError):  # its death is noticed like any other; on Windows this is no BrokenPipeError
        process.stdin.write(json.dumps(launch).encode() + b"\n")
    return process


def _kill(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    assert process.stdin
    process.stdin.close()
