"""The rule API. A rule is a function whose annotations say what it is given; it is given nothing else.

A character's compiled rule is written for one character, and the loop over a batch is generated here. So it cannot
reach a shard-mate's rows, which is what makes the result the same on any number of workers. A NumPy rule is given the
whole batch, and has to keep the rows apart itself.
"""

import inspect
from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass
from enum import Flag, IntEnum, auto
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Protocol, TypeVar, get_args, get_origin, get_type_hints

import numba

from ..causes import Cause, CauseLog
from ..compiling.digests import code_digest, digest_of, is_engine, kernel_digest
from ..compiling.kernels import Compiled, compiler_type, records_type
from ..errors import BadInputError
from ..history import History, Occurrence
from ..mail.letters import Letter, Outbox
from ..plan_log import PlanEntry, PlanLog
from ..rng import purpose
from ..spatial_grid import SpatialGrid
from ..tables.components import Component, Reach, Writer
from ..tables.records import Int64, Ints, Record, Rows, opaque, take_rows
from .director import Director, Instruction
from .loops import Loop, native_loop, python_loop
from .outlets import BATCH_ALLOWANCE, LEFT, RECORDS_A_LETTER, REFUSED
from .scratch import Scratch
from .verbs import Verb

T = TypeVar("T")
R_co = TypeVar("R_co", covariant=True)
Write = Annotated[T, "write"]  # as in `Write[Hunger]`: the rule may change that component


class Everyone(Rows[R_co], Protocol):
    """A component's rows for every Active character, in order of id."""


class When(Flag):
    """The moments at which a rule can run. Combine those of characters with `|`."""

    WORLD = auto()  # every tick, once, on the coordinator
    PROMOTION = auto()  # like WORLD, when characters are about to enter the Active tier
    ACTIVE_TICK = auto()
    ACTIVE_MINUTE = auto()
    BACKGROUND_MINUTE = auto()
    BIRTH = auto()  # once, when a resident is generated; THAW follows
    THAW = auto()
    MINUTE = ACTIVE_MINUTE | BACKGROUND_MINUTE


ON_COORDINATOR = When.WORLD | When.PROMOTION
ALWAYS = ~When(0)
# What rules write into, and what it holds.
OUTLETS: dict[Any, type[Record]] = {
    Outbox: Letter,
    CauseLog: Cause,
    Director: Instruction,
    History: Occurrence,
    PlanLog: PlanEntry,
}


class Phase(IntEnum):
    """For a rule's `order`. Rules of one moment run from the lowest to the highest, as in `order=Phase.MOVE + 10`."""

    PREPARE = 100  # bring up to date what follows from other state
    ACT = 200  # carry out verbs, and their consequences
    MOVE = 300  # move bodies
    NOTICE = 400  # see, hear and read mail
    PLAN = 500  # decide where to be
    LIVE = 600  # travel, work, talk and feel
    STEER = 700  # turn a plan into the next step
    REPORT = 800  # tell the world, and act on what it has been told
    LAST = 1000


class Work(Record):
    """Counters of work done, for benchmarks. They are not state."""

    moves: Int64
    sightings: Int64
    chats: Int64
    claims_heard: Int64
    blows: Int64
    background_steps: Int64


class Source(IntEnum):
    OWN = 0
    EVERYONE = 1
    WORLD = 2
    SHARED = 3


@dataclass(frozen=True)
class Parameter:
    source: Source
    subject: Any  # a component, or the class of something shared
    writes: bool


@dataclass(frozen=True)
class Grouped:
    """One argument of a rule that is a `@group`. Its fields are other groups, or the numbers of parameters."""

    kind: Any
    fields: tuple["Grouped | int", ...]


def group(kind: type[T]) -> type[T]:
    """Make a `NamedTuple` of things that rules are given, so that a rule can ask for all of them as one parameter."""
    if not issubclass(kind, tuple):
        raise TypeError(f"{kind.__name__} must be a NamedTuple to be a group")
    kind.is_group = True  # type: ignore[attr-defined]
    return kind


class Rule:
    """What `@rule` makes of a function. It has a `name`, and runs at the moments in `when`."""

    def __init__(
        self,
        function: Callable[..., None],
        when: When,
        verbs: Iterable[Verb],
        numpy: bool,
        replaces: str,
        before: str,
        stored_as: str = "",
        order: int = Phase.LAST,
    ) -> None:
        self.order = order
        self.replaces, self.before, self.stored_name = replaces, before, stored_as or function.__name__
        self.function, self.when, self.name, self.verbs = function, when, function.__name__, tuple(verbs)
        self.module, self.file = function.__module__, Path(function.__code__.co_filename).resolve()
        if when & ON_COORDINATOR and when & ~ON_COORDINATOR:
            raise TypeError(f"rule {self.name} cannot run both on the coordinator and on workers")
        hints = get_type_hints(function, include_extras=True)
        self.parameters: list[Parameter] = []  # each once, with groups taken apart
        self.arguments = [self._argument(name, hints.get(name)) for name in inspect.signature(function).parameters]
        self.wants = [(int(parameter.source), parameter.subject) for parameter in self.parameters]
        self.outlets = [parameter.subject for parameter in self.parameters if parameter.subject in OUTLETS]
        self.is_numpy, self.is_native = numpy, not numpy and not numba.config.DISABLE_JIT
        # Numba has no read-only record, so what a game's rule may only read is compared after it has run.
        readable = [] if is_engine(function) else enumerate(self.parameters)
        records = [(n, given) for n, given in readable if issubclass(given.subject, Record)]
        self.watched = [n for n, given in records if not given.writes and given.subject is not Work]

    @cached_property
    def run(self) -> Callable[..., int]:
        """As plain Python. From the row `done`, steps those given while its outlets have room, and returns how far."""
        return self._run_on_arrays if self.is_numpy else python_loop(self.function, self._loop)

    @cached_property
    def compiled(self) -> Compiled[..., int] | None:
        """The same, for `Frame` to call. None for a NumPy rule."""
        if self.is_numpy:
            return None
        return Compiled(native_loop(self.function, self._loop, self.types), [numba.int64] * 2, self.function)

    @cached_property
    def types(self) -> list[Any]:
        """The compiler's, of what each parameter is taken from."""
        return [
            compiler_type(kind)
            if issubclass(kind, tuple)
            else records_type(kind, 1 if getattr(kind, "owned_rows", None) is None else 2)
            for kind in (parameter.subject for parameter in self.parameters)
        ]

    @property
    def _loop(self) -> Loop:
        given = [
            f"given_{number}"
            + (
                ""
                if issubclass(one.subject, tuple)
                else {Source.OWN: "[row]", Source.EVERYONE: ""}.get(one.source, "[0]")
            )
            for number, one in enumerate(self.parameters)
        ]
        groups: dict[str, Any] = {}

        def built(kind: Any, fields: list[str]) -> str:
            groups[name := f"group_{len(groups)}"] = kind
            return f"{name}({', '.join(fields)})"

        outlets = [f"given_{number}" for number, one in enumerate(self.parameters) if one.subject in OUTLETS]
        return Loop(len(given), self.grouped(given, built), groups, outlets)

    @cached_property
    def digest(self) -> str:
        """Two processes that agree on this have the same code for it, the engine's included."""
        return digest_of(self.function.__name__, kernel_digest(self.function), self._declaration)

    @cached_property
    def stored_digest(self) -> str:
        """For saves. What a built-in rule does is covered by the simulation version, so its name is enough."""
        if is_engine(self.function):
            return self.stored_name
        return digest_of(self.stored_name, code_digest(self.function), self._declaration)

    @property
    def _declaration(self) -> object:
        given = [(one.source.name, one.writes, *_stored_shape(one.subject)) for one in self.parameters]
        verbs = [(int(verb), verb.on.value, verb.reach_tiles, verb.ticks, verb.topic.name) for verb in self.verbs]
        return self.when.value, not self.is_numpy, given, verbs

    @property
    def names(self) -> set[str]:
        return {self.name, self.stored_name}

    def __repr__(self) -> str:
        return f"<rule {self.name}>"

    def interpreted(self) -> "Rule":
        """A copy that runs as plain Python."""
        twin = copy(self)
        twin.is_native = False
        return twin

    def grouped(self, values: list[Any], build: Callable[[Any, list[Any]], Any]) -> list[Any]:
        """The function's arguments, from one value for each of `parameters`."""

        def value(argument: Grouped | int) -> Any:
            return (
                values[argument] if isinstance(argument, int) else build(argument.kind, [*map(value, argument.fields)])
            )

        return [*map(value, self.arguments)]

    def _argument(self, name: str, hint: Any) -> Grouped | int:
        if getattr(hint, "is_group", False):
            hints = get_type_hints(hint, include_extras=True)
            return Grouped(hint, tuple(self._argument(f"{name}.{field}", hints[field]) for field in hint._fields))
        wanted = self._parameter(name, hint)
        for number, known in enumerate(self.parameters):
            if (known.source, known.subject) == (wanted.source, wanted.subject):
                self.parameters[number] = wanted if wanted.writes else known
                return number
        self.parameters.append(wanted)
        return len(self.parameters) - 1

    def _parameter(self, name: str, hint: Any) -> Parameter:
        def refuse(why: str) -> TypeError:
            return TypeError(f"rule {self.name}, parameter {name}: {why}")

        writes = get_origin(hint) is Annotated and "write" in get_args(hint)
        hint = get_args(hint)[0] if writes else hint
        everyone = get_origin(hint) is Everyone
        hint = get_args(hint)[0] if everyone else hint
        many = get_origin(hint) is Rows
        subject = get_args(hint)[0] if many else hint
        if not isinstance(subject, type) or not issubclass(subject, Record | tuple):
            raise refuse("annotate it with a component, a tuning, Now, or another of the things that rules are given")
        if getattr(subject, "table_name", ""):
            raise refuse("rules do not see a table; publish a lookup from it")
        if not issubclass(subject, Component):
            if subject in OUTLETS and self.when & (When.BIRTH | When.PROMOTION):
                raise refuse("birth and promotion rules send no mail and log no causes")
            if subject is Director and self.when is not When.WORLD:
                raise refuse("only world rules direct")
            if subject is History and self.when is not When.WORLD:
                raise refuse("only world rules add to the history; `report` an occurrence instead")
            if writes:
                raise refuse("only a component can be written")
            if subject is SpatialGrid and self.when & (When.BIRTH | When.THAW):
                raise refuse("nobody is in view at birth or thaw")
            if subject is Scratch and not self.when & ON_COORDINATOR:
                raise refuse("only world rules have scratch space")
            return Parameter(Source.SHARED, subject, writes)

        title, on_coordinator = subject.__name__, bool(self.when & ON_COORDINATOR)
        if many != (subject.owned_rows is not None):
            raise refuse(f"{title} is one row: drop Rows[]" if many else f"{title} is many rows: use Rows[{title}]")
        unborn = self.when is When.BIRTH and not subject.of_world  # no world rule has met them yet
        if writes and subject.writer is not (Writer.RESOLVE if on_coordinator else Writer.WORKER) and not unborn:
            raise refuse(f"only {subject.writer.value} may write {title}")
        if on_coordinator and subject.reach is Reach.MIND:
            raise refuse(f"{title} is part of a mind, which world rules may not read")
        if not on_coordinator and (everyone or subject.of_world) and subject.reach is not Reach.PUBLIC:
            raise refuse(f"{title} is not public")
        if subject.of_world:
            return Parameter(Source.WORLD, subject, writes)
        if on_coordinator and not everyone:
            raise refuse(f"a world rule runs for nobody in particular: use Everyone[{title}]")
        if everyone and not on_coordinator and (writes or self.when & (When.BIRTH | When.THAW)):
            raise refuse("a character's rule can only read Everyone, and not at birth or thaw")
        return Parameter(Source.EVERYONE if everyone else Source.OWN, subject, writes)

    def _run_on_arrays(self, rows: Ints, done: int, *sources: Any) -> int:
        arguments = []
        for parameter, source in zip(self.parameters, sources, strict=True):
            if parameter.subject in OUTLETS:
                source.counts[LEFT] = source.counts[BATCH_ALLOWANCE]
            whole = parameter.source is Source.EVERYONE or issubclass(parameter.subject, tuple)
            arguments.append(
                take_rows(source, rows) if parameter.source is Source.OWN else source if whole else source[0]
            )
        self.function(*self.grouped(arguments, lambda kind, fields: kind(*fields)))
        for parameter, source, argument in zip(self.parameters, sources, arguments, strict=True):
            if parameter.source is Source.OWN:
                opaque(source)[rows] = opaque(argument)
            elif parameter.subject in OUTLETS and source.counts[REFUSED] and not self.when & ON_COORDINATOR:
                # Whose were refused would depend on who shares the batch.
                raise ValueError(f"it wrote more than {RECORDS_A_LETTER} letters or causes for each row of its inboxes")
        return len(rows)


def _stored_shape(subject: Any) -> tuple[str, object]:
    """A game's own columns count. The engine's may grow without making its rules other rules."""
    name = getattr(subject, "stored_name", None) or getattr(subject, "section", subject.__name__)
    columns = () if subject.__module__.startswith("reachsim.") else getattr(subject, "columns", ())
    return name, [(column.stored_name, column.dtype.str, column.default) for column in columns]


def rule(
    when: When,
    *,
    verbs: Iterable[Verb] = (),
    numpy: bool = False,
    replaces: str = "",
    before: str = "",
    stored_as: str = "",
    order: int = Phase.LAST,
) -> Callable[[Callable[..., None]], Rule]:
    """Declare a rule that runs at the moments in `when`. Characters can use the `verbs` that it carries out.

    With `numpy` it is not compiled, and is given arrays with a row for each character. Rules run by `order`, a
    `Phase` or a number near one, and then as they are listed, unless one names a rule that it `replaces` or runs
    `before`. A renamed rule also answers to `stored_as`, its first name, which packs and other rules may know it by.
    """
    if not isinstance(when, When):
        raise TypeError("say when a rule runs, as in @rule(When.MINUTE)")
    return lambda function: Rule(function, when, verbs, numpy, replaces, before, stored_as, order)


def arranged(rules: Iterable[Rule], left_out: Iterable[str] = ()) -> list[Rule]:
    """In the order that they run."""
    order: list[Rule] = []
    for each in rules:
        if not isinstance(each, Rule):
            raise BadInputError(f"{each!r} is not a rule: decorate it with @rule")
        # A first name outranks a new one, so that renaming a rule of ours never takes a name from a game's.
        stored = {placed.stored_name: place for place, placed in enumerate(order)}
        places = {placed.name: place for place, placed in enumerate(order)} | stored
        if (other := each.replaces or each.before) and other not in places:
            names = ", ".join(placed.name for placed in order)
            raise BadInputError(f"rule {each.name} names a rule {other!r}, but before it come only {names}")
        for name in sorted(each.names & stored.keys()):
            if places[name] != places.get(each.replaces):
                raise BadInputError(f'two rules are named {name}; rename one, or give the later replaces="{name}"')
        place = places.get(other, len(order))
        order[place : place + bool(each.replaces)] = [each]
    return without(order, left_out)


def without(rules: Iterable[Rule], names: Iterable[str]) -> list[Rule]:
    """All but those that have one of these names, now or when they were first saved."""
    rules = list(rules)
    named = {rule.name: rule for rule in rules} | {rule.stored_name: rule for rule in rules}
    left_out = [named.get(name) for name in names]
    return [rule for rule in rules if rule not in left_out]


_REASONS: dict[int, tuple[str, str]] = {}


def reason(rule_name: str, text: str, *, stored_as: str | int = "") -> int:
    """A code to keep in a plan or an intent, from which `inspect` can say which rule chose it and why.

    Saves hold the code, which comes from `stored_as`: a key, or the number itself. Without one it comes from
    `"rule_name: text"`, so give that as `stored_as` when rewording a reason that has been saved.
    """
    code = stored_as if isinstance(stored_as, int) else purpose(stored_as or f"{rule_name}: {text}")
    if not 0 < code < 1 << 31:
        raise ValueError(f"the number of a reason is from 1 to {(1 << 31) - 1}")
    _REASONS[code] = (rule_name, text)
    return code


def explain(code: int) -> tuple[str, str] | None:
    """The rule and the reason behind a code, if the rules that are loaded know it."""
    return _REASONS.get(code)
