"""A load test: bots play on a server over its sockets, while an operator notes what each tick and process costs."""

import math
import ssl
import threading
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

from ...api import BadInputError, Map, RunError, Simulation
from ...client import Bot, LocalServer, Operator, Player, ProtocolError
from ...coordinator.host import Progress
from ...server.seats import Seat, Seats

_SETTLING_SECONDS = 2  # for the bots' first snapshots, which are not measured
_TIMEOUT_S = 60


class Target(NamedTuple):
    address: tuple[str, int]
    operator_token: str
    tls: ssl.SSLContext | None = None
    password: str | None = None
    tokens: tuple[str, ...] = ()  # of characters that are waiting for the bots


class Sample(NamedTuple):
    second: float
    processes: list[dict[str, Any]]
    received: int  # by all the bots so far
    sent: int


@dataclass
class Trial:
    """What was measured. Moments are seconds from its beginning."""

    bots: int
    tps: float
    ticks: list[tuple[float, dict[str, Any]]] = field(default_factory=list)
    delays: list[tuple[float, float]] = field(default_factory=list)  # in milliseconds
    samples: list[Sample] = field(default_factory=list)
    work: dict[str, int] = field(default_factory=dict)
    dropped: list[str] = field(default_factory=list)  # why each bot that was lost was lost


class TimedBot(Bot):
    """Sends at any moment of a tick, as people do, and times each input until the snapshot that answers it."""

    def __init__(self, player: Player, seed: int) -> None:
        super().__init__(player, seed)
        self.delays: list[tuple[float, float]] = []  # when it was sent, and milliseconds
        self._sent_at: float | None = None

    def decide(self) -> int | None:
        if self._sent_at is not None:
            self.delays.append((self._sent_at, 1000 * (time.monotonic() - self._sent_at)))
        time.sleep(self.random.random() / self.player.tps)
        seq = super().decide()
        self._sent_at = time.monotonic() if seq else None
        return seq


@contextmanager
def own_server(bots: int, workers: int, tps: float, report: Progress, **world: Any) -> Iterator[Target]:
    """The bots' characters are spread evenly over the first district, or the map that the game begins on."""
    with TemporaryDirectory(prefix="reachsim-") as folder:
        game = Path(folder) / "game"
        with Simulation(**world, game=game, progress=report) as simulation:
            characters = _spread(simulation, bots)
        with closing(Seats(game)) as seats:
            tokens = tuple(seats.issue(Seat(who)) for who in characters)
        options = ["--game", game, "--workers", workers, "--tps", tps, "--max-connections", bots + 8]
        options += ["--host", "127.0.0.1", "--saves-dir", folder, "--log-file", Path(folder) / "log"]
        with LocalServer(*options, *(("--pack", world["pack"]) if world.get("pack") else ())) as server:
            yield Target(server.address, server.operator_token, tokens=tokens)


def _spread(simulation: Simulation, bots: int) -> list[int]:
    area: Map = simulation.map()
    floor, side, start = (
        np.argwhere(area.cost > 0)[:, ::-1],
        math.ceil(math.sqrt(bots)),
        next(iter(simulation.starts), None),
    )
    low, high, characters = floor.min(axis=0), floor.max(axis=0), []
    for number in range(bots):
        wanted = low + (high - low) * (np.array(divmod(number, side)) + 0.5) / side
        x, y = floor[((floor - wanted) ** 2).sum(axis=1).argmin()].tolist()
        at = area.corner._replace(x=area.corner.x + x, y=area.corner.y + y)
        characters.append(simulation.join(at, start=start, name=f"Bot {number + 1}"))
    if refusals := simulation.step():
        raise BadInputError(f"there is no room for {bots} bots: {refusals[0].reason}")
    simulation.step(2 * simulation.ticks_per_minute)
    return characters


def run_trial(target: Target, bots: int, seconds: float, seed: int, report: Progress) -> Trial:
    stopping, swarm = threading.Event(), list[TimedBot]()
    with ExitStack() as stack:
        operator = stack.enter_context(
            Operator(target.address, target.operator_token, tls=target.tls, timeout=_TIMEOUT_S)
        )
        trial, pool = Trial(bots, operator.tps), stack.enter_context(ThreadPoolExecutor(bots))
        stack.callback(stopping.set)

        def play(number: int) -> None:
            try:
                with _joined(target, number) as player:
                    swarm.append(bot := TimedBot(player, seed * 100_000 + number))
                    while not stopping.is_set():
                        bot.play(1)
            except (ProtocolError, OSError) as error:
                trial.dropped.append(str(error))

        playing = [pool.submit(play, number) for number in range(bots)]
        while len(swarm) < bots:
            report("Joining", len(swarm), bots)
            if done := wait(playing, 0.05, FIRST_COMPLETED).done:
                done.pop().result()
                raise RunError(f"a bot could not join: {trial.dropped[0]}")
        time.sleep(_SETTLING_SECONDS)
        began = _watch(operator, swarm, trial, seconds, report)
    for future in playing:
        future.result()
    trial.delays = sorted((at - began, ms) for bot in swarm for at, ms in bot.delays if at >= began)
    return trial


@contextmanager
def _joined(target: Target, number: int) -> Iterator[Player]:
    """A character that is made for the test is taken out of the world after it."""
    token = target.tokens[number] if target.tokens else None
    options: dict[str, Any] = {"tls": target.tls, "timeout": _TIMEOUT_S}
    with Player(target.address, name=f"Bot {number + 1}", token=token, password=target.password, **options) as player:
        try:
            yield player
        finally:
            with suppress(ProtocolError, OSError):
                if not token:
                    player.leave(for_good=True)
                    with Operator(target.address, target.operator_token, **options) as operator:
                        operator.remove(player.entity_id)


def _watch(operator: Operator, swarm: list[TimedBot], trial: Trial, seconds: float, report: Progress) -> float:
    def sample() -> None:
        received, sent = map(sum, zip(*(bot.player.traffic for bot in swarm), strict=True))
        trial.samples.append(Sample(time.monotonic() - began, operator.query("processes"), received, sent))

    operator.subscribe("ticks")
    operator.next_event()
    before, began = operator.query("timing")[0]["work"], time.monotonic()
    sample()
    while not trial.ticks or trial.ticks[-1][0] < seconds:
        event = operator.next_event()
        trial.ticks.append((now := time.monotonic() - began, event["rows"][0]))
        if (now - trial.samples[-1].second >= 1 and now < seconds - 0.5) or now >= seconds:
            report("Playing", min(int(now), int(seconds)), int(seconds))
            sample()
    trial.work = {name: done - before[name] for name, done in operator.query("timing")[0]["work"].items()}
    return began
