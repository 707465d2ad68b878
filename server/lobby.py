"""Seats players, and keeps the world's attended characters the same as the connected ones.

Nothing is submitted until just before a tick, so that no load can come between an input and its tick.
"""

import logging

from ..api import BadInputError, Refusal, Release, Simulation, Take
from ..content.findings import suggest
from ..coordinator.inputs import check_appearance
from ..protocol.frames import ProtocolError
from ..protocol.limits import CHARACTERS, PROTOCOL
from ..protocol.replies import Reply, Welcome, error
from ..state.characters import FIRST_CAST
from .seats import Seat, Seats
from .sessions import Operator, Player, Session
from .settings import Settings

_LONGEST_TITLE = 200

log = logging.getLogger("reachsim")


class Lobby:
    def __init__(self, settings: Settings, simulation: Simulation, seats: Seats) -> None:
        self._settings, self._simulation, self._seats = settings, simulation, seats
        self.sessions: dict[int, Session] = {}
        self.news: list[dict[str, object]] = []  # of joins and leaves, until the server takes it
        self._retiring: list[int] = []

    @property
    def players(self) -> list[Player]:
        return [session for session in self.sessions.values() if isinstance(session, Player)]

    @property
    def operators(self) -> list[Operator]:
        return [session for session in self.sessions.values() if isinstance(session, Operator)]

    @property
    def needs_tick(self) -> bool:
        return bool(self._retiring) or any(not player.is_welcome for player in self.players)

    def enter(self, session: Session) -> None:
        self.sessions[session.client] = session
        if not isinstance(session, Player):
            session.send(self._welcome(session))

    def forget(self, client: int) -> None:
        if isinstance(player := self.sessions.pop(client, None), Player) and player.is_welcome:
            self._note(player, "left")

    def dismiss(self, session: Session, reply: Reply) -> None:
        session.door.dismiss(session.client, reply)
        self.forget(session.client)

    def retire(self, who: int) -> None:
        """Their character becomes an NPC, and their token is void."""
        self._seats.give_up(who)
        self._retiring.append(who)

    def kick(self, who: int, *, for_good: bool) -> None:
        player = next((player for player in self.players if player.character == who and player.is_welcome), None)
        if for_good and self._seats.of(who):
            self.retire(who)
        elif not player:
            raise ProtocolError("bad_message", f"no {'' if for_good else 'connected '}player has character {who}")
        log.info("the player of character %d is kicked%s", who, " for good" * for_good)
        if player:
            self.dismiss(player, error("kicked", "the host has sent you away"))

    def move_to(self, simulation: Simulation, seats: Seats) -> None:
        """To another game. The single player comes along; other players' tokens mean nothing there."""
        self._simulation, self._seats, self._retiring = simulation, seats, []
        for player in self.players:
            if self._settings.single_player:
                player.hello = player.hello.model_copy(update={"token": None})
                player.character, player.is_welcome, player.observer = 0, False, None
            else:
                self.dismiss(player, error("game_changed", "the host has opened another game"))

    def before_tick(self) -> None:
        simulation, retiring, self._retiring = self._simulation, self._retiring, []
        attended = {who: at_controls for who, at_controls in simulation.players.items() if who not in retiring}
        for who in retiring:
            simulation.submit(Release(who, for_good=True))
        joined = set()
        for player in self.players:
            if not player.character:
                try:
                    joined |= self._seat(player, list(attended))
                except ProtocolError as problem:
                    self.dismiss(player, error(problem.code, str(problem)))
                except BadInputError as problem:
                    self.dismiss(player, error("bad_message", str(problem)))
        connected = {player.character for player in self.players}
        for who in attended:
            if attended[who] and who not in connected:
                simulation.submit(Release(who))
        for who in sorted(connected - joined):
            if who < FIRST_CAST and who not in attended:  # the loaded save is from before they joined
                seat = self._seats.of(who) or Seat(who)
                simulation.join(character=who, start=seat.start, name=seat.name, appearance=seat.appearance)
            elif not attended.get(who):
                simulation.submit(Take(who))

    def after_tick(self, refusals: list[Refusal]) -> None:
        attended = self._simulation.players
        for player in self.players:
            if not attended.get(player.character):
                codes = [item.code for item in refusals if getattr(item.input, "character", 0) == player.character]
                if player.is_new and not player.is_welcome:
                    self._seats.give_up(player.character)
                if {"no_room", "solid"} & {*codes}:
                    self.dismiss(player, error("no_room", "there is no room for your character to stand"))
                else:
                    self.dismiss(player, error("gone", "your character is no longer in the world"))
            elif not player.is_welcome:
                player.is_welcome = True
                player.send(self._welcome(player))
                self._note(player, "joined")

    def _seat(self, player: Player, owned: list[int]) -> set[int]:
        """Returns the character if they have been made to join here."""
        hello, others, joined = player.hello, [other for other in self.players if other.character], set()
        if hello.token:
            if (seat := self._seats.for_token(hello.token)) is None:
                raise ProtocolError("bad_token", "that token is not for any character of this game")
        elif self._settings.single_player and owned:
            seat = self._seats.of(owned[0]) or Seat(owned[0])
        else:
            seat = None
        returning = seat.character if seat and hello.token else 0
        if self._settings.single_player and any(other.character != returning for other in others):
            raise ProtocolError("full", "this is a single-player game, and it has its player")
        if seat is None:
            seat, player.is_new = self._new_seat(player), True
            joined = {seat.character} if seat.character < FIRST_CAST else set()
        for other in others:
            if other.character == seat.character:
                self.dismiss(other, error("replaced", "your character has been taken up on another connection"))
        player.token = hello.token or self._seats.issue(seat)
        player.character, player.ack, player.last_seq = seat.character, seat.ack, seat.ack
        return joined

    def _new_seat(self, player: Player) -> Seat:
        key, name = player.hello.character or None, player.hello.name or None
        starts, parts = self._simulation.starts, self._simulation.playable
        if len(self._seats) >= CHARACTERS:
            raise ProtocolError("full", f"this game has {CHARACTERS:,} players' characters already")
        if key in parts:
            if self._seats.of(parts[key]):
                raise ProtocolError("taken", "someone else plays that character")
            if player.hello.appearance:
                raise ProtocolError("bad_appearance", "a part in the story has its own appearance; leave it out")
            return Seat(parts[key])
        if key is not None and key not in starts:
            known = [*starts, *parts]
            raise ProtocolError("unknown_character", f"the characters are {', '.join(known)}{suggest(key, known)}")
        start, appearance = key or next(iter(starts), None), player.hello.appearance
        try:
            check_appearance(self._simulation.appearance, appearance or {})
        except BadInputError as problem:
            raise ProtocolError("bad_appearance", str(problem)) from None
        return Seat(self._simulation.join(start=start, name=name, appearance=appearance), name, start, appearance)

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
        if session.hello.role == "visitor":
            free = [key for key, who in self._simulation.playable.items() if not self._seats.of(who)]
            welcome["characters"] = [*self._simulation.starts, *free]
            welcome["appearance"] = self._simulation.appearance
        if isinstance(session, Player):
            welcome.update({"entity_id": session.character, "token": session.token, "ack": session.ack})
        return welcome

    def _note(self, player: Player, event: str) -> None:
        log.info("the player of character %d %s", player.character, event)
        self.news.append({"entity_id": player.character, "event": event})
