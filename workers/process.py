"""The thin shell that connects a worker to its coordinator's socket."""

import gc
from typing import Any

import zmq

from ..state.kernels import load_all
from ..state.rulebook import Rulebook
from .launch import Launch, import_rules
from .messages import Failure, encode
from .worker import Worker


def serve(instructions: list[Any]) -> None:
    launch = Launch(*instructions)
    socket = zmq.Context().socket(zmq.DEALER)
    socket.routing_id = launch.identity.encode()
    socket.connect(launch.address)
    try:
        book = Rulebook(import_rules(launch))
        load_all(book.entries(coordinator=False))
    except Exception as error:
        socket.send(encode(Failure("", f"{type(error).__name__}: {error}")))
        socket.recv()  # until the coordinator, having heard, ends this process
        raise
    worker = Worker(book)
    gc.freeze()  # the compiler's objects are many, and a full collection of them takes a dozen ticks
    socket.send(worker.hello())
    while True:
        if answer := worker.answer(socket.recv()):
            socket.send(answer)
