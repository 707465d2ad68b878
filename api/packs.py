"""Opens packs, and settles which rules a game runs. Code comes only from a pack that the caller names."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from ..compat.aliases import LATER_RULES, RULES
from ..content.checks.pack import misnamed
from ..content.extending import shipped_data
from ..content.features import feature_files, import_features, importing_on, shipped_names
from ..content.loader import LoadedPack, Reading, default_tuning, read_pack
from ..content.lookup.tunings import tuning_errors
from ..content.reading.findings import Finding, suggest, unknown
from ..content.reading.yaml_files import Origins, PackError, Problem
from ..content.rule_files import rules_in
from ..content.schema.pack import Pack, Renames
from ..content.upgrade.pack_changes import followed
from ..state.errors import BadInputError
from ..state.features.feature import Features
from ..state.rules.declaration import Rule, arranged, without
from ..state.rules.rulebook import Rulebook

PathText = str | PathLike[str]
Rules = Iterable[Rule] | None

log = logging.getLogger("reachsim")


def open_pack(folder: PathText | None, level: Mapping[str, Any] | None = None) -> LoadedPack:
    return warned(read_pack(None if folder is None else Path(folder), level))


def warned(reading: Reading) -> LoadedPack:
    loaded = reading.sound()
    for warning in reading.warnings:
        log.warning("%s", warning)
    return loaded


def rules_of(loaded: LoadedPack, rules: Rules = None) -> Rulebook:
    """For a new game, or one that is being upgraded."""
    book = rulebook(rules, loaded)
    if errors := list(rule_errors(loaded, book)):
        raise PackError(*errors)
    for warning in rule_warnings(loaded, book):
        log.warning("%s", warning)
    return book


def rules_of_game(kept: Pack, named: LoadedPack | None, rules: Rules) -> Rulebook:
    """For a game that goes on with the pack that it has kept."""
    code = named.code if named and kept.rules else []
    if kept.rules and not code and rules is None:
        files, advice = ", ".join(kept.rules), "the pack that was named has none" if named else "name its pack (--pack)"
        raise BadInputError(f"this game has rules of its own, in {files}, and saves hold no code: {advice}")
    if named and code and named.pack.name != kept.name:
        raise BadInputError(
            f"this game's pack is called {kept.name!r}, not {named.pack.name!r}: name that, or upgrade it"
        )
    folders = named.features.folders if named and kept.own_features else ()
    if lacking := [name for name in kept.own_features if name not in feature_files(folders)]:
        advice = "the pack that was named lacks them" if named else "name its pack (--pack)"
        raise BadInputError(
            f"this game has features of its own, {', '.join(lacking)}, and saves hold no code: {advice}"
        )
    if lacking := [name for name in kept.features if name not in (*kept.own_features, *shipped_names())]:
        raise BadInputError(f"this game has features that are not installed: {', '.join(lacking)}")
    return rulebook(rules, LoadedPack(kept, Origins(""), code, import_features(kept.features, folders)))


def rulebook(rules: Rules, loaded: LoadedPack) -> Rulebook:
    """`rules` take the place of those of `base`, in the order given. The pack's own come after those."""
    features = loaded.features
    with importing_on(features):
        listed = rules_in(loaded.code)
    added = [rule for one in features if rules is None or one.name in loaded.pack.own_features for rule in one.rules]
    ordered = sorted([*added, *listed], key=lambda rule: rule.order)
    given = [] if rules is None else _with_later_features(list(rules), loaded)
    return Rulebook(arranged([*given, *ordered], loaded.pack.without_rules), features)


def _with_later_features(rules: list[Rule], loaded: LoadedPack) -> list[Rule]:
    """`BUILT_IN_RULES` has only those of `base`. Another shipped feature runs too, if all that it needs does."""
    names, running = {rule.stored_name for rule in rules if isinstance(rule, Rule)}, set[str]()

    def insert(rule: Rule) -> None:
        later = (place for place, one in enumerate(rules) if getattr(one, "order", 0) > rule.order)
        rules.insert(next(later, len(rules)), rule)
        names.add(rule.stored_name)

    for rule in loaded.features.rules:
        if rule.stored_name not in names and names.intersection(LATER_RULES.get(rule.stored_name, ())):
            insert(rule)
    for feature in loaded.features:
        is_later = feature.name not in (*shipped_data("base")["features"], *loaded.pack.own_features)
        lacking = [rule for rule in feature.rules if rule.stored_name not in names]
        if not lacking or (is_later and running.issuperset(feature.needs)):
            running.add(feature.name)
            for rule in lacking:
                insert(rule)
    return rules


def shipped_features() -> Features:
    return import_features(shipped_names())


@cache
def built_in_rules() -> tuple[Rule, ...]:
    """The rules of `base`, under the names that they were released with."""
    rules = [
        copy(rule)
        for rule in import_features(name for name in shipped_data("base")["features"] if name in shipped_names()).rules
    ]
    for rule in rules:
        rule.name = RULES.get(rule.name, rule.name)
    return tuple(rules)


def switched_off(book: Rulebook, names: Iterable[str]) -> Rulebook:
    """The book without these rules. A saved game carries their components along."""
    known, names = [name for rule in book.rules for name in sorted(rule.names)], list(names)
    for name in names:
        if name not in known:
            raise BadInputError(f"this game has no rule {name!r} to switch off{suggest(name, known)}")
    return Rulebook(without(book.rules, names), book.features) if names else book


def rule_errors(loaded: LoadedPack, book: Rulebook) -> Iterator[Problem]:
    names = [name for rule in loaded.features.rules for name in sorted(rule.names)]
    for number, name in enumerate(loaded.pack.without_rules):
        findings = unknown(("without_rules", number), name, names, "built-in rule")
        yield from (loaded.origins.problem(*finding) for finding in findings)
    verbs = {*book.verbs, *(verb.name for rule in loaded.features.rules for verb in rule.verbs)}
    for key, skill in loaded.pack.skills.items():
        findings = (
            found for verb in skill.gates for found in unknown(("skills", key, "gates", verb), verb, verbs, "verb")
        )
        yield from (loaded.origins.problem(*finding) for finding in findings)
    yield from (
        loaded.origins.problem(*finding)
        for finding in tuning_errors(loaded.pack, book.tunings, default_tuning(shipped_features()))
    )
    yield from (loaded.origins.problem(*finding) for finding in _misnamed_columns(loaded.pack.renames, book))


def _misnamed_columns(renames: Renames, book: Rulebook) -> Iterator[Finding]:
    declared = book.column_names
    yield from misnamed(("components",), renames.components, declared, "component, in lower case,")
    for key in renames.columns:
        path, (component, _, old) = ("renames", "columns", key), key.partition(".")
        yield from unknown(path, component, declared, "component, by its present name,")
        if columns := declared.get(component):
            yield from unknown(path, followed(old, renames.columns_of(component), columns), columns, "column")


def rule_warnings(loaded: LoadedPack, book: Rulebook) -> Iterator[Problem]:
    """The shipped sections of `tuning` pass unread, since a game may drop a built-in rule."""
    known = [
        *(tuning.section for tuning in book.tunings),
        *default_tuning(shipped_features()),
        *default_tuning(loaded.features),
    ]
    for section in loaded.pack.tuning:
        if section not in known:
            yield loaded.origins.problem(("tuning", section), f"no rule reads this{suggest(section, known)}")
    for file in loaded.code:
        if not any(rule.file.parent == file.resolve().parent for rule in book.rules):
            yield Problem(str(file), 1, "it defines no rule; decorate a function with @rule(When.…)")
