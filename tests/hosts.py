"""Other hosts: worker processes, lines that can lag or break, and network namespaces.

As a program it coordinates the story on port 7462, and obeys lines of TICK WORKERS on its input: hosts.py KEYS.
"""

import json
import secrets
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager, suppress

import story
from towns import COMMAND

from reachsim.api import Cluster, Simulation


@contextmanager
def running(*line, **options):
    with subprocess.Popen(list(map(str, line)), text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def worker(address, key, *arguments, inside=()):
    return running(*inside, COMMAND, "worker", "--connect", address, "--key", key, *arguments, stderr=subprocess.PIPE)


class Line:
    """Carries TCP to a port of this host."""

    def __init__(self, port):
        self.port, self.delay, self.carried, self._ends = port, 0, bytearray(), []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        while self._ends:
            with suppress(OSError), self._ends.pop() as end:
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._listener.close()
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = self._listener.accept()[0], socket.create_connection(("127.0.0.1", self.port))
                self._ends += ends
                for pair in ends, ends[::-1]:
                    pair[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._carry, args=pair, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(1 << 20):
                time.sleep(self.delay)
                self.carried += data
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)


def ip(*arguments):
    subprocess.run(["ip", *arguments], check=True)


@contextmanager
def namespace():
    """It has loopback and nothing else."""
    name = f"reachsim-{secrets.token_hex(4)}"
    ip("netns", "add", name)
    try:
        ip("-n", name, "link", "set", "lo", "up")
        yield name
    finally:
        ip("netns", "delete", name)


def within(name):
    return "ip", "netns", "exec", name


@contextmanager
def coordinator(name, keys):
    """Gives a function that waits for so many workers, plays on to a tick, and returns what happened."""
    with running(*within(name), sys.executable, __file__, keys, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:

        def play(tick, workers=0):
            print(tick, workers, file=child.stdin, flush=True)
            return json.loads(child.stdout.readline())

        play(0)
        yield play


if __name__ == "__main__":
    with ExitStack() as stack:
        cluster = stack.enter_context(Cluster("0.0.0.0:7462", sys.argv[1]))
        simulation = stack.enter_context(Simulation(**story.OPTIONS, cluster=cluster, worker_timeout_s=2))
        hashes = [simulation.hash]
        for until, workers in (map(int, line.split()) for line in sys.stdin):
            simulation.wait_for_workers(workers, 300)
            hashes += [story.play_tick(simulation) for _ in range(simulation.tick, until)]
            names = sorted(shard.worker for shard in simulation.shards)
            print(json.dumps({"hashes": hashes, "workers": names, "lost": simulation.worker_restarts}), flush=True)
