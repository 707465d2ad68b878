"""The server's loop: take requests, tick when it is time, and tell each client what is theirs to know."""

import threading
import time
from collections.abc import Callable
from functools import partial
from typing import cast

from ..api import BadInputError, RunError, SetBudgets, Simulation
from ..api.simulation import attend_workers, stopwatch_of
from ..api.view import authority_of
from ..protocol import requests
from ..protocol.frames import ProtocolError
from ..protocol.replies import Snapshot, Topic
from . import queries
from .feeds import Feeds, Motion, Source
from .games import Games
from .gateway_link import GatewayLink
from .hosts import HostLink, hand_back_all
from .lobby import Lobby
from .opaque_ids import wire_snapshot
from .orders import Command, Orders
from .pace import Metronome, Pace
from .sessions import Host, Operator, Player, Session, result
from .settings import Settings
from .vitals import Gauge, Vitals
from .voices import Voices

HEARTBEAT_SECONDS = 1  # between the snapshots of a paused game
_LONGEST_WAIT_SECONDS = 0.1
_SAMPLE_SECONDS = 1


class Server:
    def __init__(self, gateway: GatewayLink, games: Games, settings: Settings) -> None:
        self._gateway, self._games, self._settings = gateway, games, settings
        self._lobby = Lobby(settings, games.simulation, games.seats, games.id_secret)
        self._orders, self._pace = Orders(self._lobby), Pace(settings, self._lobby)
        self._vitals = Vitals(settings.min_active)
        self._needs_tick = False  # after a load, to put the connected players back at their controls
        self._voices = Voices(settings.voice, self._lobby, self._orders) if settings.voice else None
        self._link: HostLink | None = None
        self._owed: tuple[Host, requests.Tick, int] | None = None  # the ticks that a host has asked for

    @property
    def _simulation(self) -> Simulation:
        return self._games.simulation

    def run(self, stopping: threading.Event) -> None:
        metronome, sampler, pace = Metronome(), Metronome(), self._pace
        while not stopping.is_set():
            wait = 0 if pace.is_skipping or self._owed else min(metronome.seconds_left, _LONGEST_WAIT_SECONDS)
            for client, request in self._gateway.receive(wait):
                with self._vitals.spending("requests"):
                    self._receive(client, request)
                if isinstance(request, requests.Tick):  # before whatever the host says next
                    self._tick_for_host()
            self._games.report_saves()
            self._games.seats.save()
            pace.forget_the_gone()
            if self._voices:
                self._voices.attend(self._simulation)
            beat = metronome.beats(pace.interval)
            self._tick_for_host()
            self._turn(beat, ticks=not pace.is_hosts and (pace.is_skipping or beat) and self._wants_tick)
            if sampler.beats(_SAMPLE_SECONDS):
                self._lobby.count_play()
                self._gateway.report(queries.sample(self._simulation, self._lobby, self._vitals))
        self._vitals.overload.restore(self._simulation)

    def _turn(self, beat: bool, *, ticks: bool) -> None:
        pace = self._pace
        began, skipping = time.perf_counter(), pace.is_skipping
        allowed_ms = None if skipping or pace.is_hosts else 1000 * pace.interval
        ticked = ticks and self._tick()
        if ticked and self._host_link:
            self._host_link.show(self._simulation)
        if beat or skipping != pace.is_skipping:
            self._gateway.pulse()
            if self._settings.single_player:
                self._games.note_arrivals(self._lobby.news)
            with self._vitals.spending("snapshots"), self._gateway.together():
                self._show_players(self._lobby.players)
            with self._vitals.spending("feeds"):
                self._show_operators()
        elif ticked:  # a skip passes over most snapshots, but not those with words for their player
            self._show_players([one for one in self._lobby.players if one.observer and one.observer.has_news])
        if ticked:
            self._account(1000 * (time.perf_counter() - began), allowed_ms)
        elif beat:
            attend_workers(self._simulation)

    def _tick_for_host(self) -> None:
        if self._owed and self._owed[0] is not self._lobby.host:
            self._owed = None
        if self._owed:
            host, request, ticks = self._owed
            self._turn(True, ticks=True)
            self._owed = (host, request, ticks - 1) if ticks > 1 else None
            if not self._owed:
                host.answer(request, self._simulation.tick)

    @property
    def _host_link(self) -> HostLink | None:
        return self._link if self._link and self._link.session is self._lobby.host else None

    @property
    def _wants_tick(self) -> bool:
        is_running = self._pace.is_skipping or self._pace.speed != "paused"
        return is_running or self._needs_tick or self._lobby.needs_tick or self._orders.needs_tick

    def _tick(self) -> bool:
        simulation = self._simulation
        if any(not isinstance(item, SetBudgets) for item in authority_of(simulation).waiting):
            # A resumed or loaded game has its next tick ordered already. The lobby's inputs would undo those.
            simulation.step()
            return True
        self._lobby.before_tick()
        if not self._wants_tick and not authority_of(simulation).waiting:
            return False  # it was only for someone who has been turned away
        self._needs_tick = False
        if link := self._host_link:
            link.before_tick(simulation)
        else:
            hand_back_all(simulation)
        self._orders.before_tick(simulation)
        refusals = simulation.step()
        if link:
            link.after_tick(refusals)
        self._vitals.add_tick(stopwatch_of(simulation))
        self._orders.after_tick(simulation.tick, refusals)
        self._lobby.after_tick(refusals)
        for player in self._lobby.players:
            player.observer = player.observer or simulation.observer(player.character)
        self._pace.forget_the_gone()
        self._pace.after_tick(simulation.tick)
        self._publish("claims", lambda: [telling._asdict() for telling in simulation.minds().tellings()])
        return True

    def _account(self, spent_ms: float, allowed_ms: float | None) -> None:
        """A tick that is skipped through has no time allowed, and cannot overrun."""
        overran = allowed_ms is not None and spent_ms > allowed_ms
        self._vitals.add_turn(spent_ms, overran=overran)
        if allowed_ms is not None:
            self._vitals.overload.note(self._simulation, spent_ms, allowed_ms)
        timing = {"tick_ms": round(spent_ms, 3), "overran": overran}
        self._publish("ticks", lambda: [queries.tick_row(self._simulation) | timing])

    def _show_players(self, players: list[Player]) -> None:
        speed, skipping, now = self._pace.speed, self._pace.is_skipping, time.monotonic()
        votes = self._pace.skip_votes
        state = self._simulation.tick, speed, skipping, votes
        for player in players:
            if player.observer and (player.shown != state or now - player.shown_at >= HEARTBEAT_SECONDS):
                heading = {"type": "snapshot", "ack": player.ack, "sim_speed": speed}
                snapshot = cast(Snapshot, heading | player.observer.look())
                if player.ids:
                    pack = authority_of(self._simulation).context.pack
                    snapshot = cast(Snapshot, wire_snapshot(snapshot, player.ids, pack))
                if skipping:
                    snapshot["skipping"] = True
                if votes:
                    snapshot["skip_votes"] = votes
                if self._voices:
                    self._voices.note(player, snapshot)
                player.shown, player.shown_at = state, now
                player.send(snapshot)

    def _show_operators(self) -> None:
        news, self._lobby.news = self._lobby.news, []
        self._publish("players", lambda: news)
        pace = self._pace
        motion = Motion.SKIPPING if pace.is_skipping else Motion.AT_REST if pace.speed == "paused" else Motion.RUNNING
        for operator in self._lobby.operators:
            for event in operator.feeds.events(authority_of(self._simulation), motion):
                operator.send(event)

    def _publish(self, topic: Topic, source: Source) -> None:
        listeners = [operator for operator in self._lobby.operators if topic in operator.feeds]
        if listeners and (rows := source()):
            for operator in listeners:
                operator.send({"type": "event", "topic": topic, "tick": self._simulation.tick, "rows": rows})

    def _follow_vitals(self) -> Source:
        gauge = Gauge(self._vitals)
        return lambda: [queries.vitals_row(self._simulation, self._pace, gauge)]

    def _session(self, client: int, hello: requests.Hello) -> Session:
        if hello.role in ("operator", "host"):
            return (Host if hello.role == "host" else Operator)(
                client, hello, self._gateway, Feeds(self._follow_vitals)
            )
        return (Player if hello.role == "player" else Session)(client, hello, self._gateway)

    def _receive(self, client: int, request: requests.Request | None) -> None:
        session = self._lobby.sessions.get(client)
        if request is None:
            self._lobby.forget(client)
        elif session is None:
            if isinstance(request, requests.Hello):  # anything else is from someone who has just been dismissed
                self._lobby.enter(session := self._session(client, request))
                if isinstance(session, Host):
                    self._link = HostLink(session)
                    self._link.show(self._simulation)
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
        tick, may_save = self._simulation.tick, isinstance(session, Operator) or self._settings.single_player
        if isinstance(session, Player):
            if not session.is_welcome:
                raise ProtocolError("not_allowed", "wait for the welcome")
            self._games.seats.confirm(session.character)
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
                    self._lobby.retire(session.character)
                self._lobby.dismiss(session, result(request, tick))
            case requests.Say() if isinstance(session, Player) and self._voices:
                self._voices.hear(session, request, self._simulation)
            case _ if may_save and isinstance(request, requests.GameRequest):
                self._manage_games(session, request)
            case _ if isinstance(session, Host) and isinstance(request, requests.HostRequest):
                self._obey_host(session, request)
            case _ if isinstance(session, Operator) and isinstance(request, Command):
                self._orders.add_command(session, request)
            case requests.Kick() if isinstance(session, Operator):
                self._lobby.kick(request.target, for_good=request.for_good)
                session.answer(request, tick)
            case requests.Query() if isinstance(session, Operator):
                rows = queries.answer(request, self._simulation, self._lobby, self._pace, self._vitals)
                session.answer(request, tick, rows)
            case requests.Subscribe() if isinstance(session, Operator):
                session.feeds.subscribe(request, authority_of(self._simulation))
                session.answer(request, tick)
            case _:
                raise ProtocolError("not_allowed", f"{request.type} is not for this {session.hello.role} to send")

    def _obey_host(self, host: Host, request: requests.HostRequest) -> None:
        assert self._link
        if isinstance(request, requests.Drive):
            self._link.add(request, self._simulation)
        elif isinstance(request, requests.Tick):
            if not host.hello.owns_clock:
                raise ProtocolError("not_allowed", "to ask for ticks, say hello with owns_clock")
            if self._owed and self._owed[0] is host:
                raise ProtocolError("busy", "the ticks that you asked for last are still running")
            self._owed = host, request, request.ticks
        elif (level := self._link.add_level(request)) is None:
            host.answer(request, self._simulation.tick)
        else:
            self._change_game(host, request, partial(self._games.begin_level, level, request.seed))

    def _manage_games(self, session: Session, request: requests.GameRequest) -> None:
        games, before = self._games, self._simulation
        if isinstance(request, requests.Games):
            session.answer(request, before.tick, games.listing())
        elif isinstance(request, requests.Save):
            games.save(session, request)
        elif (is_visitor := not isinstance(session, Player | Operator)) and self._lobby.players:
            raise ProtocolError("full", "this game is being played on another connection; leave it there first")
        else:
            self._change_game(session, request, partial(games.open, request, keep_progress=is_visitor))

    def _change_game(self, session: Session, request: requests.Request, change: Callable[[], None]) -> None:
        games, before, tick = self._games, self._simulation, self._simulation.tick
        change()
        self._pace.cancel_all_skips(tick)
        self._orders.drop_all()
        if link := self._host_link:
            link.forget()
            link.show(games.simulation)
        assert games.simulation.game
        session.answer(request, games.simulation.tick, [{"game": games.simulation.game.name}])
        if games.simulation is not before:
            self._lobby.move_to(games.simulation, games.seats, games.id_secret)
        for player in self._lobby.players:
            player.observer, player.shown, self._needs_tick = None, (), True
