"""Compilation. A `@kernel` is a helper for other kernels; a `@compiled` function is an entry from Python.

Kernels run without Numba's runtime, so they cannot allocate and pay nothing for reference counts. An entry is
compiled for the one signature that its annotations give, which lets everything be compiled before the first tick.
"""

import os
import re
import sys
from collections.abc import Callable, Iterable
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Annotated, Any, Generic, ParamSpec, TypeVar, get_args, get_origin, get_type_hints

import numba
import numpy as np
import platformdirs
import xxhash
from filelock import FileLock, Timeout
from numba.core.typing.templates import infer_global

from .errors import BadInputError
from .records import Record, Shape
from .sources import is_engine, kernel_digest

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])

PACKAGE = "reachsim_pack_"
ENTRIES: list["Compiled[..., Any]"] = []
ON_DEMAND: list["Compiled[..., Any]"] = []
_HELPERS: list[Any] = []  # Numba keeps only weak references
_HINTS = {
    "NRT required": "A compiled rule cannot make lists, strings or arrays; one with numpy=True can.",
    "Untyped global name": "A function that a compiled rule calls needs @kernel.",
    "is not defined": "A function that a compiled rule calls needs @kernel.",
}
_TOOLS = f"{sys.implementation.cache_tag}-{numba.__version__}"


def kernel(function: F) -> F:
    """Let compiled code call `function`. From Python it stays an ordinary function."""
    if not numba.config.DISABLE_JIT:
        helper = numba.njit(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)(function)
        helper.get_call_template = partial(_call_template, helper.get_call_template)
        _HELPERS.append(helper)
        infer_global(function, numba.types.Dispatcher(helper))
    return function


def _call_template(numbas_own: Callable[..., Any], given: Any, named: Any) -> Any:
    """Numba would compile a helper again for each width of integer that it is given, and for each constant."""
    template, parameters, given, named = numbas_own([*map(_widest, given)], named)
    template.cases = [case for case in template.cases if case.args == tuple(given)]  # one record is never another
    return template, parameters, given, named


def _widest(given: Any) -> Any:
    given = numba.types.unliteral(given)
    return numba.int64 if isinstance(given, numba.types.Integer) and given.bitwidth < 64 else given


def compiled(function: Callable[P, R]) -> "Compiled[P, R]":
    """Compile `function` before the first tick, for the types that its parameters are annotated with."""
    ENTRIES.append(entry := _typed(function))
    return entry


def compiled_on_demand(function: Callable[P, R]) -> "Compiled[P, R]":
    """Like `compiled`, for what only tools and players need."""
    ON_DEMAND.append(entry := _typed(function))
    return entry


def _typed(function: Callable[P, R]) -> "Compiled[P, R]":
    hints = get_type_hints(function, include_extras=True)
    return Compiled(function, [compiler_type(hint) for name, hint in hints.items() if name != "return"])


class Compiled(Generic[P, R]):
    """A function that is compiled, or read from the cache, when it is first needed."""

    def __init__(self, function: Callable[P, R], signature: list[Any], body: Callable[..., Any] | None = None) -> None:
        """`body` is the function that a generated `function` wraps."""
        self._function, self._signature, self._body = function, tuple(signature), body or function
        self._loaded: Callable[P, R] | None = function if numba.config.DISABLE_JIT else None

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return (self._loaded or self.load())(*args, **kwargs)

    def load(self, *, wait: bool = True) -> Callable[P, R]:
        if self._loaded is None and self._marker.exists():
            self._loaded = self._compile(self._marker.parent)  # it only reads, so the folder may be read-only
        if self._loaded is None:
            self._marker.parent.mkdir(parents=True, exist_ok=True)
            # Numba's own cache writes take no lock.
            with FileLock(self._marker.with_suffix(".lock"), timeout=-1 if wait else 0):
                self._loaded = self._compile(self._marker.parent)
                self._marker.touch()
        return self._loaded

    @property
    def is_compiled(self) -> bool:
        return self._loaded is not None or self._marker.exists()

    @cached_property
    def _marker(self) -> Path:
        return _cache_folder(self._body) / f"{self._function.__name__}.done"

    def _compile(self, folder: Path) -> Callable[P, R]:
        # These are globals of Numba's, which a game that embeds us may be using too.
        theirs = numba.config.CACHE_DIR, numba.config.CACHE_LOCATOR_CLASSES
        numba.config.CACHE_DIR, numba.config.CACHE_LOCATOR_CLASSES = str(folder), f"{__name__}.{Locator.__name__}"
        try:
            saved = Path(self._function.__code__.co_filename).is_file()  # a rule typed at a prompt has no file
            jit = numba.njit(cache=saved, nogil=True, _nrt=False, no_cfunc_wrapper=True)
            self._dispatcher = dispatcher = jit(self._function)
            if saved and is_engine(self._body):
                # Before any read of its cache Numba imports its whole library, none of which the engine's code calls.
                dispatcher._cache.load_overload = dispatcher._cache._load_overload
            dispatcher.compile(self._signature)
            dispatcher.disable_compile()
        except numba.core.errors.NumbaError as error:
            raise BadInputError(f"{self._body.__name__} does not compile: {_innermost(str(error))}") from None
        except KeyError as error:
            raise BadInputError(f"{self._body.__name__} does not compile: there is no column {error}") from None
        finally:
            numba.config.CACHE_DIR, numba.config.CACHE_LOCATOR_CLASSES = theirs
        # A rule's arguments are made from its own declarations, so finding their types again on each call is waste.
        entry: Callable[P, R] = dispatcher if self._body is self._function else dispatcher.get_overload(self._signature)
        return entry


class Locator:
    """Tells Numba where to cache. The folder's name is a digest of the code, so no path or date of a file matters."""

    def __init__(self, line: int) -> None:
        self._folder, self._line = numba.config.CACHE_DIR, line

    @classmethod
    def from_function(cls, function: Callable[..., Any], _: str) -> "Locator":
        return cls(function.__code__.co_firstlineno)

    def get_cache_path(self) -> str:
        return str(self._folder)

    def get_disambiguator(self) -> str:
        return str(self._line)

    def get_source_stamp(self) -> int:
        return 0

    def ensure_cache_path(self) -> None:
        Path(self._folder).mkdir(parents=True, exist_ok=True)


def load_all(entries: Iterable[Compiled[..., Any]], report: Callable[[int, int], None] | None = None) -> None:
    """Load every entry. Those that another process is compiling come last, so processes share the work."""
    queue = [(entry, False) for entry in entries]
    total, done = len(queue), 0
    for entry, wait in queue:
        try:
            entry.load(wait=wait)
        except Timeout:
            queue.append((entry, True))
        else:
            done += 1
            if report:
                report(done, total)


def _innermost(report: str) -> str:
    """Numba repeats every caller's signature before it comes to the cause."""
    cause = re.sub(r"\x1b\[\d*m", "", report).rpartition("(step: nopython frontend)")[2]
    source = re.search(r'File "[^\n]*\n(?:.*\n)*?.*\^', cause)
    lines = [line.strip()[:200] for line in re.split(r'During:|File "', cause)[0].splitlines() if line.strip()]
    hints = dict.fromkeys(hint for sign, hint in _HINTS.items() if sign in report)
    return "\n".join([*lines[:4], *hints, source[0] if source else ""]).strip()


def pack_package(folder: Path) -> str:
    """Compiled code names its modules, so a pack that is shipped inside the cache keeps its name when both move."""
    root = _cache_root().resolve()
    return PACKAGE + xxhash.xxh32_hexdigest(bytes(folder.relative_to(root) if folder.is_relative_to(root) else folder))


def _cache_root() -> Path:
    return Path(os.environ.get("REACHSIM_CACHE") or platformdirs.user_cache_path("reachsim"))


def _cache_folder(function: Callable[..., Any]) -> Path:
    pack = function.__module__.removeprefix(PACKAGE)[:8] if function.__module__.startswith(PACKAGE) else ""
    checked = "-checked" if numba.config.BOUNDSCHECK else ""
    return (
        _cache_root()
        / "kernels"
        / f"{kernel_digest(function)}{pack}-{_TOOLS}-{numba.config.CPU_NAME or 'host'}{checked}"
    )


@cache
def records_type(record: type[Record], axes: int = 1, layout: str = "A") -> Any:
    return numba.types.Array(numba.from_dtype(record.dtype), axes, layout)


@cache
def compiler_type(hint: Any, layout: str = "A") -> Any:
    """The Numba type for an annotation: an integer, an array, rows of records, or a named tuple of those."""
    if hint is int:
        return numba.int64
    if get_origin(hint) is Annotated:
        note = get_args(hint)[1]
        if isinstance(note, Shape):
            return numba.types.Array(numba.from_dtype(np.dtype(note.element)), note.axes, "C")
        return numba.int64
    if get_origin(hint) is not None:
        (element,) = get_args(hint)
        return records_type(get_args(element)[0], 2) if get_origin(element) else records_type(element, 1, layout)
    # Numba converts no array inside a tuple, so those are declared, and kept, contiguous.
    fields = [compiler_type(field, "C") for field in get_type_hints(hint, include_extras=True).values()]
    return numba.types.BaseTuple.from_types(fields, hint)
