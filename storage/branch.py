"""A branch is one unbroken history of a game: a store, checkpoints into it, and the journal between them."""

import logging
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..state.errors import BadInputError
from ..state.versions import FIRST_SIMULATION_VERSION
from .files import replacing
from .journal import Acks, DamagedJournalError, End, Entry, JournalReader, read_end
from .saves import SavedState, StateCopy, opened, read_save, write_save
from .stamps import NewerFileError

log = logging.getLogger("reachsim")


class History(NamedTuple):
    """What a branch can be resumed from."""

    state: SavedState  # the last sound checkpoint
    entries: list[Entry]
    acks: Acks  # as of the last of those
    is_damaged: bool  # whether there are later files, which could not be used


class Branch:
    def __init__(self, folder: Path) -> None:
        self.folder, self.database, self.end_file = folder, folder / "world.db", folder / "journal.end"

    def checkpoints(self) -> dict[int, Path]:
        """By tick, oldest first."""
        return self._numbered("checkpoint")

    def journal_file(self, tick: int) -> Path:
        return self.folder / f"{tick:010}.journal"

    def journal(self, after: SavedState) -> JournalReader:
        return JournalReader(self._numbered("journal"), after.heading.tick, after.waiting, dict(after.acks))

    def first_sound_checkpoint(self, ticks: list[int]) -> SavedState:
        """The first of these that can be read. Each that cannot is reported."""
        for tick in ticks:
            try:
                with opened(file := self.checkpoints()[tick]) as stream:
                    return read_save(stream, str(file))[0]
            except NewerFileError:
                raise
            except BadInputError as error:
                log.warning("%s; falling back to another checkpoint", error)
        raise BadInputError(f"{self.folder} has no usable checkpoint; load one of the game's saves instead")

    def history(self) -> History:
        """All that is sound. Whatever is damaged or missing is reported, with what that costs."""
        ticks = list(self.checkpoints())
        state = self.first_sound_checkpoint(ticks[::-1])
        if (begun := max(self._numbered("journal"), default=0)) > ticks[-1]:
            log.warning("%s has no checkpoint for tick %s; running the journal instead", self.folder, f"{begun:,}")
        journal, is_damaged = self.journal(state), state.heading.tick != ticks[-1]
        entries: list[Entry] = []
        try:
            entries.extend(journal)
        except DamagedJournalError as error:
            log.warning("%s; resuming from the last tick before that", error)
            is_damaged = True
        if loss := self.loss(state, journal):
            log.warning("%s", loss)
        return History(state, entries, journal.acks, is_damaged)

    def loss(self, state: SavedState, journal: JournalReader) -> str | None:
        """What is missing from the end of a journal that has been read, in words."""
        found, reached = journal.end, read_end(self.end_file)
        name = f"the journal in {self.folder}"
        if reached and reached > found:
            return f"{name} stops short, at tick {found.tick:,}: {_lost(found, reached)}"
        if journal.is_cut:
            cost = "no finished entry is known to be lost" if reached else "whatever came after that is lost"
            return f"{name} is cut off or missing after tick {found.tick:,}: {cost}"
        if not reached and state.heading.simulation > FIRST_SIMULATION_VERSION:
            return f"{self.end_file} is missing or corrupt, so a loss after tick {found.tick:,} would not show"
        return None

    def write_checkpoint(self, state: SavedState | StateCopy) -> None:
        with replacing(self.folder / f"{state.heading.tick:010}.checkpoint") as stream:
            write_save(stream, state, None)

    def prune(self, keep: int) -> int:
        """Delete all but the last `keep` checkpoints, with their journal. Returns the earliest tick that is left.

        Windows cannot delete a file that a reader has open. That one and the later ones then wait for the next time.
        """
        with suppress(PermissionError):
            for file in list(self.checkpoints().values())[:-keep]:
                file.unlink()
        earliest = min(self.checkpoints())
        with suppress(PermissionError):
            for tick, file in self._numbered("journal").items():
                if tick < earliest:
                    file.unlink()
        return earliest

    def _numbered(self, kind: str) -> dict[int, Path]:
        return {int(file.stem): file for file in sorted(self.folder.glob(f"{'[0-9]' * 10}.{kind}"))}


def _lost(found: End, reached: End) -> str:
    if reached.tick > found.tick:
        ticks = reached.tick - found.tick
        return f"it had reached tick {reached.tick:,}, so {ticks:,} of its ticks are lost, with their inputs"
    return f"{reached.waiting - found.waiting:,} of the inputs for the next tick are lost"
