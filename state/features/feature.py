"""A feature: one mechanic, with everything that it adds to the engine."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, Generic, TypeVar

from ..mail.letter_kinds import LetterKind
from ..rules.declaration import Rule
from ..tables.components import Component
from ..tables.records import Array
from .inputs import Input

T = TypeVar("T")
PanelRows = list[dict[str, Any]]


@dataclass(frozen=True, eq=False)
class Section(Generic[T]):
    """A top-level key of `pack.yaml` that a feature adds.

    `shape` is a `Model`, or any type that pydantic can check, such as `dict[Name, Recipe]`. Mistakes are reported with
    their file and line, and the section joins the pack's JSON Schema.
    """

    key: str
    shape: Any
    default: T
    about: str = ""

    def of(self, pack: Any) -> T:
        """What a pack says in this section."""
        value: T = getattr(pack, self.key)
        return value


@dataclass(frozen=True)
class Migration:
    """Fills in a new column of `component` when a save that lacks the column is opened.

    `fill` gets that component's rows as a NumPy array with the columns that were saved and the new one, for characters
    in every tier. `replaces` names saved columns that are no longer declared, so that losing them is no warning.
    """

    component: type[Component]
    column: str
    fill: Callable[[Array], None]
    replaces: Sequence[str] = ()


@dataclass(frozen=True)
class SnapshotEvent:
    """Something that happened on this tick, for the snapshots of those who perceive it, in a list under `key`.

    Each part is a mapping of plain data. A player gets the parts that apply to their character, merged over `common`,
    and gets nothing if no part applies:

    - `seen`: by character id, for whoever can make that character out, themselves included.
    - `seen_at`: by spot, for whoever has that tile in view.
    - `told`: by character id, for that character alone. With `interrupts`, it also ends their skip through time.

    With `single`, the key holds one event instead of a list.
    """

    key: str
    seen: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)
    seen_at: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)
    told: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)
    common: Mapping[str, Any] = field(default_factory=dict)
    interrupts: bool = False
    single: bool = False


@dataclass(frozen=True)
class Feature:
    """A mechanic. Its module, or its folder's `__init__.py`, holds one of these as `feature`.

    - `name`: that of its folder. A `defaults.yaml` in there lies under every pack that uses the feature.
    - `needs`: the features that it imports or relies on.
    - `rules`, `inputs`, `letters`, `sections`, `migrations`: what it declares of each.
    - `components`: those that none of its rules asks for.
    - `check(pack)`: yields `(path of keys, message)` for each mistake that a section's shape cannot catch.
    - `on_start(world)`: runs once, for a new game.
    - `on_load(world)`: runs after that, and after each load, to rebuild whatever follows from the state.
    - `on_tick(world)`: runs on every tick, before the inputs.
    - `snapshot_events(world)`: yields this tick's `SnapshotEvent`s.
    - `sounds`: by kind, a function of the world that gives each Active character's loudness, in tiles.
    - `sheet`: returns keys for a player's own `sheet`. Like a rule, it is given what its annotations ask for: that
      character's components, tunings, lookups or the `Pack`.
    - `brief`: likewise, and it can ask for the `Briefing`. It returns sentences for a brief, by section.
    - `goals(world)`: for a host. It gives each Active character's `at` and `activity`, with 0 in `at` for no goal.
    - `character_panels`: by title, functions like `sheet` that return rows for the inspector.
    - `panels`: by title, functions of the world that return rows for the inspector.
    """

    name: str
    needs: Sequence[str] = ()
    rules: Sequence[Rule] = ()
    components: Sequence[type[Component]] = ()
    inputs: Sequence[type[Input]] = ()
    letters: Sequence[type[LetterKind]] = ()
    sections: Sequence[Section[Any]] = ()
    migrations: Sequence[Migration] = ()
    check: Callable[[Any], Iterable[tuple[tuple[str | int, ...], str]]] | None = None
    on_start: Callable[[Any], None] | None = None
    on_load: Callable[[Any], None] | None = None
    on_tick: Callable[[Any], None] | None = None
    snapshot_events: Callable[[Any], Iterable[SnapshotEvent]] | None = None
    sounds: Mapping[str, Callable[[Any], Array]] = field(default_factory=dict)
    sheet: Callable[..., Mapping[str, Any]] | None = None
    character_panels: Mapping[str, Callable[..., PanelRows]] = field(default_factory=dict)
    panels: Mapping[str, Callable[[Any], PanelRows]] = field(default_factory=dict)
    brief: Callable[..., Mapping[str, Iterable[str]]] | None = None
    goals: Callable[[Any], Array] | None = None


@dataclass(frozen=True)
class Features:
    """The features of one game, and where another process finds them."""

    modules: Mapping[str, ModuleType] = field(default_factory=dict)
    folders: tuple[Path, ...] = ()  # of the packs' own features; the first that has a name wins

    def __iter__(self) -> Iterator[Feature]:
        return iter(self._features)

    @cached_property
    def _features(self) -> list[Feature]:
        return [module.feature for module in self.modules.values()]

    @property
    def rules(self) -> list[Rule]:
        return sorted((rule for feature in self for rule in feature.rules), key=lambda rule: rule.order)
