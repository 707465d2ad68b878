"""Dispatch and supervision, with no socket or clock of its own.

A worker has at most one question outstanding. Anything but the sound answer to it, in time, gets the worker replaced.
Nothing is merged until every shard has answered, so after a loss the others simply share the work and do the tick
again, and the replacement joins once it is ready. A guest from another host is not replaced: it comes back by itself.
With no workers of its own and no guest, the coordinator does the work.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from ...state.compiling.digests import engine_version
from ...state.errors import BadInputError, RuleError, RunError
from ...state.rules.rulebook import Rulebook
from ...workers.messages import Dismissal, Failure, Hello, Message, Ready, Reply, Setup, decode, encode
from .balance import NOBODY, Balance
from .fleet import Fleet
from .orders import Orders

ATTEMPTS = 8  # at one tick, or at starting a worker while there is none
MOST_GUESTS = 256
_NOT_NEEDED = Dismissal("it is not needed for now", False)
_START_TIMEOUT_S = 600.0  # a first start compiles

log = logging.getLogger("reachsim")


class Shard(NamedTuple):
    worker: str
    share: float  # of the live characters


@dataclass
class _Member:
    name: str
    owes: type[Message] | None
    deadline: float
    serial: int = 0  # of the last question put to it
    ready: bool = False
    holds_shard: bool = False
    answered_at: float = 0


class Dispatcher:
    def __init__(self, fleet: Fleet, book: Rulebook, timeout_s: float) -> None:
        self.fleet, self.restarts = fleet, 0
        self._book, self._timeout_s = book, timeout_s
        self._members: dict[int, _Member] = {}
        self._names = count()
        self._crew: dict[int, _Member] = {}  # those who hold the shards, in order
        self._balance = Balance()
        self._replies: dict[int, Reply] = {}
        self.bytes_sent = 0  # by either side
        self._serial = self._tick = self._failed_starts = 0

    @property
    def shards(self) -> list[Shard]:
        """Of the last tick, unless that ran in this process."""
        shares = zip(self._crew.values(), self._balance.shares, strict=False)
        return [Shard(member.name, share) for member, share in shares]

    def resize(self, workers: int) -> None:
        """Of this host's own. New workers take their shards when they are ready, and the run goes on meanwhile."""
        for _ in range(workers - len(self.own_workers)):
            self._launch()
        for worker in sorted(self.own_workers, key=lambda worker: not self._members[worker].ready)[workers:]:
            self._dismiss(worker, _NOT_NEEDED)

    def change_fleet(self, fleet: Fleet) -> None:
        self.fleet.close()
        self.fleet, self._members, self._crew = fleet, {}, {}

    def serve(self, setup: Setup, orders: Orders, is_sound: Callable[[Reply], bool]) -> None:
        """Give the workers their game, or another in its place. Comes before any waiting."""
        self._setup, self._orders, self._is_sound, self._crew = setup, orders, is_sound, {}
        for worker, member in list(self._members.items()):
            if member.owes is None:
                self._set_up(worker)
            elif member.owes is not Hello:  # it is still busy with the last game
                self._dismiss(worker, _NOT_NEEDED)
                if worker >= 0:
                    self._launch()

    def wait_for_all(self) -> None:
        """Until they have started, and hold their shards."""
        while not all(self._members[worker].ready for worker in self.own_workers):
            self._listen()
        self._orders.prepare(None)
        if crew := self._muster(newcomers=True):
            self._regroup(crew, afresh=False)
        while crew and not self._balance.is_settled and crew.keys() <= self._members.keys():
            self._ask(Ready, 4 * self._timeout_s)

    def wait_for_guests(self, guests: int, seconds: float) -> None:
        deadline = self.fleet.seconds() + seconds
        while (ready := sum(worker < 0 and member.ready for worker, member in self._members.items())) < guests:
            if self.fleet.seconds() > deadline:
                raise RunError(f"only {ready} of {guests} workers have joined after {seconds:g} s")
            self._listen()

    def attend(self) -> None:
        """Hear out whoever is starting or has gone. A tick does that too, so this is for when there are none."""
        while self._listen(wait=False):
            pass

    def exchange(self, tick: int) -> list[Reply]:
        """One reply for each shard."""
        self._tick, losses, again = tick, 0, False
        if not self._crew:
            self.attend()
        while losses < ATTEMPTS:
            while not (crew := self._muster(newcomers=not again)) and self.own_workers:
                self._listen()
            if not crew:
                self._crew = {}
                return [self._orders.carry_out()]
            self._regroup(crew, afresh=again)
            self._ask(Reply, self._timeout_s * min(losses + 1, 4))  # a tick that is merely slow gets longer each time
            if len(self._replies) == len(crew):
                return [self._replies[worker] for worker in crew]
            losses, again = losses + any(worker >= 0 and worker not in self._replies for worker in crew), True
        raise RunError(f"workers were lost {ATTEMPTS} times over tick {tick}; a rule may be crashing or hanging them")

    @property
    def own_workers(self) -> list[int]:
        return [worker for worker in self._members if worker >= 0]

    def _muster(self, *, newcomers: bool) -> dict[int, _Member]:
        """No guest joins a tick that is being done again, so none can hold it up for ever."""
        return {
            worker: member
            for worker, member in self._members.items()
            if member.ready and (newcomers or worker >= 0 or worker in self._crew)
        }

    def _regroup(self, crew: dict[int, _Member], *, afresh: bool) -> None:
        """After a loss the others have stepped a tick that did not count, so they start `afresh`."""
        if afresh or crew.keys() != self._crew.keys():
            before = [] if afresh else list(self._crew)
            self._balance.regroup([before.index(worker) if worker in before else NOBODY for worker in crew])
            for worker, member in crew.items():
                member.holds_shard &= worker in before
            self._crew = crew

    def _ask(self, answer: type[Message], timeout_s: float) -> None:
        self._serial, self._replies, crew, balance = self._serial + 1, {}, self._crew, self._balance
        if not balance.is_settled:
            balance.move_on(self._orders.buckets_at_once)
        # A worker that has its order takes the core that the next one would be written on.
        orders = [
            encode(self._orders.order(self._serial, shard, balance, fresh=not member.holds_shard))
            for shard, member in enumerate(crew.values())
        ]
        began = self.fleet.seconds()
        for (worker, member), order in zip(crew.items(), orders, strict=True):
            self.fleet.send(worker, order)
            member.owes, member.deadline, member.serial = answer, self.fleet.seconds() + timeout_s, self._serial
            member.holds_shard, self.bytes_sent = True, self.bytes_sent + len(order)
        self._orders.sent()
        while any(member.owes for member in crew.values()):
            self._listen()
        balance.note([member.answered_at - began for member in crew.values()])

    def _listen(self, *, wait: bool = True) -> bool:
        """Returns whether there was an event."""
        if (event := self.fleet.receive(wait=wait)) is None:
            now = self.fleet.seconds()
            for worker in [worker for worker, member in self._members.items() if member.owes and member.deadline < now]:
                self._lose(worker, "did not answer in time")
            return False
        worker, raw = event
        self.bytes_sent += len(raw or b"")
        if worker in self._members:
            if fault := ("died" if worker >= 0 else "has gone") if raw is None else self._hear(worker, decode(raw)):
                self._lose(worker, fault)
        elif worker < 0:
            self._admit(worker, decode(raw or b""))
        return True

    def _admit(self, guest: int, message: Message | None) -> None:
        if not isinstance(message, Hello):  # the late answer of one that has been dismissed
            self.fleet.dismiss(guest, Dismissal("it was given up for lost", False))
        elif reason := self._objection(message) or self._lack_of_room():
            log.warning("%s is refused: %s", self.fleet.name(guest), reason)
            self.fleet.dismiss(guest, Dismissal(reason, True))
        else:
            log.info("%s joins at tick %d", self.fleet.name(guest), self._tick)
            self._set_up(guest)

    def _objection(self, hello: Hello) -> str | None:
        if hello.version != engine_version():
            return f"it is reachsim {hello.version}, and the coordinator is {engine_version()}"
        lacking = [rule.name for rule in self._book.rules if rule.digest not in hello.rules]
        if lacking := lacking or [f"feature {name}" for name in self._book.features.modules if name not in hello.rules]:
            return (
                f"it lacks these rules, or has other code for them: {', '.join(lacking)}; "
                "it needs the coordinator's --pack and version of Python"
            )
        return None

    def _lack_of_room(self) -> str | None:
        is_full = len(self._members) - len(self.own_workers) >= MOST_GUESTS
        return f"the coordinator has {MOST_GUESTS} workers from other hosts already" if is_full else None

    def _hear(self, worker: int, message: Message | None) -> str | None:
        """Returns the fault, if there is one."""
        member = self._members[worker]
        member.answered_at = self.fleet.seconds()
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
            if self._objection(message):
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
        deadline = self.fleet.seconds() + 4 * self._timeout_s
        self._members[worker] = _Member(self.fleet.name(worker), Ready, deadline, self._serial)
        self.fleet.send(worker, encode(self._setup._replace(serial=self._serial)))

    def _lose(self, worker: int, fault: str) -> None:
        lost, outcome = self._members[worker], "is being replaced" if worker >= 0 else "the others take its share"
        log.warning("%s %s at tick %d, and %s", lost.name, fault, self._tick, outcome)
        self._dismiss(worker, Dismissal(f"it {fault}", False))
        self.restarts += 1
        if worker < 0:
            return
        if not lost.ready and not any(member.ready for member in self._members.values()):
            self._failed_starts += 1
            if self._failed_starts >= ATTEMPTS * (len(self._members) + 1):
                raise RunError(f"no worker will start: the last one {fault}")
        self._launch()

    def _launch(self) -> None:
        worker = next(self._names)
        self._members[worker] = _Member(self.fleet.name(worker), Hello, self.fleet.seconds() + _START_TIMEOUT_S)
        self.fleet.launch(worker)

    def _dismiss(self, worker: int, why: Dismissal) -> None:
        self._members.pop(worker).owes = None
        self.fleet.dismiss(worker, why)
