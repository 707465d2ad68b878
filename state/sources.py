"""Digests of source code, which tell when compiled kernels are out of date and when two runs share their rules."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import xxhash

_ROOT = Path(__file__).resolve().parent.parent
_SIMULATING = ("state", "content", "world", "knowledge", "rules", "workers", "coordinator")
_RELATIVE_IMPORT = re.compile(r"^from (\.+)([\w.]+) import", re.MULTILINE)


@cache
def kernel_digest(file: Path) -> str:
    """Changes with any source that a kernel in `file` can call. Numba itself watches only the one file."""
    if _is_engine(file):
        return _digest(_imported_by(file))
    return _digest([*_engine_files(), *file.parent.glob("*.py")])


def rules_digest(files: list[Path], names: list[str]) -> str:
    """Changes with the engine's simulation code, with any of the rules' files, and with the rules' order."""
    return xxhash.xxh3_64_hexdigest(" ".join([_digest([*_engine_files(), *files]), *names]).encode())


def _is_engine(file: Path) -> bool:
    return file.parent.parent == _ROOT and file.parent.name in _SIMULATING


def _engine_files() -> list[Path]:
    return [file for package in _SIMULATING for file in (_ROOT / package).glob("*.py")]


def _imported_by(file: Path) -> set[Path]:
    found, waiting = {file}, [file]
    while waiting:
        importer = waiting.pop()
        for dots, name in _RELATIVE_IMPORT.findall(_text(importer).decode()):
            imported = importer.parents[len(dots) - 1].joinpath(*name.split(".")).with_suffix(".py")
            if imported not in found:
                found.add(imported)
                waiting.append(imported)
    return found


@cache
def _text(file: Path) -> bytes:
    return (file.read_bytes() if file.is_file() else b"").replace(b"\r\n", b"\n")


def _digest(files: Iterable[Path]) -> str:
    return xxhash.xxh3_64_hexdigest(b"\0".join(sorted({_text(file) for file in files})))
