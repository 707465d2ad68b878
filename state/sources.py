"""Digests of code, which tell when compiled kernels are out of date and when two runs share their rules."""

import re
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from functools import cache
from importlib.metadata import version
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
import xxhash

_ROOT = Path(__file__).resolve().parent.parent
_SIMULATING = ("state", "content", "world", "knowledge", "rules", "workers", "coordinator")
_RELATIVE_IMPORT = re.compile(r"^from (\.+)([\w.]+) import", re.MULTILINE)


def kernel_digest(function: Callable[..., Any]) -> str:
    """Changes with anything that is compiled into `function`. Numba itself watches only the one file."""
    if is_engine(function):
        return _engine_digest(Path(function.__code__.co_filename))
    return xxhash.xxh3_64_hexdigest(repr([_engine_digest(None), *_frozen_into(function, set())]).encode())


def rule_digest(function: Callable[..., Any], declaration: object) -> str:
    return xxhash.xxh3_64_hexdigest(repr([function.__name__, kernel_digest(function), declaration]).encode())


def rules_digest(rules: Iterable[str]) -> str:
    """Of the engine's simulation code, and of each rule's digest in order."""
    return xxhash.xxh3_64_hexdigest(repr([_engine_digest(None), *rules]).encode())


@cache
def engine_version() -> str:
    """Two processes that agree on this simulate alike, given the same rules."""
    return f"{version('reachsim')}+{_engine_digest(None)}"


def _frozen_into(value: Any, seen: set[int], names: tuple[str, ...] = ()) -> Iterator[object]:
    """A game's function as the compiler takes it: its code, and the constants and helpers that it names."""
    value = getattr(value, "py_func", value)
    if isinstance(value, FunctionType) and not is_engine(value) and id(value) not in seen:
        seen.add(id(value))
        codes = list(_with_inner(value.__code__))
        names = tuple(name for code in codes for name in code.co_names)
        yield [(code.co_code, [const for const in code.co_consts if _is_constant(const)]) for code in codes], names
        cells = (cell.cell_contents for cell in value.__closure__ or ())
        for named in *(value.__globals__.get(name) for name in names), *cells, value.__defaults__:
            yield from _frozen_into(named, seen, names)
    elif isinstance(value, ModuleType | type) and (key := hash((id(value), names))) not in seen:
        seen.add(key)
        for name in names:
            yield from _frozen_into(vars(value).get(name), seen, names)
    elif isinstance(value, np.ndarray):
        yield value.tobytes()
    elif value is not None and _is_constant(value):
        yield value


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for const in code.co_consts:
        if isinstance(const, CodeType):
            yield from _with_inner(const)


def _is_constant(value: Any) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_constant, value))
    return isinstance(value, int | float | str | Enum | np.number | None)


def is_engine(function: Callable[..., Any]) -> bool:
    return _in_engine(function.__code__.co_filename)


@cache
def _in_engine(file: str) -> bool:
    path = Path(file).resolve()
    return any(path in _files_of(part) for part in _SIMULATING)


@cache
def _files_of(part: str) -> set[Path]:
    """A folder without `__init__.py`, such as the starter pack, is no part of the engine."""
    return {file for file in (_ROOT / part).rglob("*.py") if file.with_name("__init__.py").exists()}


@cache
def _engine_digest(file: Path | None) -> str:
    """Of one of the engine's files with all that it imports, or of all of them."""
    files = _imported_by(file.resolve()) if file else [each for part in _SIMULATING for each in _files_of(part)]
    return xxhash.xxh3_64_hexdigest(b"\0".join(sorted(map(_text, files))))


def _imported_by(file: Path) -> set[Path]:
    found, waiting = {file}, [file]
    while waiting:
        new = _imports_of(waiting.pop()) - found
        waiting += new
        found |= new
    return found


@cache
def _imports_of(file: Path) -> set[Path]:
    imports = _RELATIVE_IMPORT.findall(_text(file).decode())
    return {file.parents[len(dots) - 1].joinpath(*name.split(".")).with_suffix(".py") for dots, name in imports}


@cache
def _text(file: Path) -> bytes:
    return file.read_bytes().replace(b"\r\n", b"\n")
