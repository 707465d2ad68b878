"""Saves and games at rest: look into one, list them, upgrade one, or run a journal again."""

import logging
import weakref
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from datetime import datetime
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..content.features import import_features, shipped_names
from ..content.loader import pack_from_data
from ..coordinator.authority import Authority
from ..coordinator.host import Host, Progress
from ..coordinator.persistence.recorder import Retention
from ..coordinator.persistence.replay import Rerun
from ..coordinator.persistence.saves import (
    back_up,
    current_branch,
    open_checkpoint,
    open_saved,
    pack_of,
    reading,
    save_target,
    start_save,
)
from ..state.errors import BadInputError, RunError
from ..state.features.inputs import whole
from ..state.rules.rulebook import Rulebook
from ..state.versions import SIMULATION_VERSION
from ..storage.branch import Branch
from ..storage.game import Game, branches_of, games_folder, is_game
from ..storage.saves import opened, read_heading
from .packs import PathText, Rules, open_pack, rules_of, rules_of_game, switched_off
from .simulation import MAX_WORKERS
from .view import View

log = logging.getLogger("reachsim")


class Save(View):
    """A save, a checkpoint, or a game folder's latest checkpoint, to read. It needs none of the game's own rules."""

    def __init__(self, path: PathText, pack: PathText | None = None) -> None:
        """With its `pack`, the values and reasons of the game's own rules have their names."""
        kept = pack_of(Path(path))
        if pack is None:
            shipped = import_features(name for name in kept.features if name in shipped_names())
            book = Rulebook(shipped.rules, shipped)
        else:
            book = rules_of_game(kept, open_pack(pack), None)
        self._state = open_saved(book, Path(path))
        self._close = weakref.finalize(self._state, self._state.store.close)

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


class Upgraded(NamedTuple):
    save: Path
    backup: Path | None  # None if there was nothing to do
    changes: list[str]
    not_carried: list[str]


def upgrade(
    save: PathText, pack: PathText, *, rules: Rules = None, progress: Progress = lambda what, done, total: None
) -> Upgraded:
    """Carry a save, or a game's folder, onto an edited pack and its rules. If it is refused, nothing changes."""
    path, edited = Path(save), open_pack(pack)
    with reading(path) as (state, _):
        if not path.is_dir() and not state.heading.has_records:
            raise BadInputError(f"{path} is a checkpoint: upgrade its game's folder instead")
    with closing(Host(rules_of(edited, rules), Game(path) if path.is_dir() else None, Retention(), 5.0)) as host:
        host.upgrade_to = edited
        host.start(0, progress)
        if host.game and (branch := host.game.branch):
            host.resume(branch, partial(progress, "Resuming"))
            host.leave()
        else:
            host.load(path)
            if host.upgrade and host.upgrade.changes:
                with reading(path) as saved:
                    host.backup = back_up(*saved, path)
                start_save(host.authority, path).result()
    assert host.upgrade
    return Upgraded(path, host.backup, host.upgrade.changes, host.upgrade.not_carried)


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


class Unchecked(NamedTuple):
    """Ticks that were played under an older simulation version, whose hashes today's rules do not give."""

    branch: int
    start: int
    tick: int
    simulation_version: int


class _Outcome(NamedTuple):
    start: int
    tick: int
    hash: str
    diverged_at: int | None  # the first tick whose hash differs, although the rules are the same
    other_rules: bool
    differs_at: int | None  # the first tick whose hash differs, for whatever reason


class Replay(_Outcome):
    """It unpacks as those six fields, and has these by name only."""

    compared: bool = True  # False if the branch that was run is of an older simulation version
    unchecked: Sequence[Unchecked] = ()


def replay(
    game: PathText,
    *,
    start: int | None = None,
    to: int | None = None,
    branch: int | None = None,
    save: PathText | None = None,
    pack: PathText | None = None,
    rules: Rules = None,
    workers: int = 0,
    progress: Progress = lambda what, done, total: None,
) -> Replay:
    """Run a game's journal again, changing nothing in its folder.

    It begins at the last checkpoint at or before `start`, by default the earliest that is kept. It ends at `to`, by
    default the first tick that differs or the journal's last, and writes that tick to `save`. A game with rules of
    its own needs its `pack`. Rules that were switched off when the branch was played stay off. Ticks of an older
    simulation version are run but not compared.
    """
    history = current_branch(Path(game), branch)
    ticks = list(history.checkpoints())
    for name, tick in ("start", start), ("end", to):
        if tick is not None and tick < ticks[0]:
            raise BadInputError(f"a replay cannot {name} at tick {tick:,}: the journal begins at {ticks[0]:,}")
    usable = [tick for tick in ticks if all(limit is None or tick <= limit for limit in (start, to))]
    state = history.first_sound_checkpoint(usable if start is None else usable[::-1])
    first, stop_early = state.heading.tick, to is None
    entries = list(islice(journal := history.journal(state), None if to is None else to - first))
    last = max([first, *(entry.tick for entry in entries if entry.hash is not None)])
    if last < (ticks[-1] if to is None else to):
        raise BadInputError(f"the journal ends at tick {last:,}, before {ticks[-1] if to is None else to:,}")
    if to is None and (loss := history.loss(state, journal)):
        log.warning("%s", loss)
    if save is not None:
        save_target(Path(save))

    book = rules_of_game(pack_from_data(state.pack, str(game)), None if pack is None else open_pack(pack), rules)
    book = switched_off(book, {*state.heading.without_rules} & {name for rule in book.rules for name in rule.names})
    rerun = Rerun(other_rules=state.heading.rules != book.digest)
    with closing(Host(book, None, Retention(), 5.0)) as host:
        host.start(whole("workers", workers, 0, MAX_WORKERS), progress)
        host.adopt(authority := open_checkpoint(book, history, state))
        host.dispatcher.wait_for_all()
        for _ in rerun.follow(host.coordinator, entries):
            progress("Replaying", authority.tick - first, last - first)
            if rerun.differs_at and stop_early:
                break
        if save is not None:
            start_save(authority, Path(save)).result()
    diverged_at = None if rerun.other_rules else rerun.differs_at
    result = Replay(first, authority.tick, f"{authority.hash:016x}", diverged_at, rerun.other_rules, rerun.differs_at)
    branches, result.compared = branches_of(Path(game)), state.heading.simulation == SIMULATION_VERSION
    result.unchecked = [
        stretch
        for number in (branches if branch is None else [branch])
        for stretch in _unchecked(number, branches[number])
    ]
    return result


def _unchecked(number: int, branch: Branch) -> Iterator[Unchecked]:
    """A branch is all of one version, since an older game goes on in a new one."""
    ticks = list(branch.checkpoints())
    with suppress(BadInputError), opened(file := branch.checkpoints()[ticks[-1]]) as stream:
        if (version := read_heading(stream, str(file)).simulation) < SIMULATION_VERSION:
            yield Unchecked(number, ticks[0], branch.history().entries[-1].tick - 1, version)
