"""Dispatch and supervision, with no socket or clock of its own.

A worker has at most one question outstanding. Anything but the sound answer to it, in time, gets the worker replaced.
Nothing is merged until every shard has answered, so after a loss the others simply share the work and do the tick
again, and the replacement joins once it is ready.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from ..state.errors import BadInputError, RuleError, RunError
from ..workers.messages import Failure, Hello, Message, Ready, Reply, Setup, decode, encode
from .fleet import Fleet
from .orders import Orders

ATTEMPTS = 8  # at one tick, or at starting a worker while there is none
_START_TIMEOUT_S = 600.0  # a first start compiles

log = logging.getLogger("reachsim")


@dataclass
class _Member:
    owes: type[Message] | None
    deadline: float
    serial: int = 0  # of the last question put to it
    ready: bool = False


class Dispatcher:
    def __init__(self, fleet: Fleet, rules_digest: str, timeout_s: float) -> None:
        self.fleet, self.restarts = fleet, 0
        self._rules_digest, self._timeout_s = rules_digest, timeout_s
        self._members: dict[int, _Member] = {}
        self._names = count()
        self._crew: list[int] = []  # those who hold the shards, in order
        self._replies: dict[int, Reply] = {}
        self._serial = self._tick = self._failed_starts = 0

    @property
    def shards(self) -> int:
        return len(self._crew)

    def resize(self, workers: int) -> None:
        """New workers take their shards when they are ready, and the run goes on meanwhile."""
        while len(self._members) < workers:
            self._launch()
        for worker in sorted(self._members, key=lambda worker: not self._members[worker].ready)[workers:]:
            self._dismiss(worker)

    def change_fleet(self, fleet: Fleet) -> None:
        self.fleet.close()
        self.fleet, self._members = fleet, {}

    def serve(self, setup: Setup, orders: Orders, is_sound: Callable[[Reply], bool]) -> None:
        """Give the workers their game, or another in its place. Comes before any waiting."""
        self._setup, self._orders, self._is_sound, self._crew = setup, orders, is_sound, []
        for worker, member in list(self._members.items()):
            if member.owes is None:
                self._set_up(worker)
            elif member.owes is not Hello:  # it is still busy with the last game
                self._dismiss(worker)
                self._launch()

    def wait_for_all(self) -> None:
        while not all(member.ready for member in self._members.values()):
            self._listen()

    def exchange(self, tick: int) -> list[Reply]:
        """One reply for each shard."""
        self._tick = tick
        for attempt in range(ATTEMPTS):
            while not (crew := [worker for worker, member in self._members.items() if member.ready]):
                self._listen()
            fresh, self._crew = crew != self._crew or attempt > 0, crew
            self._serial, self._replies = self._serial + 1, {}
            members = [self._members[worker] for worker in crew]
            # A worker that has its order takes the core that the next one would be written on.
            orders = [
                encode(self._orders.order(self._serial, shard, len(crew), fresh=fresh)) for shard in range(len(crew))
            ]
            for worker, member, order in zip(crew, members, orders, strict=True):
                self.fleet.send(worker, order)
                # A tick that is merely slow gets longer on each attempt.
                member.owes, member.deadline = Reply, self.fleet.seconds() + self._timeout_s * min(attempt + 1, 4)
                member.serial = self._serial
            while any(member.owes for member in members):
                self._listen()
            if len(self._replies) == len(crew):
                return [self._replies[worker] for worker in crew]
        raise RunError(f"workers were lost {ATTEMPTS} times over tick {tick}; a rule may be crashing or hanging them")

    def _listen(self) -> None:
        if (event := self.fleet.receive()) is None:
            now = self.fleet.seconds()
            for worker in [worker for worker, member in self._members.items() if member.owes and member.deadline < now]:
                self._replace(worker, "did not answer in time")
        elif event[0] in self._members:
            worker, raw = event
            if fault := "died" if raw is None else self._hear(worker, decode(raw)):
                self._replace(worker, fault)

    def _hear(self, worker: int, message: Message | None) -> str | None:
        """Returns the fault, if there is one."""
        member = self._members[worker]
        if message is None:
            return "sent garbage"
        if isinstance(message, Failure):
            if message.rule:
                raise RuleError(message.rule, self._tick, message.cause)
            raise BadInputError(f"a worker cannot load the rules: {message.cause}")
        if type(message) is not member.owes or getattr(message, "serial", 0) != member.serial:
            return "answered out of turn"
        member.owes = None
        if isinstance(message, Hello):
            if message.rules != self._rules_digest:
                raise RunError(
                    "a worker is refused: the rules' files have changed since this run began, "
                    "or a constant in them differs between processes"
                )
            self._set_up(worker)
        elif isinstance(message, Reply):
            if not self._is_sound(message):
                return "disagreed about its shard"
            self._replies[worker] = message
        else:
            member.ready, self._failed_starts = True, 0
        return None

    def _set_up(self, worker: int) -> None:
        self._serial += 1
        self._members[worker] = _Member(Ready, self.fleet.seconds() + 4 * self._timeout_s, self._serial)
        self.fleet.send(worker, encode(self._setup._replace(serial=self._serial)))

    def _replace(self, worker: int, fault: str) -> None:
        log.warning("a worker %s at tick %d, and is being replaced", fault, self._tick)
        was_ready = self._members[worker].ready
        self._dismiss(worker)
        self.restarts += 1
        if not was_ready and not any(member.ready for member in self._members.values()):
            self._failed_starts += 1
            if self._failed_starts >= ATTEMPTS * (len(self._members) + 1):
                raise RunError(f"no worker will start: the last one {fault}")
        self._launch()

    def _launch(self) -> None:
        worker = next(self._names)
        self._members[worker] = _Member(Hello, self.fleet.seconds() + _START_TIMEOUT_S)
        self.fleet.launch(worker)

    def _dismiss(self, worker: int) -> None:
        self._members.pop(worker).owes = None
        self.fleet.dismiss(worker)
