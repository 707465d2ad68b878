"""Calls the features' Python functions, and is the `World` that they are handed."""

import inspect
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from traceback import extract_tb
from typing import Any, Literal, get_args, get_type_hints

from ..state.errors import RefusedError, RunError
from ..state.features.feature import Feature, Section
from ..state.features.inputs import MAX_ID, Input, whole
from ..state.mail.letter_kinds import LetterKind
from ..state.mail.letters import OPERATOR, Letter
from ..state.spots import Position
from ..state.tables.components import Component, Writer
from ..state.tables.hash_map import ABSENT, find
from ..state.tables.layout import Batch
from ..state.tables.records import as_ints, take_rows
from ..state.tables.table import Table
from ..workers.context import Context
from ..world.map.atlas import is_resident
from .authority import Authority
from .inputs.joining import make_live
from .inputs.operator_commands import send_from_outside
from .inputs.player_movement import player_row
from .inputs.player_verbs import turn_to
from .inputs.positions import spot_in_world
from .views.familiar import knows_of_person, knows_of_place

log = logging.getLogger("reachsim")
_LOGGED: set[tuple[str, str]] = set()


class FeatureWorld:
    """`api/world.py` says what each method does."""

    def __init__(self, authority: Authority) -> None:
        self._authority, self.pack = authority, authority.context.pack

    @property
    def tick(self) -> int:
        return self._authority.tick

    def lookup(self, kind: Any) -> Any:
        return self._authority.context.lookup(kind)

    def publish(self, lookup: tuple[Any, ...]) -> None:
        self._authority.ground.publish(lookup)

    def rows(self, component: type[Component]) -> Any:
        authority = self._authority
        if component.of_world:
            return authority.world.or_blank(component).reshape(-1).copy()
        table = authority.tables.keyed[component] if component.table_name else authority.characters.active
        return take_rows(table.whole().or_blank(component), table.slots(table.sorted_ids))

    def spot(self, at: Position) -> int:
        return spot_in_world(self._authority.context, at)

    def exists(self, who: int) -> bool:
        authority = self._authority
        is_known = authority.characters.find(who) is not None or is_resident(authority.context.loaded_map.atlas, who)
        return is_known and find(authority.characters.departed, who) == ABSENT

    def read(self, component: type[Component], who: int = 0) -> Any:
        if component.of_world:
            return self._authority.world.or_blank(component).copy()[0]
        if component.table_name:
            table = self._authority.tables.keyed[component]
            return table.checkout(as_ints([who]))[component][0] if who in table else component.array()[0]
        make_live(self._authority.characters, who)
        return self._live_table(who).checkout(as_ints([who])).or_blank(component)[0]

    @contextmanager
    def edit(self, component: type[Component], who: int = 0) -> Iterator[Any]:
        authority, ids = self._authority, as_ints([who])
        if component.of_world:
            rows = authority.world[component].copy()
            yield rows[0]
            authority.world[component][...] = rows
            authority.world.commit()
            return
        if component.table_name:
            table = authority.tables.keyed[component]
            if whole("a row's id", who, 1, MAX_ID) not in table:
                yield (new := Batch(table.layout, ids, table.layout.blank(1)))[component][0]
                table.insert(ids, new.words)
                return
        elif component.writer is Writer.RESOLVE:
            make_live(authority.characters, who)
            table = self._live_table(who)
        else:
            raise TypeError(f"only {component.writer.value} may write {component.__name__}; send them a letter")
        yield (batch := table.checkout(ids))[component][0]
        table.commit(batch)

    def delete(self, component: type[Component], row_id: int) -> None:
        if row_id in (table := self._authority.tables.keyed[component]):
            table.remove(as_ints([row_id]))

    def send(self, kind: type[LetterKind], recipient: int, *, sender: int = OPERATOR, **columns: int) -> None:
        make_live(self._authority.characters, recipient)
        slots = {kind.slots[name]: value for name, value in columns.items()}
        send_from_outside(
            self._authority.characters,
            self._authority.post,
            Letter.array(sender=sender, recipient=recipient, kind=kind.kind, sent=self.tick, **slots),
        )

    def turn_to(self, character: int, target: int, *, reach_tiles: int, ticks: int = 1) -> int:
        return turn_to(self._authority.characters, character, target, reach_tiles, ticks)

    def knows_of_person(self, character: int, other: int) -> bool:
        own = player_row(self._authority.characters, character, minds=True)
        return knows_of_person(self._authority.memory, own, other)

    def knows_of_place(self, character: int, place: int) -> bool:
        own = player_row(self._authority.characters, character, minds=True)
        return knows_of_place(self._authority.memory, own, place)

    def dock(self, section: Section[Any], key: str, number: int, *, is_open: bool) -> tuple[int, int]:
        return self._authority.ground.gates.dock((section.key, key), number, is_open)

    def _live_table(self, who: int) -> Table:
        return (
            self._authority.characters.active
            if who in self._authority.characters.active
            else self._authority.characters.background
        )


def run_hooks(authority: Authority, name: Literal["on_start", "on_load", "on_tick"]) -> None:
    for feature in authority.book.features:
        if hook := getattr(feature, name):
            try:
                hook(FeatureWorld(authority))
            except Exception as error:
                raise RunError(
                    f"{name} of feature {feature.name} failed at tick {authority.tick}: {_cause(error)}"
                ) from error


def apply_input(authority: Authority, item: Input) -> None:
    """A mistake in a feature's `apply` refuses that input, since no input may stop the world."""
    try:
        item.apply(FeatureWorld(authority))
    except RefusedError:
        raise
    except Exception as error:
        _log_once(f"input {item.action}", error)
        raise RefusedError("failed", "the game could not carry that out") from error


@contextmanager
def logging_failure(feature: Feature) -> Iterator[None]:
    """For what a feature only shows. If that fails, the rest is still shown."""
    try:
        yield
    except Exception as error:
        _log_once(f"feature {feature.name}", error)


@cache
def wants_of(function: Callable[..., Any]) -> list[Any]:
    """The class that each parameter is annotated with, without `Rows[]`."""
    hints = get_type_hints(function)
    return [(get_args(hints[name]) or [hints[name]])[0] for name in inspect.signature(function).parameters]


def call_for(function: Callable[..., Any], own: Batch, context: Context) -> Any:
    """Give it what it asks for, of one character."""
    wants = wants_of(function)
    return function(*(own.or_blank(kind)[0] if issubclass(kind, Component) else context.lookup(kind) for kind in wants))


def _cause(error: Exception) -> str:
    where = extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({Path(where.filename).name}:{where.lineno})"


def _log_once(what: str, error: Exception) -> None:
    if (key := (what, type(error).__name__)) not in _LOGGED:
        _LOGGED.add(key)
        log.warning("%s failed: %s", what, _cause(error))
