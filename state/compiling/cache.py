"""The cache folder: files that can always be made again, so one that is damaged counts as missing.

Each is written whole, under a checksum, and read whole. Any process may therefore remove any of them at any time.
A file's date is when it was last used. A wheel carries such files too, compiled for a generic processor.
"""

import os
import sys
from collections.abc import Container
from contextlib import suppress
from pathlib import Path

import platformdirs
import xxhash

MOST_BYTES = 500_000_000
_DAY_S = 24 * 60 * 60
_KEPT_S, _IN_USE_S = 30 * _DAY_S, _DAY_S
_CHECKSUM_BYTES = 16
SHIPPED = Path(__file__).with_name("shipped")
_IN_BUNDLE = getattr(sys, "frozen", False)  # whose files may be signed, and must stay as they were shipped


def cache_root() -> Path:
    return Path(os.environ.get("REACHSIM_CACHE") or platformdirs.user_cache_path("reachsim"))


def cache_file(folder: str, name: str) -> Path:
    return cache_root() / "kernels" / folder / name


def read_cached(file: Path) -> bytes | None:
    try:
        stored = file.read_bytes()
    except OSError:
        return None
    checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    if checksum != xxhash.xxh3_128_digest(content):
        return None
    if not _IN_BUNDLE and file.parent.parent != SHIPPED:
        with suppress(OSError):  # the folder may be read-only
            os.utime(file)
    return content


def write_cached(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f"{file.name}.{os.getpid()}.part")
    partial.write_bytes(xxhash.xxh3_128_digest(content) + content)
    partial.replace(file)


def prune(newest: Path, spared_folders: Container[str]) -> None:
    """Remove what has not been used for a month, and then the least recently used until the rest fit `MOST_BYTES`.

    What was used within a day stays. Ages count back from `newest`, a file just written, so by the disk's own clock.
    """
    if _IN_BUNDLE:
        return
    now, kernels = newest.stat().st_mtime, newest.parents[1]
    files = []
    for file in kernels.glob("*/*"):
        with suppress(OSError):  # another process may be pruning too
            status = file.stat()
            files.append((now - status.st_mtime, status.st_size, file))
    total = sum(size for _, size, _ in files)
    for age_s, size, file in sorted(files, reverse=True):
        if age_s > (_IN_USE_S if total > MOST_BYTES else _KEPT_S) and file.parent.name not in spared_folders:
            with suppress(OSError):
                file.unlink()
                total -= size
                file.parent.rmdir()  # if that was its last file
