"""Keeps a game on disk as it is played: the journal, checkpoints and the autosave. Only the journal is on the tick."""

import logging
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import Any

from ..state.clock import LAST_TICK
from ..state.errors import BadInputError
from ..storage.branch import Branch
from ..storage.game import Game
from ..storage.journal import Journal
from ..storage.store import Store
from ..storage.stored import Stored
from .authority import Authority
from .inputs import Input, input_as_data, whole
from .snapshots import cause_of, start_save, take_snapshot


@dataclass(frozen=True)
class Retention:
    """The journal reaches back `checkpoints` × `checkpoint_ticks` ticks. An `autosave_ticks` of 0 means never."""

    checkpoints: int = 25
    checkpoint_ticks: int = 600
    autosave_ticks: int = 3000

    def __post_init__(self) -> None:
        whole("checkpoints", self.checkpoints, 2, 100_000)  # one to fall back on
        whole("checkpoint_ticks", self.checkpoint_ticks, 1, LAST_TICK)
        whole("autosave_ticks", self.autosave_ticks, 0, LAST_TICK)


def fork(game: Game, authority: Authority) -> Branch:
    """Begin a new branch of the game at this state, and move the state's store into it."""
    branch, tick = game.new_branch(authority.stage.seed), authority.tick
    store = Store(branch.database)
    try:
        authority.flush(lambda records: store.load(records, tick)).result()
        branch.write_checkpoint(take_snapshot(authority))
    except BaseException:
        store.close()
        raise
    authority.store.close()
    authority.ground.store = store
    game.prune_branches()
    return branch


class Recorder:
    def __init__(self, game: Game, branch: Branch, authority: Authority, retention: Retention) -> None:
        self._game, self._branch, self._authority, self._retention = game, branch, authority, retention
        self._journal = Journal(authority.book.digest)
        self._writing: list[Future[Any]] = []
        self._autosaved_at = authority.tick if game.has_autosave_of(branch) else -1
        authority.store.keep_from = min(branch.checkpoints())
        self._checkpointed_at = max(branch.checkpoints())
        self._checkpoint()

    def note_inputs(self, inputs: Iterable[Input]) -> None:
        self._journal.note_inputs([input_as_data(item) for item in inputs])

    def note_tick(self) -> None:
        tick, retention = self._authority.tick, self._retention
        self._journal.note_tick(tick, self._authority.hash)
        if tick % retention.checkpoint_ticks == 0:
            self._checkpoint()
        if retention.autosave_ticks and tick % retention.autosave_ticks == 0:
            self._autosave()

    def leave(self) -> None:
        """Have the game resume from here with nothing to run again."""
        self._checkpoint()
        if self._retention.autosave_ticks and self._autosaved_at != self._authority.tick:
            self._autosave()

    def close(self) -> None:
        wait(self._writing)
        self._journal.close()

    def _checkpoint(self) -> None:
        authority = self._authority
        self._journal.begin(
            self._branch.journal_file(authority.tick), [input_as_data(item) for item in authority.waiting]
        )
        if self._checkpointed_at == authority.tick:
            return
        self._checkpointed_at, snapshot, store = authority.tick, take_snapshot(authority), authority.store

        def write(_: Iterator[Stored]) -> None:
            self._journal.sync()  # so that no earlier checkpoint is left with a gap after it
            self._branch.write_checkpoint(snapshot)
            store.keep_from = self._branch.prune(self._retention.checkpoints)

        self._watch(authority.flush(write), f"the checkpoint at tick {authority.tick:,} failed: ")

    def _autosave(self) -> None:
        self._autosaved_at = self._authority.tick
        try:
            self._watch(start_save(self._authority, self._game.autosave_for(self._branch)), "")
        except (OSError, BadInputError) as error:
            logging.getLogger("reachsim").warning("the autosave failed: %s", cause_of(error))

    def _watch(self, writing: Future[Any], preface: str) -> None:
        """A failure is reported and the game goes on. A disk that falls behind holds the game up, not its memory."""

        def report(done: Future[Any]) -> None:
            if error := done.exception():
                logging.getLogger("reachsim").warning("%s%s", preface, cause_of(error))

        writing.add_done_callback(report)
        self._writing.append(writing)
        if len(self._writing) > 3:
            wait([self._writing.pop(0)])
