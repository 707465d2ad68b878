"""Digests of code, which tell when compiled kernels are out of date and when two runs share their rules.

They are taken from syntax trees, so comments, docstrings, layout and the version of Python change none of them.
"""

import ast
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from types import CodeType, EllipsisType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
import xxhash

from .cache import SHIPPED, cache_file, read_cached, write_cached
from .syntax import definitions_of, outline, with_inner

_ROOT = Path(__file__).resolve().parents[2]
_SIMULATING = ("state", "content", "world", "knowledge", "workers", "coordinator", "game")
PACKAGE = "reachsim_pack_"  # how the names of the modules begin that are imported from packs
_LIBRARIES = {*sys.stdlib_module_names, "numba", "numpy"}

KERNELS: set[Callable[..., Any]] = set()  # these are compiled into their callers, whichever package they are from


def kernel_digest(function: Callable[..., Any]) -> str:
    """Changes with anything that is compiled into `function`."""
    if is_engine(function):
        return _engine_digest(Path(function.__code__.co_filename))
    return digest_of(_engine_digest(None), code_digest(function))


def code_digest(function: Callable[..., Any]) -> str:
    """Of a game's function alone: its body, and the constants and helpers that it names.

    Its own name, file and annotations do not count, and a helper of the engine's counts only by its name.
    """
    return digest_of(_Contents(function.__module__).of_function(function))


def engine_digests() -> set[str]:
    """Every `kernel_digest` that a function of this engine can have."""
    return set(map(_engine_digest, _engine_files()))


@cache
def engine_version() -> str:
    """Two processes that agree on this simulate alike, given the same rules."""
    return f"{version('reachsim')}+{_engine_digest(None)}"


def digest_of(*parts: object) -> str:
    return xxhash.xxh3_64_hexdigest(ascii(parts).encode())


def is_engine(function: Callable[..., Any]) -> bool:
    """Shipped features count, unless they have been imported again on top of a pack's own."""
    return _in_engine(function.__code__.co_filename) and not (function.__module__ or "").startswith(PACKAGE)


def is_library(module: str | None, home: str | None) -> bool:
    """Whether a module is Python's, or of an installed package that is neither ours nor the one that holds `home`."""
    package = (module or "").partition(".")[0]
    if package in ("reachsim", (home or "").partition(".")[0]):
        return False
    file = Path(getattr(sys.modules.get(module or ""), "__file__", None) or "")
    return package in _LIBRARIES or not {"site-packages", "dist-packages"}.isdisjoint(file.parts)


def closure_of(function: Any) -> Iterator[tuple[str, Any]]:
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not yet assigned
            yield name, cell.cell_contents


class _Contents:
    """Describes a value by all that code can get from it, in the same words in every process."""

    def __init__(self, home: str) -> None:
        self._is_library = partial(is_library, home=home)
        self._open: list[int] = []
        self._functions: dict[Any, object] = {}

    def of_function(self, function: Any) -> object:
        if function not in self._functions:
            self._functions[function] = len(self._functions)  # stands for it while it calls itself
            code = function.__code__
            names = sorted({name for inner in with_inner(code) for name in inner.co_names})
            named = {name: function.__globals__[name] for name in names if name in function.__globals__}
            named |= closure_of(function)
            values = self._of([named, function.__defaults__, function.__kwdefaults__], names)
            parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
            body = [outline(node.body) for node in definitions_of(code)] or self._of(code, [])
            self._functions[function] = digest_of(parameters, body, values)
        return self._functions[function]

    def _of(self, value: Any, names: list[str]) -> object:
        """`names` are those that the code mentions, and so the attributes that it can read from a module."""
        if id(value) in self._open:
            return "itself", self._open.index(id(value))
        self._open.append(id(value))
        described = self._described(value, partial(self._of, names=names), names)
        self._open.pop()
        return described

    def _described(self, value: Any, of: Callable[[Any], object], names: list[str]) -> object:
        match value:
            case Enum():
                return value.name, of(value.value)
            case np.ndarray() | np.generic():
                content = of(value.tolist()) if value.dtype.hasobject else xxhash.xxh3_64_hexdigest(value.tobytes())
                return of(value.dtype), value.shape, content
            case np.dtype():
                return value.descr
            case None | bool() | complex() | Decimal() | Fraction() | bytes() | bytearray() | range() | EllipsisType():
                return ascii(value)
            case int() | float() | str():
                return next(kind.__repr__(value) for kind in (int, float, str) if isinstance(value, kind))
            case slice():
                return "slice", of([value.start, value.stop, value.step])
            case tuple() | list():
                return getattr(value, "_fields", isinstance(value, tuple)), [*map(of, value)]
            case set() | frozenset():
                return "set", sorted(ascii(of(each)) for each in value)
            case dict():
                return "dict", [(of(key), of(each)) for key, each in value.items()]
            case CodeType():
                return value.co_code, value.co_names, value.co_varnames, of(value.co_consts)
            case FunctionType() if value in KERNELS or not self._is_library(value.__module__):
                return value.__name__ if is_engine(value) else self.of_function(value)
            case MethodType() if not self._is_library(value.__module__):
                return of([value.__func__, value.__self__])
            case partial():
                return of([value.func, value.args, value.keywords])
            case property():
                return of(value.fget)
            case ModuleType() if value.__name__.partition(".")[0] in _LIBRARIES:
                return value.__name__
            case ModuleType():
                return of({name: vars(value)[name] for name in names if name in vars(value)})
            case type() if not self._is_library(value.__module__):
                return of(self._attributes(value, names))
        if wrapped := getattr(value, "__wrapped__", None):  # by Numba, `cache` or `staticmethod`
            return self.of_function(wrapped) if hasattr(value, "py_func") else of(wrapped)
        if isinstance(value, SimpleNamespace) or not self._is_library(type(value).__module__):
            slots = {name: getattr(value, name, None) for name in getattr(value, "__slots__", ())}
            return of([type(value), getattr(value, "__dict__", slots)])
        titles = getattr(value, "__name__", None), getattr(value, "name", None), type(value).__name__
        return next(title for title in titles if isinstance(title, str))

    def _attributes(self, kind: type, names: list[str]) -> dict[str, Any]:
        """The methods and members that the game has written in a class, and whatever they or `names` mention."""
        found: dict[str, Any] = {}
        for base in reversed(kind.__mro__):
            found |= {} if self._is_library(base.__module__) else vars(base)
        wanted = {*names, "_fields", "_field_defaults", "slots"}
        if not kind.__module__.startswith("reachsim."):
            wanted |= {*getattr(kind, "__members__", ())}
            for name, value in found.items():
                method = getattr(value, "fget", None) or getattr(value, "__func__", value)
                if isinstance(method, FunctionType) and self._is_own_method(method, name):
                    wanted |= {name, *(each for code in with_inner(method.__code__) for each in code.co_names)}
        return {name: found[name] for name in sorted(wanted & found.keys())}

    def _is_own_method(self, method: FunctionType, name: str) -> bool:
        """Not one that is generated, as a dataclass's are, nor one that comes from a library or the engine."""
        is_written = method.__code__.co_qualname == method.__qualname__ and method.__qualname__.endswith(f".{name}")
        return is_written and not is_engine(method) and not self._is_library(method.__module__)


@cache
def _in_engine(file: str) -> bool:
    return Path(file).resolve() in _engine_files()


@cache
def _engine_files() -> set[Path]:
    """The shipped packs are no part of the engine."""
    files = (file for part in _SIMULATING for file in (_ROOT / part).rglob("*.py"))
    return {file for file in files if not file.is_relative_to(_ROOT / "game" / "packs")}


@cache
def _engine_digest(file: Path | None) -> str:
    """Of one of the engine's files with all that it imports, or of all of them."""
    files = _imported_by(file.resolve()) if file else _engine_files()
    return digest_of(*sorted(_summary(each).digest for each in files))


def _imported_by(file: Path) -> set[Path]:
    found, waiting = {file}, [file]
    while waiting:
        new = _imports_of(waiting.pop()) - found
        waiting += new
        found |= new
    return found


@cache
def _imports_of(file: Path) -> set[Path]:
    return {_source_of(file.parent, imported) for imported in _summary(file).imports}


@cache
def _source_of(folder: Path, imported: str) -> Path:
    """A name that a package only passes on counts as its source's, so a feature does not depend on all of the API."""
    module, name = imported.split(":")
    source = _module_file(folder, module)
    passed_on = _passed_on_by(source).get(name)
    return _source_of(source.parent, passed_on) if passed_on else source


@cache
def _module_file(folder: Path, module: str) -> Path:
    dots = len(module) - len(module.lstrip("."))
    start = (folder, *folder.parents)[dots - 1] if dots else _ROOT
    path = start.joinpath(*module[dots:].split(".")[0 if dots else 1 :])
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


@cache
def _passed_on_by(file: Path) -> dict[str, str]:
    imports = _summary(file).imports if file.name == "__init__.py" else []
    return {imported.partition(":")[2]: imported for imported in reversed(imports)}


class _Summary(NamedTuple):
    digest: str
    imports: list[str]  # as in `..state.records:Record`


@cache
def _summary(file: Path) -> _Summary:
    """Parsing the whole engine would slow every start, so what was found in each text is kept in the cache."""
    text = file.read_bytes()
    kept = cache_file("sources", xxhash.xxh3_128_hexdigest(_own_text_digest() + text))
    if (content := read_cached(kept) or read_cached(SHIPPED / "sources" / kept.name)) is None:
        tree = ast.parse(text)
        nodes = [node for node in tree.body if isinstance(node, ast.ImportFrom) and node.module]
        ours = [node for node in nodes if node.level or f"{node.module}".startswith("reachsim.")]
        names = [f"{'.' * node.level}{node.module}:{alias.name}" for node in ours for alias in node.names]
        content = " ".join([digest_of(outline(tree)), *names]).encode()
        with suppress(OSError):  # it costs only time, and whoever compiles says that the cache cannot be written
            write_cached(kept, content)
    digest, *imports = content.decode().split()
    return _Summary(digest, imports)


@cache
def _own_text_digest() -> bytes:
    """Another release may summarise the same text differently."""
    return xxhash.xxh3_64_digest(
        b"".join(Path(__file__).with_name(name).read_bytes() for name in ("digests.py", "syntax.py"))
    )
