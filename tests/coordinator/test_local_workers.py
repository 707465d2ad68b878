"""A coordinator's own workers, and the port that they connect to, which any local program can reach."""

import socket
import struct
from contextlib import ExitStack

import psutil
import pytest

from reachsim.api import Simulation

TOWN = {"active": 10, "background": 50, "saved": 0, "focus": 1}


def ports():
    return {one.laddr.port for one in psutil.Process().net_connections() if one.status == psutil.CONN_LISTEN}


@pytest.mark.long
def test_strangers_at_the_workers_port_are_hung_up_on_and_keep_no_worker_out():
    others = ports()
    with Simulation(workers=1, **TOWN) as town, Simulation(**TOWN) as alone, ExitStack() as stack:
        (port,) = ports() - others
        rude = []
        for words in struct.pack("<Q", 1 << 40), struct.pack("<Q", 32) + b"x" * 32, bytes(8), *[b""] * 140:
            rude.append(stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=10)))
            rude[-1].sendall(words)
            town.step()
        town.set_workers(2)
        while town.workers < 2:
            town.step()
        assert [stranger.recv(1) for stranger in rude[:6]] == [b""] * 6
        alone.step(town.tick)
        assert (town.hash, town.worker_restarts) == (alone.hash, 0)


@pytest.mark.long
def test_a_worker_that_has_been_killed_leaves_no_zombie():
    others = set(psutil.Process().children())
    with Simulation(workers=1, **TOWN) as town:
        (worker,) = set(psutil.Process().children()) - others
        worker.kill()
        town.step(3)  # the first waits for its replacement
        assert (town.worker_restarts, worker.is_running()) == (1, False)
