"""Compilation. A `@kernel` is a helper for other kernels; a `@compiled` function is an entry from Python.

Kernels run without Numba's runtime, so they cannot allocate and pay nothing for reference counts. An entry is
compiled for the one signature that its annotations give, which lets everything be compiled before the first tick.
"""

import logging
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, Generic, ParamSpec, TypeVar, get_args, get_origin, get_type_hints

import numba
import numpy as np
import xxhash
from filelock import FileLock, Timeout

from ..errors import BadInputError
from ..tables.records import Record, Shape
from .cache import SHIPPED, cache_file, cache_root, prune, read_cached, write_cached
from .digests import KERNELS, PACKAGE, digest_of, engine_digests, is_engine, kernel_digest
from .fractions import Store, stored_fractions
from .numba_internals import (
    COMPILE_ERRORS,
    Overload,
    load_machine_code,
    machine_code,
    make_callable_from_kernels,
    native_address,
    new_dispatcher,
    processor,
)

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])

ENTRIES: list["Compiled[..., Any]"] = []
ON_DEMAND: list["Compiled[..., Any]"] = []
_HELPERS: list[Any] = []  # Numba keeps only weak references
_PRUNED: set[Path] = set()  # once is enough for a process
_INTERPRETING = ContextVar("interpreting", default=False)
_HINTS = {
    "NRT required": "A compiled rule cannot make lists, strings or arrays; one with numpy=True can.",
    "Untyped global name": "A function that a compiled rule calls needs @kernel.",
    "cannot be determined": "Numba can lose track of a name that is set by `:=`; set it on a line of its own.",
    "is not defined": "A function that a compiled rule calls needs @kernel.",
}

log = logging.getLogger("reachsim")


def kernel(function: F) -> F:
    """Let compiled code call `function`. From Python it stays an ordinary function."""
    KERNELS.add(function)
    if not numba.config.DISABLE_JIT:
        _HELPERS.append(make_callable_from_kernels(function))
    return function


def compiled(function: Callable[P, R]) -> "Compiled[P, R]":
    """Compile `function` before the first tick, for the types that its parameters are annotated with."""
    ENTRIES.append(entry := _typed(function))
    return entry


def compiled_on_demand(function: Callable[P, R]) -> "Compiled[P, R]":
    """Like `compiled`, for what only tools and players need."""
    ON_DEMAND.append(entry := _typed(function))
    return entry


@contextmanager
def without_compiling() -> Iterator[None]:
    """Entries that are not loaded yet run as plain Python."""
    before = _INTERPRETING.set(True)
    try:
        yield
    finally:
        _INTERPRETING.reset(before)


def _typed(function: Callable[P, R]) -> "Compiled[P, R]":
    hints = get_type_hints(function, include_extras=True)
    return Compiled(function, [compiler_type(hint) for name, hint in hints.items() if name != "return"])


class Compiled(Generic[P, R]):
    """A function that is compiled, or read from the cache, when it is first needed."""

    def __init__(self, function: Callable[P, R], signature: list[Any], body: Callable[..., Any] | None = None) -> None:
        """`body` is the function that a generated `function` wraps."""
        self._function, self._signature, self._body = function, tuple(signature), body or function
        self._dispatcher: Any = None
        self._loaded: Callable[P, R] | None = function if numba.config.DISABLE_JIT else None
        self._is_cached = False
        self.fractions: list[Store] = []  # that a game's rule stores in columns, known once it is loaded

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return (self._loaded or (self._function if _INTERPRETING.get() else self.load()))(*args, **kwargs)

    def load(self, *, wait: bool = True) -> Callable[P, R]:
        """Without `wait`, it raises `Timeout` if another process is compiling the same."""
        if self._loaded is None:
            self._dispatcher = dispatcher = self._read() or self._compile_once(wait)
            dispatcher.disable_compile()
            self._loaded = dispatcher
        return self._loaded

    @cached_property
    def address(self) -> int:
        self.load()
        return native_address(self._dispatcher)

    @property
    def is_compiled(self) -> bool:
        self._is_cached = self._is_cached or self._loaded is not None or self._code() is not None
        return self._is_cached

    @cached_property
    def _file(self) -> Path:
        """Its path is a digest of all that the machine code depends on, so a file that is there is right."""
        body, name = self._body, self._function.__name__
        # Compiled code names its module, and imports it when it is loaded.
        details = [body.__module__, body.__qualname__, *map(str, self._signature)]
        if body is not self._function:  # the generated loop differs with how the rule is declared
            details += [self._function.__code__.co_code.hex(), repr(self._function.__code__.co_consts)]
        return cache_file(_folder_name(kernel_digest(body)), f"{name}-{digest_of(details)}.nbc")

    def _code(self) -> bytes | None:
        """From the cache, or else as the wheel carries it, unless a processor has been asked for by name."""
        if (code := read_cached(self._file)) or numba.config.CPU_NAME not in (None, "generic"):
            return code
        generic = processor()[0], "generic", ""
        return read_cached(SHIPPED / _folder_name(kernel_digest(self._body), generic) / self._file.name)

    def _read(self) -> Any:
        if (code := self._code()) is None:
            return None
        dispatcher = new_dispatcher(self._function)
        load_machine_code(dispatcher, code, needs_library=not is_engine(self._body))
        return dispatcher

    def _compile_once(self, wait: bool) -> Any:
        with ExitStack() as held:
            try:
                self._file.parent.mkdir(parents=True, exist_ok=True)
                held.enter_context(FileLock(self._file.with_suffix(".lock"), timeout=-1 if wait else 0))
            except Timeout:
                raise
            except OSError as error:
                _warn_of_no_cache(cache_root(), error.strerror)
            return self._read() or self._save(self._compile())

    def _compile(self) -> Any:
        dispatcher, name = new_dispatcher(self._function), self._body.__name__
        try:
            dispatcher.compile(self._signature)
        except COMPILE_ERRORS as error:
            raise BadInputError(f"{name} does not compile: {_innermost(str(error))}") from None
        except KeyError as error:
            raise BadInputError(f"{name} does not compile: there is no column {error}") from None
        if not is_engine(self._body):
            self.fractions = stored_fractions(Overload(dispatcher, self._signature))
        return dispatcher

    def _save(self, dispatcher: Any) -> Any:
        has_file = Path(self._body.__code__.co_filename).is_file()  # a rule typed at a prompt has none
        if has_file and not self.fractions and (code := machine_code(dispatcher)):
            try:
                write_cached(self._file, code)
                if cache_root() not in _PRUNED:
                    _PRUNED.add(cache_root())
                    # This engine's kernels may be old and yet about to be loaded.
                    prune(self._file, set(map(_folder_name, engine_digests())))
            except OSError as error:
                _warn_of_no_cache(cache_root(), error.strerror)
        return dispatcher


def _folder_name(digest: str, target: tuple[str, ...] = ()) -> str:
    machine = digest_of(target or processor(), bool(numba.config.BOUNDSCHECK))
    return f"{digest}-{sys.implementation.cache_tag}-{numba.__version__}-{machine}"


@cache
def _warn_of_no_cache(folder: Path, cause: str) -> None:
    advice = "set REACHSIM_CACHE to a folder that can be written"
    log.warning("cannot keep compiled rules in %s (%s), so every start compiles them again; %s", folder, cause, advice)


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
    root = cache_root().resolve()
    return PACKAGE + xxhash.xxh32_hexdigest(bytes(folder.relative_to(root) if folder.is_relative_to(root) else folder))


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
