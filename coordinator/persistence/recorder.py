"""Keeps a game on disk as it is played: the journal, checkpoints and the autosave. Only the journal is on the tick."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...state.clock import LAST_TICK
from ...state.errors import BadInputError, RunError
from ...state.features.inputs import Input, input_as_data, whole
from ...storage.branch import Branch
from ...storage.game import Game
from ...storage.journal import Acks, Journal
from ...storage.saves import StateCopy
from ...storage.store import Store
from ...storage.stored import Stored
from ..authority import Authority
from .saves import cause_of, copy_state, start_save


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


@dataclass
class Notes:
    """What a game's checkpoints hold besides its state. No load rewinds it."""

    without_rules: Sequence[str] = ()
    acks: Acks = field(default_factory=dict)


def fork(game: Game, authority: Authority, notes: Notes) -> Branch:
    """Begin a new branch of the game at this state, and move the state's store into it."""
    branch, tick = game.new_branch(authority.context.seed), authority.tick
    store = Store(branch.database)
    try:
        authority.flush(lambda records: store.load(records, tick)).result()
        state = _checkpoint_of(authority, notes)
        # The journal comes first, so that a checkpoint without one always means a loss.
        with closing(Journal(authority.book.digest, branch.end_file)) as journal:
            journal.begin(branch.journal_file(tick), tick, state.waiting, notes.acks)
        branch.write_checkpoint(state)
    except BaseException:
        store.close()
        raise
    authority.store.close()
    authority.store = store
    game.note_branch(branch)
    return branch


class Recorder:
    def __init__(self, game: Game, branch: Branch, authority: Authority, retention: Retention, notes: Notes) -> None:
        self._game, self._branch, self._authority, self._retention = game, branch, authority, retention
        self._notes, self._journal = notes, Journal(authority.book.digest, branch.end_file)
        self._writing: list[Future[Any]] = []
        self._autosaved_at = authority.tick if game.has_autosave_of(branch) else -1  # once it is on the disk
        authority.store.keep_from = min(branch.checkpoints())
        self._begin_journal()
        if authority.tick not in branch.checkpoints():
            self._watch(self._checkpoint(), f"the checkpoint at tick {authority.tick:,} failed: ")

    def note_inputs(self, inputs: Iterable[Input], acks: Acks) -> None:
        self._journal.note_inputs([input_as_data(item) for item in inputs], acks)

    def note_tick(self) -> None:
        tick, retention = self._authority.tick, self._retention
        self._journal.note_tick(tick, self._authority.hash)
        if tick % retention.checkpoint_ticks == 0:
            self._begin_journal()
            self._watch(self._checkpoint(), f"the checkpoint at tick {tick:,} failed: ")
        if retention.autosave_ticks and tick % retention.autosave_ticks == 0:
            self._watch(self._autosave(), "")

    def sync(self) -> None:
        self._journal.sync()
        self._journal.check()

    def leave(self) -> None:
        """Have the game resume from here with nothing to run again. Raises `RunError` if any of it is not written."""
        tick, last = self._authority.tick, list[Future[Any]]()
        self._authority.store.wait()
        self._begin_journal()
        if tick not in self._branch.checkpoints():
            last.append(self._checkpoint())
        if self._retention.autosave_ticks and self._autosaved_at != tick:
            last.append(self._autosave())
        wait(last)
        self.sync()
        if causes := [cause_of(error) for writing in last if (error := writing.exception())]:
            raise RunError(
                f"the last save failed: {'; '.join(causes)}. The journal can resume the game at tick {tick:,}"
            )

    def close(self) -> None:
        wait(self._writing)
        self._journal.close()

    def _begin_journal(self) -> None:
        tick, waiting = self._authority.tick, [input_as_data(item) for item in self._authority.waiting]
        self._journal.begin(self._branch.journal_file(tick), tick, waiting, self._notes.acks)

    def _checkpoint(self) -> Future[None]:
        state, store = _checkpoint_of(self._authority, self._notes), self._authority.store

        def write(_: Iterator[Stored]) -> None:
            self._journal.sync()  # so that no earlier checkpoint is left with a gap after it
            self._branch.write_checkpoint(state)
            store.keep_from = self._branch.prune(self._retention.checkpoints)

        return self._authority.flush(write)

    def _autosave(self) -> Future[Path]:
        tick = self._authority.tick

        def note(done: Future[Path]) -> None:
            if not done.exception():
                self._autosaved_at = tick

        try:
            saving = start_save(self._authority, self._game.autosave_for(self._branch))
        except (OSError, BadInputError) as error:
            saving = Future()
            saving.set_exception(RunError(f"the autosave failed: {cause_of(error)}"))
        saving.add_done_callback(note)
        return saving

    def _watch(self, writing: Future[Any], preface: str) -> None:
        """A failure is reported and the game goes on. A disk that falls behind holds the game up, not its memory."""

        def report(done: Future[Any]) -> None:
            if error := done.exception():
                logging.getLogger("reachsim").warning("%s%s", preface, cause_of(error))

        writing.add_done_callback(report)
        self._writing.append(writing)
        if len(self._writing) > 3:
            wait([self._writing.pop(0)])


def _checkpoint_of(authority: Authority, notes: Notes) -> StateCopy:
    state = copy_state(authority)
    heading = state.heading._replace(without_rules=notes.without_rules)
    return state._replace(heading=heading, acks=list(notes.acks.items()))
