"""When the next tick is due: the speed that was decided, and any time-skip."""

import time
from typing import NamedTuple

from ..api import Simulation
from ..protocol.frames import ProtocolError
from ..protocol.replies import Speed
from ..protocol.requests import SetSpeed, Skip
from .lobby import Lobby
from .sessions import Operator, Player, Session
from .settings import Settings

OVERLAY_SLOWDOWN = 2
MOST_ARREARS_SECONDS = 1  # beyond which lost time is written off, and not made up in a rush


class Metronome:
    """Each beat is due one interval after the last was due, not after it came, so nothing drifts."""

    def __init__(self) -> None:
        self._due = time.monotonic()

    @property
    def seconds_left(self) -> float:
        return max(0, self._due - time.monotonic())

    def beats(self, interval: float) -> bool:
        if (now := time.monotonic()) < self._due:
            return False
        self._due = (now if now - self._due > MOST_ARREARS_SECONDS else self._due) + interval
        return True


class _Skip(NamedTuple):
    request: Skip
    until: int  # a tick


class Pace:
    def __init__(self, settings: Settings, lobby: Lobby) -> None:
        self._settings, self._lobby = settings, lobby
        self._ordered: Speed = "normal"  # by an operator
        self._holder: Session | None = None  # whose order that is, if it ends with their connection
        self._skips: dict[Session, _Skip] = {}

    @property
    def speed(self) -> Speed:
        if self.is_hosts:
            return "normal"
        if self._holder or self._ordered != "normal":
            return self._ordered
        if not (wishes := [player.wish for player in self._lobby.players]):
            return "normal" if self._settings.run_empty or self._lobby.host else "paused"
        if len(wishes) > 1 and not self._settings.vote:
            return "normal"
        if 2 * wishes.count("paused") > len(wishes):
            return "paused"
        return "overlay" if 2 * wishes.count("normal") < len(wishes) else "normal"

    @property
    def is_hosts(self) -> bool:
        """Whether a host owns the clock, and asks for each tick."""
        return bool((host := self._lobby.host) and host.hello.owns_clock)

    @property
    def skip_votes(self) -> list[int]:
        """How many players have asked for a skip that has yet to begin, and how many it takes. Empty if none has."""
        return [len(self._skips), len(self._lobby.players)] * (bool(self._skips) and not self.is_skipping)

    @property
    def interval(self) -> float:
        return (OVERLAY_SLOWDOWN if self.speed == "overlay" else 1) / self._settings.tps

    @property
    def is_skipping(self) -> bool:
        """At an operator's word, or when every player has asked."""
        if self.is_hosts:
            return False
        if not self._skips or any(isinstance(session, Operator) for session in self._skips):
            return bool(self._skips)
        return self._ordered != "paused" and all(player in self._skips for player in self._lobby.players)

    def wish(self, session: Session, request: SetSpeed, tick: int) -> None:
        self._check_may_ask(session)
        self.cancel_skip(session, tick)
        if isinstance(session, Player):
            session.wish = request.speed
            if self._holder and (self._ordered == "normal" or self._settings.single_player):
                self._ordered, self._holder = "normal", None
        else:
            self._ordered, self._holder = request.speed, session if request.hold else None
        session.answer(request, tick, [{"sim_speed": self.speed}])

    def skip(self, session: Session, request: Skip, simulation: Simulation) -> None:
        self._check_may_ask(session)
        if [request.until, request.minutes, request.ticks].count(None) != 2:
            raise ProtocolError("bad_message", "a skip needs one of until, minutes and ticks")
        ticks = request.ticks or (request.minutes or 0) * simulation.ticks_per_minute
        ticks = ticks or simulation.ticks_until(request.until or "")
        self.cancel_skip(session, simulation.tick)
        self._skips[session] = _Skip(request, simulation.tick + ticks)

    def cancel_skip(self, session: Session, tick: int) -> None:
        self._end_skips([session], "cancelled", tick)

    def cancel_all_skips(self, tick: int) -> None:
        self._end_skips(list(self._skips), "cancelled", tick)

    def after_tick(self, tick: int) -> None:
        self._end_skips([session for session, skip in self._skips.items() if skip.until <= tick], "time", tick)
        players = [session for session in self._skips if isinstance(session, Player)]
        disturbed: list[Session] = [player for player in players if player.observer and player.observer.is_disturbed]
        self._end_skips(disturbed, "interrupted", tick)

    def forget_the_gone(self) -> None:
        sessions = self._lobby.sessions
        self._skips = {one: skip for one, skip in self._skips.items() if sessions.get(one.client) is one}
        if self._holder and sessions.get(self._holder.client) is not self._holder:
            self._ordered, self._holder = "normal", None

    def _end_skips(self, sessions: list[Session], why: str, tick: int) -> None:
        for session in sessions:
            if skip := self._skips.pop(session, None):
                session.answer(skip.request, tick, [{"ended": why}])

    def _check_may_ask(self, session: Session) -> None:
        if self.is_hosts:
            raise ProtocolError("not_allowed", "the host owns the clock")
        if not isinstance(session, Player | Operator):
            raise ProtocolError("not_allowed", "time does not change for a visitor")
        if isinstance(session, Player) and not self._settings.vote and len(self._lobby.players) > 1:
            raise ProtocolError("not_allowed", "on this server, time does not change for one of several players")
