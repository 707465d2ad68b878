"""The journal: every input, and the hash after every tick. It is a file for each checkpoint, named by its first tick.

An entry reaches the operating system before its input is acknowledged, which is enough for a killed process. A thread
has it on the disk within half a second, which bounds what a power cut costs. Entries are framed as

    length (u32)  XXH32 of the length  XXH32 of the entry  the entry, in MessagePack

A player's `seq` is in the same entry as their input, so neither outlives the other. A file that has been cut short
looks whole, so a small file beside it says how far the journal has got.
"""

import struct
import threading
from collections.abc import Iterable, Iterator
from io import FileIO
from pathlib import Path
from typing import Any, NamedTuple

import msgpack
import xxhash

from ..state.errors import BadInputError, RunError
from ..state.versions import FIRST_SIMULATION_VERSION, SIMULATION_VERSION
from .files import replacing, sync_file, sync_folder
from .stamps import NewerFileError, check_simulation_version

FORMAT = 2
SYNC_EVERY_S = 0.5
_FRAME = struct.Struct(">III")
_END = struct.Struct(">QI")
_OPENING, _INPUTS, _TICK = range(3)
_UNSTAMPED: list[Any] = [FIRST_SIMULATION_VERSION, []]  # what an opening of format 1 lacks

Acks = dict[int, int]  # for each character, the highest `seq` that has been ordered


class DamagedJournalError(BadInputError):
    pass


class Entry(NamedTuple):
    tick: int
    inputs: list[Any]
    hash: int | None  # None for the inputs that were still waiting when the journal ended
    rules: str
    simulation: int  # the version


class End(NamedTuple):
    """How far a journal goes."""

    tick: int
    waiting: int  # how many inputs follow that tick


class Journal:
    def __init__(self, rules: str, end_file: Path) -> None:
        self._rules, self._failure, self._end = rules, "", End(0, 0)
        self._end_file = FileIO(end_file, "r+" if end_file.exists() else "w")
        self._files: list[FileIO] = []  # the last is being written, and the others await their last sync
        self._syncing, self._closing = threading.Lock(), threading.Event()
        self._dirty = self._named = False
        self._thread = threading.Thread(target=self._keep_synced, name="reachsim-journal", daemon=True)
        self._thread.start()

    def begin(self, file: Path, tick: int, waiting: list[Any], acks: Acks) -> None:
        """Start a file, unless it is the one being written. Inputs that have yet to take effect are carried into it."""
        if self._files and Path(str(self._files[-1].name)) == file:
            return
        opening = _framed([_OPENING, FORMAT, self._rules, waiting, SIMULATION_VERSION, list(acks.items())])
        try:
            if waiting or file.exists():
                with replacing(file) as stream:
                    stream.write(opening)
                opening = b""
            self._files.append(FileIO(file, "ab"))
        except OSError as error:
            self._failure = f"{error.strerror}"
        self._append(opening, End(tick, len(waiting)))
        self._named = True

    def note_inputs(self, inputs: list[Any], acks: Acks) -> None:
        end = End(self._end.tick, self._end.waiting + len(inputs))
        self._append(_framed([_INPUTS, inputs, list(acks.items())]), end)

    def note_tick(self, tick: int, state_hash: int) -> None:
        self._append(_framed([_TICK, tick, state_hash]), End(tick, 0))

    def sync(self) -> None:
        """A failed sync may have dropped what it was to write, so it is not tried again."""
        with self._syncing:
            dirty, named, self._dirty, self._named = self._dirty, self._named, False, False
            files = self._files.copy()
            try:
                for file in files if dirty else ():
                    sync_file(file.fileno())
                if named and files:
                    sync_file(self._end_file.fileno())
                    sync_folder(Path(str(files[-1].name)).parent)
            except OSError as error:
                self._failure = f"{error.strerror}"
            for file in files[:-1] if dirty else ():
                self._files.remove(file)
                file.close()

    def check(self) -> None:
        if self._failure:
            raise RunError(f"the journal cannot be written: {self._failure}. The game can be resumed from before this")

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        for file in *self._files, self._end_file:
            file.close()

    def _append(self, frame: bytes, end: End) -> None:
        """After one failure nothing more is written, so the file ends in a torn entry at worst."""
        try:
            while frame and not self._failure:
                frame = frame[self._files[-1].write(frame) :]
            if not self._failure:
                self._end, raw = end, _END.pack(*end)
                self._end_file.seek(0)
                self._end_file.write(raw + xxhash.xxh32_digest(raw))
        except OSError as error:
            self._failure = f"{error.strerror}"
        self._dirty = True
        self.check()

    def _keep_synced(self) -> None:
        closing = False
        while not closing:
            closing = self._closing.wait(SYNC_EVERY_S)
            self.sync()


class JournalReader:
    """Yields every tick after `tick`, at which one of the files begins, and then the inputs that were left waiting.

    Damage is raised after all that precedes it. The attributes are as of what has been read.
    """

    def __init__(self, files: dict[int, Path], tick: int, waiting: list[Any], acks: Acks) -> None:
        """`waiting` and `acks` are the checkpoint's, and stand if there is no journal to say otherwise."""
        self._files = {start: file for start, file in sorted(files.items()) if start >= tick}
        self._next = Entry(tick + 1, list(waiting), None, "", SIMULATION_VERSION)
        self.acks = dict(acks)
        self.is_cut = True  # whether the last file is missing or empty, or stops inside an entry

    @property
    def end(self) -> End:
        return End(self._next.tick - 1, len(self._next.inputs))

    def __iter__(self) -> Iterator[Entry]:
        try:
            for start, file in self._files.items():
                if start != self.end.tick:
                    missing = f"ticks {self._next.tick:,} to {start:,}"
                    raise DamagedJournalError(f"the journal is missing {missing}, before {file}")
                yield from self._ticks_in(file)
        except DamagedJournalError:
            yield self._next
            raise
        yield self._next

    def _ticks_in(self, file: Path) -> Iterator[Entry]:
        for kind, *fields in self._entries(file):
            if kind == _OPENING:
                if fields[0] > FORMAT:
                    raise NewerFileError(f"{file} was written by a newer reachsim")
                rules, waiting, simulation, acks = fields[1:] if fields[0] > 1 else fields[1:] + _UNSTAMPED
                check_simulation_version(file, simulation)
                self._next, self.acks = Entry(self._next.tick, waiting, None, rules, simulation), dict(acks)
            elif kind == _INPUTS:
                self._next.inputs.extend(fields[0])
                update_acks(self.acks, fields[1] if len(fields) > 1 else ())
            else:
                done, self._next = self._next, self._next._replace(tick=fields[0] + 1, inputs=[])
                yield done._replace(tick=fields[0], hash=fields[1])

    def _entries(self, file: Path) -> Iterator[list[Any]]:
        """A crash can leave the last entry cut short or zeroed. Anything else that fails its check is damage."""
        try:
            raw, offset = file.read_bytes(), 0
        except OSError as error:
            raise BadInputError(f"{file} cannot be read: {error.strerror}") from None
        written = len(raw.rstrip(b"\0"))
        while offset + _FRAME.size <= written:
            length, length_check, check = _FRAME.unpack_from(raw, offset)
            end = offset + _FRAME.size + length
            entry, framed = raw[offset + _FRAME.size : end], xxhash.xxh32_intdigest(length.to_bytes(4)) == length_check
            if not framed or xxhash.xxh32_intdigest(entry) != check:
                if framed and end > written:
                    break
                raise DamagedJournalError(f"{file} is corrupt at byte {offset:,}")
            yield msgpack.unpackb(entry)
            offset = end
        self.is_cut = not 0 < offset == len(raw)


def update_acks(acks: Acks, changes: Iterable[tuple[int, int]]) -> None:
    """A `seq` of 0 starts a character's count again, for another player."""
    for who, seq in changes:
        if seq:
            acks[who] = seq
        else:
            acks.pop(who, None)


def read_end(file: Path) -> End | None:
    """None if the file is missing or damaged."""
    raw = file.read_bytes()[: _END.size + 4] if file.exists() else b""
    end, check = raw[: _END.size], raw[_END.size :]
    return End(*_END.unpack(end)) if xxhash.xxh32_digest(end) == check else None


def _framed(entry: list[Any]) -> bytes:
    raw: bytes = msgpack.packb(entry)
    return _FRAME.pack(len(raw), xxhash.xxh32_intdigest(len(raw).to_bytes(4)), xxhash.xxh32_intdigest(raw)) + raw
