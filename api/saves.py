"""Saves and games at rest: look into one, list them, or run a journal again."""

import weakref
from collections.abc import Iterable
from contextlib import closing
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..coordinator.authority import Authority
from ..coordinator.host import Host, Progress
from ..coordinator.inputs import whole
from ..coordinator.recorder import Retention
from ..coordinator.replay import Rerun
from ..coordinator.snapshots import current_branch, open_checkpoint, open_saved, save_target, start_save
from ..rules.book import BUILT_IN_RULES
from ..state.errors import BadInputError, RunError
from ..state.rulebook import Rulebook
from ..state.rules import Rule
from ..storage.game import games_folder, is_game
from ..storage.saves import opened, read_heading
from .maps import PathText
from .simulation import MAX_WORKERS
from .view import View


class Save(View):
    """A save, a checkpoint, or a game folder's latest checkpoint, to read. It needs none of the game's own rules."""

    def __init__(self, path: PathText) -> None:
        self._state = open_saved(Rulebook(BUILT_IN_RULES), Path(path))
        self._close = weakref.finalize(self, self._state.store.close)

    def close(self) -> None:
        self._close()

    @property
    def hash(self) -> str:
        return f"{self._state.hash_when_saved:016x}"

    @property
    def _authority(self) -> Authority:
        return self._state

    def _open_authority(self) -> Authority:
        if not self._close.alive:
            raise RunError("this save is closed")
        return self._state


class SaveEntry(NamedTuple):
    file: Path
    modified: datetime
    seed: int | None
    tick: int | None
    clock: str | None
    problem: str | None


class GameEntry(NamedTuple):
    folder: Path
    modified: datetime
    saves: list[SaveEntry]  # newest first


def list_games(folder: PathText | None = None) -> list[GameEntry]:
    """The games in a folder, by default the user's, with the one played last first."""
    root = games_folder() if folder is None else Path(folder)
    if folder is not None and not root.is_dir():
        raise BadInputError(f"there is no folder {root}")
    games = []
    for game in [root] if is_game(root) else filter(is_game, root.glob("*")):
        saves = sorted(map(_save_entry, game.glob("*.sav")), key=lambda save: save.modified, reverse=True)
        played = [game, *game.glob("*.sav"), *game.glob("branches/*")]
        games.append(GameEntry(game, max(map(_modified, played)), saves))
    return sorted(games, key=lambda game: game.modified, reverse=True)


def _save_entry(file: Path) -> SaveEntry:
    try:
        with opened(file) as stream:
            heading = read_heading(stream, file.name)
    except BadInputError as error:
        return SaveEntry(file, _modified(file), None, None, None, str(error))
    return SaveEntry(file, _modified(file), heading.seed, heading.tick, heading.clock, None)


def _modified(path: Path) -> datetime:
    return datetime.fromtimestamp(path.lstat().st_mtime).astimezone()


class Replay(NamedTuple):
    start: int
    tick: int
    hash: str
    diverged_at: int | None  # the first tick whose hash differs, although the rules are the same
    other_rules: bool
    differs_at: int | None  # the first tick whose hash differs, for whatever reason


def replay(
    game: PathText,
    *,
    start: int | None = None,
    to: int | None = None,
    branch: int | None = None,
    save: PathText | None = None,
    rules: Iterable[Rule] = BUILT_IN_RULES,
    workers: int = 0,
    progress: Progress = lambda what, done, total: None,
) -> Replay:
    """Run a game's journal again, changing nothing in its folder.

    It begins at the last checkpoint at or before `start`, by default the earliest that is kept. It ends at `to`, by
    default the first tick that differs or the journal's last, and writes that tick to `save`.
    """
    history, book = current_branch(Path(game), branch), Rulebook(rules)
    ticks = list(history.checkpoints())
    for name, tick in ("start", start), ("end", to):
        if tick is not None and tick < ticks[0]:
            raise BadInputError(f"a replay cannot {name} at tick {tick:,}: the journal begins at {ticks[0]:,}")
    usable = [tick for tick in ticks if all(limit is None or tick <= limit for limit in (start, to))]
    snapshot = history.first_sound_checkpoint(usable if start is None else usable[::-1])
    first, stop_early = snapshot.heading.tick, to is None
    entries = list(islice(history.journal(first), None if to is None else to - first))
    last = max([first, *(entry.tick for entry in entries if entry.hash is not None)])
    if last < (ticks[-1] if to is None else to):
        raise BadInputError(f"the journal ends at tick {last:,}, before {ticks[-1] if to is None else to:,}")
    if save is not None:
        save_target(Path(save))

    rerun = Rerun(other_rules=snapshot.heading.rules != book.digest)
    with closing(Host(book, None, Retention(), 5.0)) as host:
        host.start(whole("workers", workers, 0, MAX_WORKERS), progress)
        host.adopt(authority := open_checkpoint(book, history, snapshot))
        host.dispatcher.wait_for_all()
        for _ in rerun.follow(host.coordinator, entries):
            progress("Replaying", authority.tick - first, last - first)
            if rerun.differs_at and stop_early:
                break
        if save is not None:
            start_save(authority, Path(save)).result()
    diverged_at = None if rerun.other_rules else rerun.differs_at
    return Replay(first, authority.tick, f"{authority.hash:016x}", diverged_at, rerun.other_rules, rerun.differs_at)
