"""The server's loop: take requests, tick when it is time, and tell each client what is theirs to know."""

import threading
import time
from typing import cast

from ..api import BadInputError, RunError, Simulation
from ..protocol import requests
from ..protocol.frames import ProtocolError
from ..protocol.replies import Snapshot, Topic
from . import queries
from .door import Door
from .games import Games
from .lobby import Lobby
from .orders import Orders
from .pace import Metronome, Pace
from .sessions import Operator, Player, Session, result
from .settings import Settings

HEARTBEAT_SECONDS = 1  # between the snapshots of a paused game
_LONGEST_WAIT_SECONDS = 0.1


class Server:
    def __init__(self, door: Door, games: Games, settings: Settings) -> None:
        self._door, self._games, self._settings = door, games, settings
        self._lobby = Lobby(settings, games.simulation, games.seats)
        self._orders, self._pace = Orders(self._lobby), Pace(settings, self._lobby)
        self._needs_tick = False  # after a load, to put the connected players back at their controls

    @property
    def _simulation(self) -> Simulation:
        return self._games.simulation

    def run(self, stopping: threading.Event) -> None:
        metronome, pace = Metronome(), self._pace
        while not stopping.is_set():
            wait = 0 if pace.is_skipping else min(metronome.seconds_left, _LONGEST_WAIT_SECONDS)
            for client, request in self._door.receive(wait):
                self._receive(client, request)
            self._games.report_saves()
            pace.forget_the_gone()
            beat, skipping = metronome.beats(pace.interval), pace.is_skipping
            wanted = pace.speed != "paused" or self._needs_tick or self._lobby.needs_tick or self._orders.needs_tick
            if skipping or (beat and wanted):
                self._tick()
            if beat or skipping != pace.is_skipping:
                self._door.pulse()
                self._show_players()
                self._publish("players", self._lobby.news)
                self._lobby.news = []

    def _tick(self) -> None:
        simulation, self._needs_tick = self._simulation, False
        self._lobby.before_tick()
        self._orders.before_tick(simulation, self._games.seats)
        began = time.perf_counter()
        refusals = simulation.step()
        took = round(1000 * (time.perf_counter() - began), 3)
        self._orders.after_tick(simulation.tick, refusals)
        self._lobby.after_tick(refusals)
        for player in self._lobby.players:
            player.observer = player.observer or simulation.observer(player.character)
        self._pace.forget_the_gone()
        self._pace.after_tick(simulation.tick)
        topics = {topic for operator in self._lobby.operators for topic in operator.topics}
        if "ticks" in topics:
            self._publish("ticks", [queries.tick_row(simulation) | {"tick_ms": took}])
        if "claims" in topics:
            self._publish("claims", [telling._asdict() for telling in simulation.minds().tellings()])

    def _show_players(self) -> None:
        speed, skipping, now = self._pace.speed, self._pace.is_skipping, time.monotonic()
        state = self._simulation.tick, speed, skipping
        for player in self._lobby.players:
            if player.observer and (player.shown != state or now - player.shown_at >= HEARTBEAT_SECONDS):
                heading = {"type": "snapshot", "ack": player.ack, "sim_speed": speed}
                snapshot = cast(Snapshot, heading | player.observer.look())
                if skipping:
                    snapshot["skipping"] = True
                player.shown, player.shown_at = state, now
                player.send(snapshot)

    def _publish(self, topic: Topic, rows: queries.Rows) -> None:
        for operator in self._lobby.operators:
            if rows and topic in operator.topics:
                operator.send({"type": "event", "topic": topic, "tick": self._simulation.tick, "rows": rows})

    def _receive(self, client: int, request: requests.Request | None) -> None:
        session = self._lobby.sessions.get(client)
        if request is None:
            self._lobby.forget(client)
        elif session is None:
            if isinstance(request, requests.Hello):  # anything else is from someone who has just been dismissed
                self._lobby.enter((Operator if request.role == "operator" else Player)(client, request, self._door))
        else:
            try:
                self._grant(session, request)
            except ProtocolError as problem:
                session.complain(request.seq, problem.code, str(problem))
            except BadInputError as problem:
                session.complain(request.seq, "bad_message", str(problem))
            except (RunError, OSError) as problem:
                session.complain(request.seq, "failed", str(problem))

    def _grant(self, session: Session, request: requests.Request) -> None:
        tick, is_host = self._simulation.tick, isinstance(session, Operator) or self._settings.single_player
        if isinstance(session, Player) and not session.is_welcome:
            raise ProtocolError("not_allowed", "wait for the welcome")
        match request:
            case requests.Input() if isinstance(session, Player):
                self._orders.add_input(session, request, paused=self._pace.speed == "paused")
                self._pace.cancel_skip(session, tick)
            case requests.Resync() if isinstance(session, Player):
                session.observer = session.observer and self._simulation.observer(session.character)
                session.shown = ()
            case requests.Ping():
                session.answer(request, tick)
            case requests.SetSpeed():
                self._pace.wish(session, request, tick)
            case requests.Skip():
                self._pace.skip(session, request, self._simulation)
            case requests.Leave():
                if request.for_good and isinstance(session, Player):
                    self._lobby.retire(session)
                self._lobby.dismiss(session, result(request, tick))
            case _ if is_host and isinstance(request, requests.HostRequest):
                self._host(session, request)
            case _ if isinstance(session, Operator) and isinstance(request, requests.Command):
                self._orders.add_command(session, request)
            case requests.Query() if isinstance(session, Operator):
                session.answer(request, tick, queries.answer(request, self._simulation, self._lobby, self._pace))
            case requests.Subscribe() if isinstance(session, Operator):
                session.topics = set(request.topics)
                session.answer(request, tick)
            case _:
                raise ProtocolError("not_allowed", f"{request.type} is not for this {session.hello.role} to send")

    def _host(self, session: Session, request: requests.HostRequest) -> None:
        games, before = self._games, self._simulation
        if isinstance(request, requests.Games):
            session.answer(request, before.tick, games.listing())
        elif isinstance(request, requests.Save):
            games.save(session, request)
        else:
            tick = before.tick
            games.open(request)
            self._pace.cancel_all_skips(tick)
            self._orders.drop_all()
            assert games.simulation.game
            session.answer(request, games.simulation.tick, [{"game": games.simulation.game.name}])
            if games.simulation is not before:
                self._lobby.move_to(games.simulation, games.seats)
            for player in self._lobby.players:
                player.observer, player.shown, self._needs_tick = None, (), True
