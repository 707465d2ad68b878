"""A branch is one unbroken history of a game: a store, checkpoints into it, and the journal between them."""

import logging
from collections.abc import Iterator
from pathlib import Path

from ..state.errors import BadInputError
from .files import replacing
from .journal import Entry, read_journal
from .saves import Snapshot, opened, read_save, write_save


class Branch:
    def __init__(self, folder: Path) -> None:
        self.folder, self.database = folder, folder / "world.db"

    def checkpoints(self) -> dict[int, Path]:
        """By tick, oldest first."""
        return self._numbered("checkpoint")

    def journal_file(self, tick: int) -> Path:
        return self.folder / f"{tick:010}.journal"

    def journal(self, tick: int) -> Iterator[Entry]:
        return read_journal(self._numbered("journal"), tick)

    def first_sound_checkpoint(self, ticks: list[int]) -> Snapshot:
        """The first of these that can be read. Each that cannot is reported."""
        for tick in ticks:
            try:
                with opened(file := self.checkpoints()[tick]) as stream:
                    return read_save(stream, str(file))[0]
            except BadInputError as error:
                logging.getLogger("reachsim").warning("%s; falling back to another checkpoint", error)
        raise BadInputError(f"{self.folder} has no usable checkpoint; load one of the game's saves instead")

    def write_checkpoint(self, snapshot: Snapshot) -> None:
        with replacing(self.folder / f"{snapshot.heading.tick:010}.checkpoint") as stream:
            write_save(stream, snapshot, None)

    def prune(self, keep: int) -> int:
        """Delete all but the last `keep` checkpoints, with their journal. Returns the earliest tick that is left."""
        earliest = list(self.checkpoints())[-keep:][0]
        for kind in "checkpoint", "journal":
            for tick, file in self._numbered(kind).items():
                if tick < earliest:
                    file.unlink()
        return earliest

    def _numbered(self, kind: str) -> dict[int, Path]:
        return {int(file.stem): file for file in sorted(self.folder.glob(f"{'[0-9]' * 10}.{kind}"))}
