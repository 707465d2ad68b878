"""A rulebook: rules in the order that they run, and the state and tunables that follow from their declarations."""

from collections.abc import Iterable, Iterator
from typing import Any

from .characters import Body, Control, Ledger, Me, Presence, Scope, Whereabouts
from .components import Component, Reach
from .errors import BadInputError
from .kernels import ENTRIES, Compiled
from .layout import Layout
from .mail import Mail
from .rules import Rule, Source, When
from .sources import rules_digest
from .tiering import Tiering
from .tuning import TierTuning, Tuning

_ENGINE: tuple[type[Component], ...] = (Me, Presence, Body, Control, Scope, Whereabouts, Mail, Ledger)


class Rulebook:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self.rules = tuple(rules)
        subjects = list(dict.fromkeys([*_ENGINE, TierTuning, *(p.subject for r in self.rules for p in r.parameters)]))
        self.components = [subject for subject in subjects if issubclass(subject, Component)]
        self.tunings = [subject for subject in subjects if issubclass(subject, Tuning)]
        _refuse_twins("rules", [rule.name for rule in self.rules])
        _refuse_twins("components", [component.component_name for component in self.components])
        _refuse_twins("tuning sections", [tuning.section for tuning in self.tunings])

        personal = [component for component in self.components if not component.of_world]
        self.active, self.background = Layout(personal), Layout(personal, background=True)
        self.world = Layout(component for component in self.components if component.of_world)
        self.public = Layout(component for component in personal if component.reach is Reach.PUBLIC)
        self.tiering = Tiering(self.active, self.background)

    def at(self, when: When) -> list[Rule]:
        return [rule for rule in self.rules if rule.when & when]

    def written(self, when: When) -> list[type[Component]]:
        return [p.subject for r in self.at(when) for p in r.parameters if p.writes and p.source is not Source.SHARED]

    def entries(self) -> Iterator[Compiled[..., Any]]:
        """Everything that has to be compiled to run these rules."""
        yield from (rule.run for rule in self.rules)
        yield from ENTRIES

    def digest(self) -> str:
        """Equal for two rulebooks only if they are the same code in the same order."""
        return rules_digest([rule.file for rule in self.rules], [rule.name for rule in self.rules])


def _refuse_twins(what: str, names: list[str]) -> None:
    if twins := sorted({name for name in names if names.count(name) > 1}):
        raise BadInputError(f"two {what} are named {twins[0]}")
