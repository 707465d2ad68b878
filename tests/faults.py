"""A seeded fault simulator. The real coordinator and real workers run in one process, on a clock of its own.

As a program it runs a range of seeds: python -m faults FIRST STOP.
"""

import heapq
import logging
import random
import sys
import tempfile
from collections import Counter
from itertools import count
from pathlib import Path

import story

from reachsim.api import Simulation
from reachsim.coordinator.cluster.dispatch import ATTEMPTS
from reachsim.workers.messages import Reply, decode, encode
from reachsim.workers.worker import Worker

STARTS, TICKS = 52, 8  # the story's busiest stretch: joins, budgets, thaws, parked rows and a new district
FAULTS = ("drop", "duplicate", "delay", "late", "garble", "death", "hang", "drift")


class FaultyFleet:
    sockets = ()

    def __init__(self, book, seed):
        self.book, self.random, self.tally = book, random.Random(seed), Counter()
        self.rate, self.allowance = self.random.uniform(0.02, 0.3), 0
        self.now, self.order, self.in_flight, self.workers = 0.0, count(), [], {}

    def name(self, worker):
        return f"worker {worker}"

    def launch(self, worker):
        self.workers[worker] = Worker(self.book)
        self.post(worker, "coordinator", self.workers[worker].hello(), self.random.uniform(0, 0.05))

    def dismiss(self, worker, why):
        self.workers.pop(worker, None)  # what it has already sent still arrives

    def send(self, worker, message):
        self.post(worker, "worker", message)

    def receive(self, wait=True):
        while self.in_flight and self.in_flight[0][0] <= self.now + 1:
            self.now, _, worker, to, message = heapq.heappop(self.in_flight)
            if to == "coordinator":
                return worker, message
            if worker in self.workers and (answer := self.workers[worker].answer(message)):
                self.post(worker, "coordinator", answer)
        self.now += 1
        return None

    def seconds(self):
        return self.now

    def close(self):
        self.workers.clear()

    def post(self, worker, to, message, wait=0.0):
        """Every message takes its own time, so they overtake one another even without a fault."""
        fault, delays = None, [wait + self.random.uniform(0.001, 0.01)]
        if self.allowance and self.random.random() < self.rate:
            fault, self.allowance = self.random.choice(FAULTS), self.allowance - 1
            self.tally[fault] += 1
        if fault in ("death", "hang"):
            self.workers.pop(worker, None)
            to, message = "coordinator", None
        if fault in ("drop", "hang"):
            delays = []
        elif fault == "duplicate":
            delays.append(self.random.uniform(0, 0.1))
        elif fault in ("delay", "late"):
            delays = [self.random.uniform(0.1, 4) if fault == "delay" else self.random.uniform(5, 30)]
        elif fault == "garble":
            cut = self.random.randrange(len(message))
            message = message[:cut] + self.random.choice([b"", bytes([message[cut] ^ 16]) + message[cut + 1 :]])
        elif fault == "drift" and isinstance(reply := decode(message), Reply) and len(reply.background[0]):
            reply.background[0][0, 2] += 1  # well formed, but wrong
            message = encode(reply)
        for delay in delays:
            heapq.heappush(self.in_flight, (self.now + delay, next(self.order), worker, to, message))


def starting_points(folder):
    with Simulation(**story.OPTIONS) as simulation:
        for tick in range(STARTS):
            simulation.save(folder / f"{tick}.sav").result()
            story.play_tick(simulation)
    return folder


def run_schedule(saves, seed):
    """Returns the faults that were injected."""
    with Simulation(load=saves / f"{seed % STARTS}.sav") as simulation:
        dispatcher, fleet = simulation._host.dispatcher, FaultyFleet(simulation._host.book, seed)
        dispatcher.change_fleet(fleet)
        for step in range(TICKS):
            # Few enough that, with late ones left over from earlier ticks, the dispatcher has no cause to give up.
            fleet.allowance = ATTEMPTS // 2
            if step == 0 or fleet.random.random() < 0.2:
                dispatcher.resize(fleet.random.randint(1, 4))
            try:
                assert story.play_tick(simulation) == story.expected()[simulation.tick]
            except Exception as error:
                raise AssertionError(f"fault schedule {seed} failed at tick {simulation.tick}") from error
        return fleet.tally + Counter(replaced=simulation.worker_restarts)


if __name__ == "__main__":
    logging.getLogger("reachsim").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as scratch:
        points, seeds = starting_points(Path(scratch)), range(*map(int, sys.argv[1:]))
        injected = sum((run_schedule(points, seed) for seed in seeds), Counter())
    print(f"{len(seeds)} schedules ended on the fault-free hash: {dict(injected)}")
