"""A host runs one game: its workers, its state and, if it has a folder, its record on disk."""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from ..content.loader import LoadedPack
from ..content.schema import Pack
from ..state.errors import BadInputError, RunError
from ..state.kernels import load_all
from ..state.rulebook import Rulebook
from ..storage.branch import Branch
from ..storage.game import Game, game_seed
from ..storage.journal import DamagedJournalError, Entry
from ..storage.saves import Snapshot
from ..storage.store import Store, read_records
from .authority import Authority
from .casting import with_cast
from .cluster import Cluster, ClusterFleet
from .coordinator import Coordinator
from .dispatch import Dispatcher
from .fleet import Fleet, InlineFleet
from .genesis import Population, begin_game
from .inputs import Arriving, Input, Refusal, check_names
from .paranoia import step_twice
from .processes import ProcessFleet, compile_in_children
from .recorder import Recorder, Retention, fork
from .replay import Rerun
from .snapshots import back_up, cause_of, reading, restore, restore_copy
from .upgrading import Upgrade

Progress = Callable[[str, int, int], None]  # what, done, total
log = logging.getLogger("reachsim")


class Host:
    coordinator: Coordinator

    def __init__(
        self,
        book: Rulebook,
        game: Game | None,
        retention: Retention,
        worker_timeout_s: float,
        cluster: Cluster | None = None,
    ) -> None:
        self.book, self.game, self._retention, self.cluster = book, game, retention, cluster
        self.dispatcher = Dispatcher(self._fleet(inline=True), book, worker_timeout_s)
        self.paranoid = self.sound = False
        self.last_joined = game.last_joined if game else 0
        self.upgrade_to: LoadedPack | None = None  # whatever is loaded or resumed is carried onto this
        self.upgrade: Upgrade | None = None  # the latest
        self.backup: Path | None = None
        self._recorder: Recorder | None = None
        self._holdings = ExitStack()  # of the state that is loaded

    @property
    def authority(self) -> Authority:
        return self.coordinator.authority

    def start(self, workers: int, progress: Progress) -> None:
        """Start the workers, and meanwhile load the rules here."""
        if workers:
            compile_in_children(self.book, partial(progress, "Compiling the rules, once"))
        self.set_workers(workers)
        entries = self.book.entries()
        compiling = not all(entry.is_compiled for entry in entries)
        load_all(entries, partial(progress, "Compiling the rules, once") if compiling else None)

    def set_workers(self, workers: int) -> None:
        if bool(workers) == self.dispatcher.fleet.is_inline:
            self.dispatcher.change_fleet(self._fleet(inline=not workers))
        self.dispatcher.resize(workers or 1)

    def begin(self, pack: Pack, seed: int, people: Population, report: Callable[[int, int], None]) -> None:
        with _disk_errors():
            self.adopt(Authority(self.book, with_cast(pack, seed), seed, Store()))
            begin_game(self.authority, people, report)
            self._record(None)

    def load(self, path: Path) -> None:
        """Go on from a saved state, on a new branch."""
        with reading(path) as (snapshot, records):
            upgrade = self._needed_upgrade(snapshot, str(path))
            authority = upgrade.authority(records) if upgrade else restore_copy(self.book, snapshot, records, str(path))
        if self.game and self.game.branch and (seed := game_seed(self.game.folder)) != authority.stage.seed:
            authority.store.close()
            raise BadInputError(f"that save is of another game: its seed is {authority.stage.seed}, not {seed}")
        with _disk_errors():
            self.adopt(authority)
            self._record(None)

    def resume(self, branch: Branch, report: Callable[[int, int], None]) -> None:
        """Go back to the last sound checkpoint and run the journal from there.

        If the result is not the branch's own history, it goes on a new branch and the old one stays as evidence.
        """
        checkpoints = list(reversed(branch.checkpoints()))
        snapshot = branch.first_sound_checkpoint(checkpoints)
        tick, name = snapshot.heading.tick, str(branch.database)
        upgrade = self._needed_upgrade(snapshot, name)
        with _disk_errors(), ExitStack() as undo:
            if upgrade and self.game:
                authority = upgrade.authority(read_records(branch.database, tick))
                undo.callback(authority.store.close)
                self.backup = back_up(snapshot, read_records(branch.database, tick), self.game.folder / "game")
            else:
                store = Store.reopened(branch.database, tick)
                undo.callback(store.close)
                store.keep_from = checkpoints[-1]
                authority = restore(self.book, snapshot, store, name)
            undo.pop_all()
        self.adopt(authority)

        rerun, whole = (
            Rerun(other_rules=bool(upgrade) or snapshot.heading.rules != self.book.digest),
            tick == checkpoints[0],
        )
        entries: list[Entry] = []
        try:
            entries.extend(branch.journal(tick))
        except DamagedJournalError as error:
            log.warning("%s; resuming from the last tick before that", error)
            whole = False
        if upgrade:
            entries = [entry._replace(inputs=upgrade.inputs(entry.inputs)) for entry in entries]
        for reached in rerun.follow(self.coordinator, entries):
            report(reached - tick, len(entries) - 1)
        if rerun.other_rules and not upgrade:
            log.warning("this game was last played under other rules; it goes on under these, with all of its inputs")
        elif rerun.differs_at and not upgrade:
            log.warning("the journal diverges at tick %d; going on from the recomputed state", rerun.differs_at)
        with _disk_errors():
            self._record(branch if whole and not rerun.other_rules and not rerun.differs_at else None)

    def adopt(self, authority: Authority) -> None:
        self._release()
        self._holdings.callback(lambda: authority.store.close())
        self.coordinator = Coordinator(authority, self.dispatcher)

    def submit(self, inputs: list[Input]) -> None:
        """When this returns, the inputs are in the journal."""
        for item in inputs:
            check_names(self.authority.stage.pack, item)
        self.last_joined = max([self.last_joined, *(item.character for item in inputs if isinstance(item, Arriving))])
        if self.game and self._recorder:
            if self.last_joined > self.game.last_joined:
                with _disk_errors():
                    self.game.note_joined(self.last_joined)
            self._recorder.note_inputs(inputs)
        self.authority.waiting += inputs

    def step(self) -> list[Refusal]:
        inputs, self.authority.waiting, self.sound = self.authority.waiting, [], False
        refusals = step_twice(self.coordinator, inputs) if self.paranoid else self.coordinator.step(inputs)
        if self._recorder:
            self._recorder.note_tick()
            self.coordinator.stopwatch.lap("record")
        self.sound = True
        return refusals

    def leave(self) -> None:
        """Before closing, when there is time. The journal alone is enough to resume from."""
        if self._recorder and self.sound:
            self._recorder.leave()

    def close(self) -> None:
        self.dispatcher.fleet.close()
        self._release()
        if self.game:
            self.game.close()

    def _fleet(self, *, inline: bool) -> Fleet:
        local = InlineFleet(self.book) if inline else ProcessFleet(self.book)
        return ClusterFleet(local, self.cluster) if self.cluster else local

    def _needed_upgrade(self, snapshot: Snapshot, name: str) -> Upgrade | None:
        self.upgrade = Upgrade(self.book, self.upgrade_to, snapshot, name) if self.upgrade_to else None
        return self.upgrade if self.upgrade and self.upgrade.changes else None

    def _record(self, branch: Branch | None) -> None:
        if self.game:
            branch = branch or fork(self.game, self.authority)
            self._recorder = Recorder(self.game, branch, self.authority, self._retention)
            self._holdings.callback(self._recorder.close)
        joining = [item.character for item in self.authority.waiting if isinstance(item, Arriving)]
        self.last_joined, self.sound = max([self.last_joined, self.authority.ledger.last_joined, *joining]), True

    def _release(self) -> None:
        self.sound, self._recorder = False, None
        self._holdings.close()


@contextmanager
def _disk_errors() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise RunError(f"the game cannot be written to disk: {cause_of(error)}") from None
