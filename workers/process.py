"""The thin shell that connects a worker to its coordinator's socket, or that only fills the cache of kernels."""

import contextlib
import gc
import os
import sys
import time
from functools import partial
from typing import Any

import zmq

from ..state.compiling.kernels import load_all
from ..state.rules.declaration import ON_COORDINATOR
from .launch import Launch, import_rulebook
from .messages import Failure, encode
from .worker import Worker

_AWAKE_S = 0.008
_yield_core = getattr(os, "sched_yield", partial(time.sleep, 0))


def start(instructions: list[Any]) -> None:
    launch = Launch(*instructions)
    if launch.address:
        _serve(launch)
    with contextlib.suppress(Exception):  # whoever needs the rules next meets the same error, and reports it
        entries = import_rulebook(launch).entries()
        load_all(entries if int(launch.identity) % 2 else entries[::-1])


def _serve(launch: Launch) -> None:
    socket = zmq.Context().socket(zmq.DEALER)
    socket.routing_id = launch.identity.encode()
    socket.connect(launch.address)
    try:
        book = import_rulebook(launch)
        load_all(book.entries(~ON_COORDINATOR))
    except Exception as error:
        socket.send(encode(Failure("", f"{type(error).__name__}: {error}")))
        socket.recv()  # until the coordinator, having heard, ends this process
        raise
    worker = Worker(book)
    gc.freeze()  # the compiler's objects are many, and a full collection of them takes a dozen ticks
    socket.send(worker.hello())
    _give_way()
    waited = 0.0
    while True:
        began = time.perf_counter()
        # While ticks come back to back, waking a core that has gone to sleep would take a good part of each.
        while waited < _AWAKE_S and time.perf_counter() - began < _AWAKE_S and not socket.poll(0):
            _yield_core()
        order, waited = socket.recv(), time.perf_counter() - began
        if answer := worker.answer(order):
            socket.send(answer)


def _give_way() -> None:
    """Where the system allows, a worker that wakes lets the coordinator finish sending the others their orders."""
    if sys.platform == "linux":
        with contextlib.suppress(PermissionError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
