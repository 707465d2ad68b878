"""Seats players, and keeps the world's attended characters the same as the connected ones.

Nothing is submitted until just before a tick, so that no load can come between an input and its tick. A tick does
nothing for a character whose player is away.
"""

import logging
import time

from ..api import BadInputError, Refusal, Release, RunError, Simulation, Take
from ..api.simulation import host_of
from ..api.view import authority_of
from ..content.reading.findings import suggest
from ..coordinator.inputs.new_names import check_new_name
from ..coordinator.inputs.types import check_appearance, given_name
from ..protocol.frames import ProtocolError
from ..protocol.limits import CHARACTERS, PROTOCOL
from ..protocol.replies import Reply, Welcome, error
from ..state.characters import FIRST_CAST, Control
from ..state.limits import Limit, Policy
from .id_cipher import IdCipher
from .seats import Seat, Seats
from .sessions import Host, Operator, Player, Session
from .settings import Settings

_LONGEST_TITLE = 200
_COUNT_PLAY_SECONDS = 60

SEATS = Limit("seats", Policy.KEEP_BEST, "a served game has seats for 1,000 players' characters")

log = logging.getLogger("reachsim")


class Lobby:
    def __init__(self, settings: Settings, simulation: Simulation, seats: Seats, id_secret: bytes | None) -> None:
        self._settings, self._simulation, self._seats, self._id_secret = settings, simulation, seats, id_secret
        self.sessions: dict[int, Session] = {}
        self.news: list[dict[str, object]] = []  # of joins and leaves, until the server takes it
        self._retiring: list[int] = []
        self._host: Host | None = None
        self._match_seats_to_game()

    @property
    def players(self) -> list[Player]:
        return [session for session in self.sessions.values() if isinstance(session, Player)]

    @property
    def operators(self) -> list[Operator]:
        return [session for session in self.sessions.values() if isinstance(session, Operator)]

    @property
    def host(self) -> Host | None:
        return self._host if self._host and self.sessions.get(self._host.client) is self._host else None

    @property
    def needs_tick(self) -> bool:
        return bool(self._retiring) or any(not player.is_welcome for player in self.players)

    def enter(self, session: Session) -> None:
        if isinstance(session, Host):
            if self.host:
                self.dismiss(self.host, error("replaced", "another host has connected"))
            self._host = session
        self.sessions[session.client] = session
        if not isinstance(session, Player):
            session.send(self._welcome(session))

    def forget(self, client: int) -> None:
        if isinstance(player := self.sessions.pop(client, None), Player) and player.is_welcome:
            self._count_play(player)
            self._note(player, "left")

    def count_play(self) -> None:
        """Now and then, so that a crash does not make those who were playing look long gone."""
        for player in self.players:
            if player.is_welcome and time.monotonic() - player.counted_at > _COUNT_PLAY_SECONDS:
                self._count_play(player)

    def dismiss(self, session: Session, reply: Reply) -> None:
        session.gateway.dismiss(session.client, reply)
        self.forget(session.client)

    def retire(self, who: int) -> None:
        """Their character becomes an NPC, and their token is void."""
        self._seats.give_up(who)
        self._retiring.append(who)

    def kick(self, who: int, *, for_good: bool) -> None:
        player = next((player for player in self.players if player.character == who and player.is_welcome), None)
        if for_good and (self._seats.of(who) or who in self._simulation.players):
            self.retire(who)
        elif not player:
            raise ProtocolError("bad_message", f"no {'' if for_good else 'connected '}player has character {who}")
        log.info("the player of character %d is kicked%s", who, " for good" * for_good)
        if player:
            self.dismiss(player, error("kicked", "the host has sent you away"))

    def move_to(self, simulation: Simulation, seats: Seats, id_secret: bytes | None) -> None:
        """To another game. The single player comes along; other players' tokens mean nothing there."""
        self._simulation, self._seats, self._id_secret, self._retiring = simulation, seats, id_secret, []
        self._match_seats_to_game()
        for player in self.players:
            if self._settings.single_player:
                player.hello = player.hello.model_copy(update={"token": None})
                player.character, player.is_welcome, player.observer = 0, False, None
            else:
                self.dismiss(player, error("game_changed", "the host has opened another game"))

    def before_tick(self) -> None:
        simulation, attended = self._simulation, self._attended()
        for who in self._retiring:
            # A part's count starts again when it has its next player.
            host_of(simulation).submit([Release(who, for_good=True)], {who: 0} if who < FIRST_CAST else {})
            attended.discard(who)
        retired, self._retiring = self._retiring, []
        # Those who return come first, so that no newcomer takes a seat from under them.
        for player in sorted(self.players, key=lambda player: not player.hello.token):
            if not player.character:
                try:
                    self._seat(player, retired)
                except ProtocolError as problem:
                    self.dismiss(player, error(problem.code, str(problem)))
                except BadInputError as problem:
                    self.dismiss(player, error("bad_message", str(problem)))
        connected = {player.character for player in self.players}
        for who in sorted(attended - connected):
            simulation.submit(Release(who))
        if arriving := [player for player in self.players if player.character not in attended]:
            owned = simulation.players
            for player in sorted(arriving, key=lambda player: player.character):
                self._bring_in(player, is_in_world=player.character >= FIRST_CAST or player.character in owned)

    def after_tick(self, refusals: list[Refusal]) -> None:
        attended = self._attended()
        for player in self.players:
            if player.character not in attended:
                codes = [item.code for item in refusals if getattr(item.input, "character", 0) == player.character]
                if player.is_new and not player.is_welcome:
                    self._seats.give_up(player.character)
                if {"no_room", "solid"} & {*codes}:
                    self.dismiss(player, error("no_room", "there is no room for your character to stand"))
                else:
                    self.dismiss(player, error("gone", "your character is no longer in the world"))
            elif not player.is_welcome:
                player.is_welcome, player.counted_at = True, time.monotonic()
                player.send(self._welcome(player))
                self._note(player, "joined")

    def _attended(self) -> set[int]:
        """The players' characters with someone at the controls. Those are always Active."""
        active = authority_of(self._simulation).characters.active
        controls = active.column(Control)
        return set(active.ids[(controls["owned"] != 0) & (controls["controller"] != 0)].tolist())

    def _bring_in(self, player: Player, *, is_in_world: bool) -> None:
        """They are not in the world if they are new, or if a load or a power cut has undone their joining."""
        who = player.character
        if is_in_world:
            self._simulation.submit(Take(who))
            return
        seat = self._seats.of(who) or Seat(who)
        try:
            self._simulation.join(character=who, start=seat.start, name=seat.name, appearance=seat.appearance)
        except BadInputError as problem:
            self.dismiss(player, error("gone", player.censored(f"your character cannot join this game: {problem}")))

    def _seat(self, player: Player, retired: list[int]) -> None:
        hello, others, seat = player.hello, [other for other in self.players if other.character], None
        if hello.token:
            if (seat := self._seats.for_token(hello.token)) is None:
                raise ProtocolError("bad_token", "that token is not for any character of this game")
            self._seats.confirm(seat.character)
        elif self._settings.single_player and (
            owned := [who for who in self._simulation.players if who not in retired]
        ):
            seat = self._seats.of(owned[0]) or Seat(owned[0])
        returning = seat.character if seat and hello.token else 0
        if self._settings.single_player and any(other.character != returning for other in others):
            raise ProtocolError("full", "this is a single-player game, and it has its player")
        if seat is None:
            seat, player.is_new = self._new_seat(player), True
        for other in others:
            if other.character == seat.character:
                self.dismiss(other, error("replaced", "your character has been taken up on another connection"))
        player.token, player.character = hello.token or self._issue(seat), seat.character
        player.ids = IdCipher(self._id_secret, seat.character) if self._id_secret else None
        player.ack = player.last_seq = host_of(self._simulation).acks.get(seat.character, seat.ack)

    def _new_seat(self, player: Player) -> Seat:
        """It is on the disk before its character joins, so no crash leaves a character without one."""
        key, name, appearance = player.hello.character or None, player.hello.name or None, player.hello.appearance
        starts, parts, host = self._simulation.starts, self._simulation.playable, host_of(self._simulation)
        if key in parts:
            if self._is_taken(parts[key]):
                raise ProtocolError("taken", "someone else plays that character")
            if appearance:
                raise ProtocolError("bad_appearance", "a part in the story has its own appearance; leave it out")
            host.restart_acks(parts[key])
            return Seat(parts[key])
        if key is not None and key not in starts:
            known = [*starts, *parts]
            raise ProtocolError("unknown_character", f"the characters are {', '.join(known)}{suggest(key, known)}")
        try:
            check_appearance(self._simulation.appearance, appearance or {})
        except BadInputError as problem:
            raise ProtocolError("bad_appearance", str(problem)) from None
        if name is not None:
            check_new_name(given_name(name), host.authority.characters.cast_names.values())
        if host.last_joined + 1 >= FIRST_CAST:
            raise ProtocolError("full", "this game has no id left for another character")
        return Seat(host.new_id(), name, key or next(iter(starts), None), appearance)

    def _is_taken(self, part: int) -> bool:
        """A part whose player was never heard from may have lost its welcome, and with it the only token."""
        seat = self._seats.of(part)
        is_connected = any(player.character == part for player in self.players)
        return seat is not None and (seat.is_confirmed or is_connected or part in host_of(self._simulation).acks)

    def _issue(self, seat: Seat) -> str:
        """At the cap, someone who is away makes room."""
        is_full = len(self._seats) >= CHARACTERS and not self._seats.of(seat.character)
        spare = self._seats.least_missed({player.character for player in self.players}) if is_full else None
        if is_full and not spare:
            raise ProtocolError("full", f"this game has {CHARACTERS:,} players connected already")
        try:
            token = self._seats.issue(seat)
        except RunError as problem:
            log.warning("a player is turned away: %s", problem)
            raise ProtocolError("failed", "the server cannot record a new player just now") from None
        if spare:
            authority_of(self._simulation).runner.count_hit(SEATS)
            log.warning("there are %d seats, so character %d, who is away, becomes an NPC", CHARACTERS, spare.character)
            self.retire(spare.character)
        return token

    def _welcome(self, session: Session) -> Welcome:
        welcome: Welcome = {
            "type": "welcome",
            "protocol": PROTOCOL,
            "role": session.hello.role,
            "tps": self._settings.tps,
            "ticks_per_minute": self._simulation.ticks_per_minute,
            "title": self._simulation.title[:_LONGEST_TITLE],
            "single_player": self._settings.single_player,
        }
        if self._settings.voice:
            welcome["voice"] = True
        if session.hello.role == "visitor":
            free = [key for key, who in self._simulation.playable.items() if not self._is_taken(who)]
            welcome["characters"] = [*self._simulation.starts, *free]
            welcome["appearance"] = self._simulation.appearance
            if self._settings.new_game:
                welcome["new_game"] = self._settings.new_game
        if isinstance(session, Player):
            who = session.ids.to_wire(session.character) if session.ids else session.character
            welcome.update({"entity_id": who, "token": session.token, "ack": session.ack})
        return welcome

    def _count_play(self, player: Player) -> None:
        now = time.monotonic()
        self._seats.note_play(player.character, now - player.counted_at)
        player.counted_at = now

    def _match_seats_to_game(self) -> None:
        """Either may have come from a backup, or have been lost."""
        host_of(self._simulation).note_joined(max((who for who in self._seats if who < FIRST_CAST), default=0))
        unseated = [who for who in self._simulation.players if not self._seats.of(who)]
        if unseated and not self._settings.single_player:
            log.warning(
                "%s has no seat for %d of the players' characters, such as %d, so no token takes those back",
                *(self._seats.file, len(unseated), unseated[0]),
            )

    def _note(self, player: Player, event: str) -> None:
        log.info("the player of character %d %s", player.character, event)
        self.news.append({"entity_id": player.character, "event": event})
