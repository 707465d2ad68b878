"""The thin shell that connects a worker to its coordinator's socket, or that only fills the cache of kernels."""

import contextlib
import gc
import os
import select
import socket
import sys
import time
from functools import partial
from typing import Any

from ..state.compiling.kernels import load_all
from ..state.rules.declaration import ON_COORDINATOR
from .launch import Launch, import_rulebook
from .link import LOOPBACK, Link
from .messages import Failure, encode
from .worker import Worker

_AWAKE_S = 0.008
_yield_core = getattr(os, "sched_yield", partial(time.sleep, 0))


def start(instructions: list[Any]) -> None:
    launch = Launch(*instructions)
    if launch.port:
        _serve(launch)
        return
    with contextlib.suppress(Exception):  # whoever needs the rules next meets the same error, and reports it
        entries = import_rulebook(launch).entries()
        load_all(entries if int(launch.identity) % 2 else entries[::-1])


def _serve(launch: Launch) -> None:
    with contextlib.suppress(ConnectionError):  # the coordinator has gone, or has given this worker up
        link = Link(socket.create_connection((LOOPBACK, launch.port)))
        _send(link, launch.identity.encode())
        try:
            book = import_rulebook(launch)
            load_all(book.entries(~ON_COORDINATOR))
        except Exception as error:
            _send(link, encode(Failure("", f"{type(error).__name__}: {error}")))
            _next_message(link, 0)  # until the coordinator, having heard, ends this process
            raise
        worker = Worker(book)
        gc.freeze()  # the compiler's objects are many, and a full collection of them takes a dozen ticks
        _send(link, worker.hello())
        _give_way()
        waited = 0.0
        while True:
            # While ticks come back to back, waking a core that has gone to sleep would take a good part of each.
            began, order = time.perf_counter(), _next_message(link, _AWAKE_S * (waited < _AWAKE_S))
            waited = time.perf_counter() - began
            if answer := worker.answer(order):
                _send(link, answer)


def _send(link: Link, message: bytes) -> None:
    link.send(message)
    while link.unsent:
        select.select([], [link.socket], [])
        link.flush()


def _next_message(link: Link, awake_s: float) -> bytearray:
    until = time.perf_counter() + awake_s
    while True:
        if not select.select([link.socket], [], [], 0 if time.perf_counter() < until else None)[0]:
            _yield_core()
        elif (message := link.receive()) is not None:
            return message


def _give_way() -> None:
    """Where the system allows, a worker that wakes lets the coordinator finish sending the others their orders."""
    if sys.platform == "linux":
        with contextlib.suppress(PermissionError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
