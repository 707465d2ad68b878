"""A rulebook: rules in the order that they run, and the state and tunables that follow from their declarations."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from ..characters import Absentee, Body, Control, Directive, Ledger, Me, Presence, Scope, Whereabouts
from ..compiling.digests import digest_of
from ..compiling.kernels import ENTRIES, Compiled
from ..errors import BadInputError
from ..features.feature import Features
from ..history import History
from ..mail.letters import Mail, QueuedLetter, WorldMail
from ..player_memory import Acquaintance, Page, Remembered
from ..tables.components import Component, Reach, Shown, stand_in
from ..tables.layout import Layout, Schema
from ..tables.records import Ints, as_ints
from ..tables.tier_layouts import Tiering
from ..terrain import Loaded, Overlay, TileEdit
from .declaration import ALWAYS, ON_COORDINATOR, Rule, When
from .tracing import Trace
from .tuning import SightTuning, TierTuning, Tuning
from .verbs import Deed

_ENGINE: tuple[type[Component], ...] = (
    Me,
    Presence,
    Body,
    Control,
    Deed,
    Directive,
    Scope,
    Whereabouts,
    Mail,
    Ledger,
    WorldMail,
    TileEdit,
)
_ENGINE_TABLES = (
    "active",
    "background",
    "world",
    "boards",
    "pages",
    "acquaintances",
    "chunks",
    "overlays",
    "mail_queue",
    "absentees",
)
_ENGINE_TUNINGS = (TierTuning, SightTuning)
GROWING = "world."  # how the name of a table begins that holds one of the world's components that grow


class Rulebook:
    def __init__(
        self, rules: Iterable[Rule], features: Features | None = None, kept: Sequence[type[Component]] = ()
    ) -> None:
        self.features = features = features or Features()
        self.trace: Trace | None = None
        self.seconds: dict[str, float] | None = None  # if set before the first tick, each rule's time is added to it
        self.rules, self._keeps = tuple(rules), bool(kept)
        # Within one simulation version, equal only for the same rules in the same order.
        self.digest = digest_of(*(rule.stored_digest for rule in self.rules))
        declared = (parameter.subject for rule in self.rules for parameter in rule.parameters)
        listed = (component for feature in features for component in feature.components)
        subjects: list[Any] = list(dict.fromkeys([*_ENGINE, *_ENGINE_TUNINGS, *declared, *listed, *kept]))
        self.keyed = {one: Layout([one]) for one in subjects if getattr(one, "table_name", "")}
        subjects = [subject for subject in subjects if subject not in self.keyed]
        self.lookups: list[Any] = [subject for subject in subjects if hasattr(subject, "from_pack")]
        self.components: list[type[Component]] = [subject for subject in subjects if issubclass(subject, Component)]
        self.tunings: list[type[Tuning]] = [subject for subject in subjects if issubclass(subject, Tuning)]
        _refuse_twins("components", [component.stored_name for component in self.components])
        _refuse_twins("tables", [*_ENGINE_TABLES, *(component.table_name for component in self.keyed)])
        _refuse_twins("lookups", [lookup.__name__ for lookup in self.lookups])
        self.inputs = {kind.stored_name: kind for feature in features for kind in feature.inputs}
        _refuse_twins("inputs", [kind.stored_name for feature in features for kind in feature.inputs])
        self.letters = {letter.kind: letter for feature in features for letter in feature.letters}
        self.returning = as_ints([kind for kind, letter in self.letters.items() if letter.returns])
        self.keeps_history = any(History in rule.outlets for rule in self.rules)
        self.migrations = [migration for feature in features for migration in feature.migrations]
        verbs = {tuple(vars(verb).values()): verb for rule in self.rules for verb in rule.verbs}.values()
        _refuse_twins("different verbs", [name for verb in verbs for name in {verb.name, verb.stored_name}])
        self.shown = [
            (component, column, shown)
            for component in self.components
            for column in component.columns
            if (shown := column.note(Shown))
        ]
        # Those that change only minds come first, so that the first verb that a client offers is harmless.
        mildest_first = sorted(self.rules, key=lambda rule: bool(rule.when & ON_COORDINATOR))
        self.verbs = {verb.name: verb for rule in mildest_first for verb in rule.verbs}

        self.renamed_verbs = {verb.stored_name: verb for verb in self.verbs.values()}
        self.world_verbs = {verb for rule in self.rules if rule.when & ON_COORDINATOR for verb in rule.verbs}
        personal = [component for component in self.components if not component.of_world]
        self.active, self.background = Layout(personal), Layout(personal, background=True)
        self.world = Layout(one for one in self.components if one.of_world and not one.max_rows)
        self.growing = {one: Layout([one]) for one in self.components if one.max_rows}
        self.public = Layout(component for component in personal if component.reach is Reach.PUBLIC)
        self.board, self.page, self.acquaintance = Layout([Mail]), Layout([Page, Remembered]), Layout([Acquaintance])
        self.chunk, self.overlay = Layout([Loaded]), Layout([Overlay])
        self.mail_queue, self.absentee = Layout([QueuedLetter]), Layout([Absentee])
        self.tiering = Tiering(self.active, self.background)
        self._at: dict[When, list[Rule]] = {}
        self._writable: dict[tuple[Layout, When], Ints] = {}

    def keeping(self, schemas: dict[str, Schema]) -> "Rulebook":
        """These rules, with room for whatever else the tables of a save hold."""
        book = Rulebook(self.rules, self.features) if self._keeps else self
        working_sets = {name: rows for name, rows, _ in schemas["background"]}
        homes: dict[str, dict[str, Any]] = {
            "active": {"reach": Reach.MIND},
            "world": {"reach": Reach.MIND, "world": True},
        }
        homes |= {table: {"world": True, "max_rows": 1 << 30} for table in schemas if table.startswith(GROWING)}
        known = {*_ENGINE_TABLES, *homes, *(component.table_name for component in book.keyed)}
        homes |= {table: {"table": table} for table in schemas if table not in known}
        kept = [
            stand_in(name, columns, rows=rows, background_rows=working_sets.get(name), **options)
            for table, options in homes.items()
            for name, rows, columns in schemas[table]
            if name not in book.column_names
        ]
        book = Rulebook(self.rules, self.features, kept) if kept else book
        book.trace, book.seconds = self.trace, self.seconds
        return book

    @cached_property
    def by_name(self) -> dict[str, type[Component]]:
        """Under today's names and the stored ones, which outrank those."""
        components = [*self.components, *self.keyed]
        return {one.component_name: one for one in components} | {one.stored_name: one for one in components}

    @cached_property
    def column_names(self) -> dict[str, list[str]]:
        """As they are stored."""
        return {one.stored_name: [column.stored_name for column in one.columns] for one in self.components}

    def at(self, when: When) -> list[Rule]:
        if when not in self._at:
            self._at[when] = [rule for rule in self.rules if rule.when & when]
        return self._at[when]

    def writable(self, layout: Layout, when: When) -> Ints:
        """1 for each word of a row that may change while the rules of `when` run."""
        if (mask := self._writable.get((layout, when))) is None:
            written = [parameter.subject for rule in self.at(when) for parameter in rule.parameters if parameter.writes]
            if when & When.MINUTE:
                written += [Mail, *self.tiering.parkable]  # inboxes are emptied, and parked rows return
            self._writable[layout, when] = mask = layout.mask(written)
        return mask

    def entries(self, when: When = ALWAYS) -> list[Compiled[..., Any]]:
        """What has to be compiled to run the rules of `when`: by default, all of them."""
        return [*(rule.compiled for rule in self.at(when) if rule.compiled), *ENTRIES]


def _refuse_twins(what: str, names: list[str]) -> None:
    if twins := sorted({name for name in names if names.count(name) > 1}):
        raise BadInputError(f"two {what} are named {twins[0]}")
