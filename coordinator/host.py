"""A host runs one game: its workers, its state and, if it has a folder, its record on disk."""

import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

from ..content.loader import LoadedPack
from ..content.schema.pack import Pack
from ..state.compiling.kernels import load_all
from ..state.errors import BadInputError, ReachsimError, RuleError, RunError
from ..state.features.inputs import Input
from ..state.rules.rulebook import Rulebook
from ..state.versions import SIMULATION_VERSION
from ..storage.branch import Branch
from ..storage.game import Game, game_seed
from ..storage.journal import Acks, update_acks
from ..storage.saves import SavedState
from ..storage.stamps import NewerFileError
from ..storage.store import Store, read_records
from .authority import Authority
from .cast_ids import with_cast
from .cluster.dispatch import Dispatcher
from .cluster.fleet import EmptyFleet, Fleet
from .cluster.local_workers import ProcessFleet, compile_in_children
from .cluster.remote_workers import Cluster, ClusterFleet
from .inputs.types import Arriving, Refusal
from .new_game import Population, begin_game
from .persistence.paranoid_step import step_twice
from .persistence.recorder import Notes, Recorder, Retention, fork
from .persistence.replay import Rerun
from .persistence.saves import back_up, cause_of, reading, restore, restore_copy
from .persistence.upgrade import Upgrade
from .tick import Coordinator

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
        without_rules: Sequence[str] = (),
    ) -> None:
        """`without_rules` names those that have been left out of `book`, for the record."""
        self.book, self.game, self._retention, self.cluster = book, game, retention, cluster
        self.dispatcher = Dispatcher(self._fleet(with_processes=False), book, worker_timeout_s)
        self.paranoid = self.sound = False
        self.last_joined = game.last_joined if game else 0
        self.upgrade_to: LoadedPack | None = None  # whatever is loaded or resumed is carried onto this
        self.upgrade: Upgrade | None = None  # the latest
        self.backup: Path | None = None
        self._notes, self._rule_failed = Notes(without_rules), False
        self._recorder: Recorder | None = None
        self._holdings = ExitStack()  # of the state that is loaded

    @property
    def authority(self) -> Authority:
        return self.coordinator.authority

    @property
    def acks(self) -> Acks:
        """For each character, the highest `seq` in the journal. A load leaves them as they are."""
        return self._notes.acks

    def start(self, workers: int, progress: Progress) -> None:
        """Start the workers, and meanwhile load the rules here."""
        entries = self.book.entries()
        missing = [entry for entry in entries if not entry.is_compiled]

        def report(*_: int) -> None:
            """One count for the children's work and for what they leave to this process."""
            if missing:
                progress("Compiling the rules, once", sum(entry.is_compiled for entry in missing), len(missing))

        if workers:
            compile_in_children(self.book, report)
        self.set_workers(workers)
        load_all(entries, report)

    def set_workers(self, workers: int) -> None:
        if bool(workers) != bool(self.dispatcher.own_workers):
            self.dispatcher.change_fleet(self._fleet(with_processes=bool(workers)))
        self.dispatcher.resize(workers)

    def begin(self, pack: Pack, seed: int, people: Population, report: Callable[[int, int], None]) -> None:
        with _disk_errors():
            self.adopt(Authority(self.book, with_cast(pack, seed), seed, Store()))
            begin_game(self.authority, people, report)
            self._record(None)

    def load(self, path: Path) -> None:
        """Go on from a saved state, on a new branch."""
        if self.game and not self._recorder and (branch := self.game.branch):
            self._take_acks_from(branch)
        with reading(path) as (state, records):
            upgrade = self._needed_upgrade(state, str(path))
            authority = upgrade.authority(records) if upgrade else restore_copy(self.book, state, records, str(path))
        if self.game and self.game.branch and (seed := game_seed(self.game.folder)) != authority.context.seed:
            authority.store.close()
            raise BadInputError(f"that save is of another game: its seed is {authority.context.seed}, not {seed}")
        with _disk_errors():
            self.adopt(authority)
            self._record(None)

    def resume(self, branch: Branch, report: Callable[[int, int], None]) -> None:
        """Go back to the last sound checkpoint and run the journal from there.

        If the result is not the branch's own history, it goes on a new branch and the old one stays as evidence.
        """
        state, entries, self._notes.acks, is_damaged = branch.history()
        heading, upgrade = state.heading, self._needed_upgrade(state, str(branch.database))
        is_older = heading.simulation < SIMULATION_VERSION
        rerun = Rerun(other_rules=bool(upgrade) or is_older or heading.rules != self.book.digest)
        in_place = not is_damaged and not rerun.other_rules
        with _disk_errors():
            self.adopt(self._reopened(branch, state) if in_place else self._copied(branch, state, upgrade))
        if upgrade:
            entries = [entry._replace(inputs=upgrade.inputs(entry.inputs)) for entry in entries]
        try:
            for reached in rerun.follow(self.coordinator, entries):
                report(reached - heading.tick, len(entries) - 1)
        except RuleError as error:
            self._advise(error)
            raise

        if is_older:
            log.warning(
                "this game is of simulation version %d, and goes on under version %d in a new branch. The %d inputs "
                "journalled after tick %d are applied in order under today's rules, without comparing hashes",
                *(heading.simulation, SIMULATION_VERSION, sum(len(entry.inputs) for entry in entries), heading.tick),
            )
        elif rerun.other_rules and not upgrade:
            log.warning("this game was last played under other rules; it goes on under these, with all of its inputs")
        elif rerun.differs_at and not upgrade:
            log.warning("the journal diverges at tick %d; going on from the recomputed state", rerun.differs_at)
        for name in heading.without_rules:
            if name not in self._notes.without_rules:
                log.warning("rule %s is no longer switched off", name)
        with _disk_errors():
            self._record(branch if in_place and not rerun.other_rules and not rerun.differs_at else None)

    def adopt(self, authority: Authority) -> None:
        self._release()
        self._holdings.callback(lambda: authority.store.close())
        self.coordinator = Coordinator(authority, self.dispatcher)

    def submit(self, inputs: list[Input], acks: Acks | None = None) -> None:
        """When this returns, the inputs are in the journal, in one entry with the `acks` that they bring about."""
        for item in inputs:
            item.check(self.authority.context.pack)
        self.note_joined(max((item.character for item in inputs if isinstance(item, Arriving)), default=0))
        if self._recorder:
            self._recorder.note_inputs(inputs, acks or {})
        update_acks(self.acks, (acks or {}).items())
        self.authority.waiting += inputs

    def new_id(self) -> int:
        """For a character who is to join. It is never given again, whether they do or not."""
        self.note_joined(self.last_joined + 1)
        return self.last_joined

    def note_joined(self, who: int) -> None:
        """No id up to this one is given out from now on."""
        self.last_joined = max(self.last_joined, who)
        if self.game and self.last_joined > self.game.last_joined:
            with _disk_errors():
                self.game.note_joined(self.last_joined)

    def restart_acks(self, who: int) -> None:
        """For another player of the same character. No power cut may give them the last one's count."""
        if who in self.acks:
            self.submit([], {who: 0})
            if self._recorder:
                self._recorder.sync()

    def step(self) -> list[Refusal]:
        inputs, self.authority.waiting, self.sound = self.authority.waiting, [], False
        try:
            refusals = step_twice(self.coordinator, inputs) if self.paranoid else self.coordinator.step(inputs)
        except RuleError as error:
            self._rule_failed = True
            self._advise(error)
            raise
        if self._recorder:
            self._recorder.note_tick()
            self.coordinator.stopwatch.lap("record")
        self.sound = True
        return refusals

    def leave(self) -> None:
        """Before closing, when there is time. The journal alone is enough to resume from."""
        if self._recorder and self.sound:
            with _disk_errors():
                self._recorder.leave()
        elif self._recorder and self._rule_failed:
            self._release()
            self._checkpoint_before_failure()

    def close(self) -> None:
        self.dispatcher.fleet.close()
        self._release()
        if self.game:
            self.game.close()

    def _fleet(self, *, with_processes: bool) -> Fleet:
        local = ProcessFleet(self.book) if with_processes else EmptyFleet()
        return ClusterFleet(local, self.cluster) if self.cluster else local

    def _needed_upgrade(self, state: SavedState, name: str) -> Upgrade | None:
        self.upgrade = Upgrade(self.book, self.upgrade_to, state, name) if self.upgrade_to else None
        return self.upgrade if self.upgrade and self.upgrade.changes else None

    def _reopened(self, branch: Branch, state: SavedState) -> Authority:
        with ExitStack() as undo:
            store = undo.enter_context(closing(Store.reopened(branch.database, state.heading.tick)))
            store.keep_from = min(branch.checkpoints())
            authority = restore(self.book, state, store, str(branch.database))
            undo.pop_all()
        return authority

    def _copied(self, branch: Branch, state: SavedState, upgrade: Upgrade | None) -> Authority:
        """The branch is left as it is, to the byte."""
        records = partial(read_records, branch.database, state.heading.tick, from_copy=True)
        if not upgrade or not self.game:
            return restore_copy(self.book, state, records(), str(branch.database))
        with ExitStack() as undo:
            authority = upgrade.authority(records())
            undo.callback(authority.store.close)
            self.backup = back_up(state, records(), self.game.folder / "game")
            undo.pop_all()
        return authority

    def _take_acks_from(self, branch: Branch) -> None:
        try:
            self._notes.acks = branch.history().acks
        except NewerFileError:
            raise
        except BadInputError:
            log.warning("%s cannot be read, so each player's ack starts again from 0", branch.folder)

    def _advise(self, error: RuleError) -> None:
        if self.game:
            flags = " or ".join(f"--without-rule {name}" for name in error.rule.split(" or "))
            advice = f"No input is lost. To go on, resume {self.game.folder} with the rule mended, or with {flags}"
            error.args = (f"{error}. {advice}",)

    def _checkpoint_before_failure(self) -> None:
        """Or else the ticks since the last checkpoint, which players have seen, would be redone under other rules."""
        assert self.game
        assert self.game.branch
        with closing(Host(self.book, self.game, self._retention, 5.0, None, self._notes.without_rules)) as again:
            try:
                again.resume(self.game.branch, lambda done, total: None)
                again.leave()
            except ReachsimError as error:
                log.warning("the tick before the failure has no checkpoint, and will come from the journal: %s", error)

    def _record(self, branch: Branch | None) -> None:
        if self.game:
            branch = branch or fork(self.game, self.authority, self._notes)
            self._recorder = Recorder(self.game, branch, self.authority, self._retention, self._notes)
            self._holdings.callback(self._recorder.close)
        joining = [item.character for item in self.authority.waiting if isinstance(item, Arriving)]
        self.last_joined, self.sound = (
            max([self.last_joined, self.authority.characters.ledger.last_joined, *joining]),
            True,
        )

    def _release(self) -> None:
        self.sound, self._rule_failed, self._recorder = False, False, None
        self._holdings.close()


@contextmanager
def _disk_errors() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise RunError(f"the game cannot be written to disk: {cause_of(error)}") from None
