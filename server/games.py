"""The game that is being played, and the host's requests to list, save and change it.

Games and saves are named, never given as paths, so that a client reaches nothing that the listing does not show.
"""

import gc
import logging
import shutil
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

import orjson

from ..api import ReachsimError, RunError, Simulation, list_games
from ..api.saves import GameEntry
from ..content.loader import read_pack
from ..protocol.frames import ProtocolError
from ..protocol.replies import NewGameOffer
from ..protocol.requests import Load, NewGame, Save
from ..state.errors import BadInputError
from ..storage.game import QUICKSAVE, new_game_folder
from .id_cipher import id_secret_of
from .seats import Seats
from .sessions import Session

_CAPTION, _LONGEST_CAPTION = "caption.json", 200

log = logging.getLogger("reachsim")


class Opener(Protocol):
    def __call__(
        self, folder: Path, save: Path | None, seed: int | None, level: dict[str, Any] | None = None
    ) -> Simulation:
        """With a seed, the game is new."""


class Games:
    def __init__(
        self, simulation: Simulation, saves: Path, opener: Opener, *, on_trial: bool, opaque_ids: bool = False
    ) -> None:
        """A game on trial is deleted if it is left without a tick or a save."""
        self._saves, self._opener, self._on_trial, self._opaque_ids = saves, opener, on_trial, opaque_ids
        self._saving: list[tuple[Session, Save, int, Future[Path]]] = []
        self.simulation = simulation
        self.id_secret, self.seats = self._secret_and_seats(simulation)

    def listing(self) -> Iterator[dict[str, Any]]:
        """Each game, the latest first, followed by its saves."""
        for name, game in self._by_name().items():
            row = {"game": name, "current": game.folder == self.simulation.game}
            now = {
                "tick": self.simulation.tick,
                "clock": self.simulation.clock,
                "joined": bool(self.simulation.players),
            }
            whole = {"save": None, "modified": game.modified.isoformat()} | _caption(game.folder)
            yield row | whole | (now if row["current"] else {})
            for save in game.saves:
                about = {"tick": save.tick, "clock": save.clock, "problem": save.problem}
                yield row | {"save": save.file.name, "modified": save.modified.isoformat()} | about

    def note_arrivals(self, news: list[dict[str, Any]]) -> None:
        """Whose game it is, where a menu can read that without opening it."""
        simulation = self.simulation
        assert simulation.game
        for who in (entry["entity_id"] for entry in news if entry["event"] == "joined"):
            caption = {"title": simulation.title, "player": simulation.minds().name(who)}
            with suppress(OSError):  # a full disk is reported by whoever needs it more
                (simulation.game / _CAPTION).write_bytes(orjson.dumps(caption))

    def save(self, session: Session, request: Save) -> None:
        if len(self._saving) >= 2:
            raise ProtocolError("busy", "two saves are still being written")
        self._on_trial = False
        written = self.simulation.quicksave() if request.quick else self.simulation.save()
        self._saving.append((session, request, self.simulation.tick, written))

    def report_saves(self, *, wait: bool = False) -> None:
        while self._saving and (wait or self._saving[0][3].done()):
            session, request, tick, written = self._saving.pop(0)
            try:
                file = written.result()
            except ReachsimError as problem:
                log.warning("%s", problem)
                session.complain(request.seq, "failed", str(problem))
            else:
                session.answer(request, tick, [{"game": file.parent.name, "save": file.name}])

    def open(self, request: Load | NewGame, *, keep_progress: bool) -> None:
        """If it fails, the game that was being played goes on. One that is left for another is always kept."""
        self.report_saves(wait=True)
        if isinstance(request, NewGame):
            seed = self.simulation.seed if request.seed is None else request.seed
            self._change_to(self._opener(new_game_folder(seed, self._saves), None, seed))
            return
        games, current = self._by_name(), self.simulation.game
        assert current
        if (game := games.get(request.game or current.name)) is None:
            raise ProtocolError("not_found", "there is no game of that name")
        name = request.save or (None if request.game else QUICKSAVE)
        file = next((save.file for save in game.saves if save.file.name == name), None)
        if name and file is None:
            raise ProtocolError("not_found", "that game has no save of that name")
        if game.folder != current:
            self._change_to(self._opener(game.folder, file, None))
        elif file:
            self._on_trial = False
            if keep_progress and self.simulation.tick not in [save.tick for save in game.saves]:
                self.simulation.save().result()
            self.simulation.load(file)

    def begin_level(self, level: dict[str, Any], seed: int | None) -> None:
        self.report_saves(wait=True)
        folder = new_game_folder(seed := self.simulation.seed if seed is None else seed, self._saves)
        self._change_to(self._opener(folder, None, seed, level))

    def close(self) -> None:
        self.report_saves(wait=True)
        unwanted, self._on_trial = self._on_trial and self.simulation.tick == 0, False
        self.seats.close()
        self.simulation.close()
        if unwanted and self.simulation.game:
            shutil.rmtree(self.simulation.game)

    def _change_to(self, simulation: Simulation) -> None:
        id_secret, seats = self._secret_and_seats(simulation)
        try:
            self.close()
        except RunError as problem:
            log.warning("on leaving %s, %s", self.simulation.game, problem)
        self.simulation, self.id_secret, self.seats = simulation, id_secret, seats
        gc.unfreeze()  # or the first game's state would never be collected
        gc.collect()
        gc.freeze()

    def _secret_and_seats(self, simulation: Simulation) -> tuple[bytes | None, Seats]:
        assert simulation.game
        try:
            return id_secret_of(simulation.game) if self._opaque_ids else None, Seats(simulation.game)
        except BaseException:
            simulation.close()
            raise

    def _by_name(self) -> dict[str, GameEntry]:
        games = [*(list_games(self._saves) if self._saves.is_dir() else []), *list_games(self.simulation.game)]
        return {game.folder.name: game for game in sorted(games, key=lambda game: game.modified, reverse=True)} | {
            games[-1].folder.name: games[-1]  # the current game may lie elsewhere, and share a name
        }


def _caption(game: Path) -> dict[str, str]:
    """It is only a help, so a game whose caption cannot be read is listed without."""
    try:
        caption = orjson.loads((game / _CAPTION).read_bytes())
        return {key: str(caption[key])[:_LONGEST_CAPTION] for key in ("title", "player")}
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, TypeError, KeyError):
        log.warning("%s cannot be read; it is written again when its player next joins", game / _CAPTION)
        return {}


def new_game_offer(folder: Path | None) -> NewGameOffer | None:
    """None if the pack is faulty, which need not stop a saved game."""
    try:
        pack = read_pack(folder).sound().pack
    except BadInputError:
        return None
    parts = [key for key, part in pack.cast.items() if part.playable]
    appearance = {trait: list(values) for trait, values in pack.appearance.items()}
    return {"title": pack.name, "characters": [*pack.starts, *parts], "appearance": appearance}
