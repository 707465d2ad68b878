"""The journal: every input, and the hash after every tick. It is a file for each checkpoint, named by its first tick.

An entry reaches the operating system before its input is acknowledged, which is enough for a killed process. A thread
has it on the disk within half a second, which bounds what a power cut costs. Entries are framed as

    length (u32)  XXH32 of the length  XXH32 of the entry  the entry, in MessagePack
"""

import os
import struct
import threading
from collections.abc import Iterator
from io import FileIO
from pathlib import Path
from typing import Any, NamedTuple

import msgpack
import xxhash

from ..state.errors import BadInputError, RunError
from .files import replacing, sync_folder

FORMAT = 1
SYNC_EVERY_S = 0.5
_FRAME = struct.Struct(">III")
_OPENING, _INPUTS, _TICK = range(3)


class DamagedJournalError(BadInputError):
    pass


class Entry(NamedTuple):
    tick: int
    inputs: list[Any]
    hash: int | None  # None for the inputs that were still waiting when the journal ended
    rules: str


class Journal:
    def __init__(self, rules: str) -> None:
        self._rules, self._failure = rules, ""
        self._files: list[FileIO] = []  # the last is being written, and the others await their last sync
        self._syncing, self._closing = threading.Lock(), threading.Event()
        self._dirty = self._named = False
        self._thread = threading.Thread(target=self._keep_synced, name="reachsim-journal", daemon=True)
        self._thread.start()

    def begin(self, file: Path, waiting: list[Any]) -> None:
        """Start a file. Inputs that have yet to take effect are carried into it."""
        opening = _framed([_OPENING, FORMAT, self._rules, waiting])
        try:
            if waiting or file.exists():
                with replacing(file) as stream:
                    stream.write(opening)
                opening = b""
            self._files.append(FileIO(file, "ab"))
        except OSError as error:
            self._failure = f"{error.strerror}"
        self._named = True
        self._append(opening)

    def note_inputs(self, inputs: list[Any]) -> None:
        self._append(_framed([_INPUTS, inputs]))

    def note_tick(self, tick: int, state_hash: int) -> None:
        self._append(_framed([_TICK, tick, state_hash]))

    def sync(self) -> None:
        with self._syncing:
            dirty, named, self._dirty, self._named = self._dirty, self._named, False, False
            files = self._files.copy()
            for file in files if dirty else ():
                os.fsync(file.fileno())
            if named and files:
                sync_folder(Path(str(files[-1].name)).parent)
            for file in files[:-1] if dirty else ():
                self._files.remove(file)
                file.close()

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        for file in self._files:
            file.close()

    def _append(self, frame: bytes) -> None:
        """After one failure nothing more is written, so the file ends in a torn entry at worst."""
        try:
            while frame and not self._failure:
                frame = frame[self._files[-1].write(frame) :]
        except OSError as error:
            self._failure = f"{error.strerror}"
        self._dirty = True
        if self._failure:
            raise RunError(f"the journal cannot be written: {self._failure}. The game can be resumed from before this")

    def _keep_synced(self) -> None:
        closing = False
        while not closing:
            closing = self._closing.wait(SYNC_EVERY_S)
            try:
                self.sync()
            except OSError as error:
                self._failure = f"{error.strerror}"


def read_journal(files: dict[int, Path], tick: int) -> Iterator[Entry]:
    """Every tick after `tick`, at which one of the files begins, and then the inputs that were left waiting."""
    inputs: list[Any] = []
    rules = ""
    for start, file in sorted(item for item in files.items() if item[0] >= tick):
        if start != tick:
            raise DamagedJournalError(f"the journal is missing ticks {tick + 1:,} to {start:,}, before {file}")
        for kind, *fields in _entries(file):
            if kind == _OPENING:
                if fields[0] > FORMAT:
                    raise BadInputError(f"{file} was written by a newer reachsim")
                rules, inputs = fields[1:]
            elif kind == _INPUTS:
                inputs += fields[0]
            else:
                tick = fields[0]
                yield Entry(tick, inputs, fields[1], rules)
                inputs = []
    yield Entry(tick + 1, inputs, None, rules)


def _framed(entry: list[Any]) -> bytes:
    raw: bytes = msgpack.packb(entry)
    return _FRAME.pack(len(raw), xxhash.xxh32_intdigest(len(raw).to_bytes(4)), xxhash.xxh32_intdigest(raw)) + raw


def _entries(file: Path) -> Iterator[list[Any]]:
    """A crash can leave the last entry cut short or zeroed. Anything else that fails its check is damage."""
    raw, offset = file.read_bytes(), 0
    written = len(raw.rstrip(b"\0"))
    while offset + _FRAME.size <= written:
        length, length_check, check = _FRAME.unpack_from(raw, offset)
        end = offset + _FRAME.size + length
        entry, framed = raw[offset + _FRAME.size : end], xxhash.xxh32_intdigest(length.to_bytes(4)) == length_check
        if not framed or xxhash.xxh32_intdigest(entry) != check:
            if framed and end > written:
                return
            raise DamagedJournalError(f"{file} is corrupt at byte {offset:,}")
        yield msgpack.unpackb(entry)
        offset = end
