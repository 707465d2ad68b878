"""Writing a file so that a crash leaves the old one or the new one, whole."""

import os
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..state.errors import BadInputError

if sys.platform != "win32":
    import fcntl

UNFINISHED = ".unfinished"
_RENAME_ATTEMPTS, _RENAME_PAUSE_S = 20, 0.05


@contextmanager
def replacing(file: Path) -> Iterator[BinaryIO]:
    draft = file.with_name(f".{os.getpid()}-{file.name[:100]}{UNFINISHED}")
    try:
        with draft.open("wb") as stream:
            yield stream
            stream.flush()
            sync_file(stream.fileno())
        rename(draft, file)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(file.parent)


def rename(file: Path, target: Path) -> None:
    """Windows refuses while any program has either open, as a menu or a virus scanner does for a moment."""
    for _ in range(_RENAME_ATTEMPTS - 1):
        with suppress(PermissionError):
            file.replace(target)
            return
        time.sleep(_RENAME_PAUSE_S)
    file.replace(target)


def sync_file(handle: int) -> None:
    """On macOS, fsync leaves the data in the drive's cache. Some file systems there offer nothing better."""
    if sys.platform == "darwin":
        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def sync_folder(folder: Path) -> None:
    """Make the names in a folder survive a power cut. Windows has no such call, and does not need one."""
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            sync_file(handle)
        finally:
            os.close(handle)


def sync_commits(database: sqlite3.Connection) -> None:
    """Make each commit survive a power cut. `fullfsync` is for macOS."""
    database.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")


def check_intact(database: sqlite3.Connection) -> None:
    """This compares the tables with their indexes, so it finds a row that is lost or under another key."""
    (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def check_writable(*paths: Path) -> None:
    for path in paths:
        if path.exists() and not os.access(path, os.W_OK):
            raise BadInputError(f"{path} is read-only: the game can be inspected and replayed, but play a copy of it")
