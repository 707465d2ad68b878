"""Checks a pack or a location, and reports everything that is wrong with it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ...content.features import import_features
from ...content.loader import LoadedPack, Reading, is_location, read_location, read_pack
from ...content.reading.yaml_files import PackError, Problem
from ...coordinator.cast_ids import with_cast
from ...coordinator.host import Progress
from ...state.compiling.digests import code_digest, is_engine
from ...state.errors import BadInputError
from ...state.features.inputs import whole
from ...state.rules.declaration import Rule
from ..packs import PathText, rule_errors, rule_warnings, rulebook
from .determinism import first_divergence
from .rule_calls import USE_DICE
from .rule_mistakes import mistakes_in


class _Found(NamedTuple):
    errors: list[Problem]
    warnings: list[Problem]
    differing_rule: str | None = None


class Checked(_Found):
    """It unpacks as `errors`, `warnings` and `differing_rule`. Its `notes` say how each Tiled map was read."""

    notes: Sequence[Problem] = ()


def check(
    path: PathText, *, determinism_ticks: int = 0, progress: Progress = lambda what, done, total: None
) -> Checked:
    """It imports and compiles a pack's rules. With `determinism_ticks`, it also plays a sound pack for that long."""
    file, ticks = Path(path), whole("ticks", determinism_ticks, 0, 10_000_000)
    if not file.exists():
        raise BadInputError(f"there is no pack or location at {file}")
    if is_location(file):
        if ticks:
            raise BadInputError(f"{file} is a location; only a pack can be checked for determinism")
        beside = read_pack(file.parent).loaded if (file.parent / "pack.yaml").is_file() else None
        reading = read_location(file, (beside or read_pack().sound()).pack)
        found = Checked(reading.errors, reading.warnings)
    else:
        found = _with_rules(reading := read_pack(file), ticks, progress)
    found.notes = reading.loaded.origins.notes if reading.loaded else []
    return found


def _with_rules(reading: Reading, ticks: int, progress: Progress) -> Checked:
    loaded, errors, warnings = reading
    if loaded is None:
        return Checked(errors, warnings)
    try:
        book = rulebook(None, loaded)
    except BadInputError as error:
        problems = error.problems if isinstance(error, PackError) else [loaded.origins.problem(("rules",), str(error))]
        return Checked([*errors, *problems], warnings)
    own = [rule for rule in book.rules if not is_engine(rule.function)]
    again = rulebook(
        None, replace(loaded, features=import_features(loaded.features.modules, loaded.features.folders))
    ).rules
    twins = {(rule.file, rule.name): rule for rule in again}
    faults = {rule.name: list(_problems_of(rule, twins.get((rule.file, rule.name), rule))) for rule in own}
    errors = [*errors, *rule_errors(loaded, book), *(problem for some in faults.values() for problem in some)]
    warnings = [*warnings, *rule_warnings(loaded, book), *([] if errors else _unfilled_parts(loaded))]
    if ticks and not errors and (found := first_divergence(loaded, ticks, progress)):
        rule = next((rule for rule in book.rules if rule.name == found.rule), None)
        problem = _at(rule, found.message) if rule else loaded.origins.problem((), found.message)
        return Checked([problem], warnings, found.rule)
    return Checked(errors, warnings, next((name for name, some in faults.items() if some and ticks), None))


def _problems_of(rule: Rule, imported_again: Rule) -> Iterator[Problem]:
    mistakes = mistakes_in(rule)
    yield from (Problem(each.file, each.line, f"rule {rule.name} {each.message}") for each in mistakes)
    is_unrepeatable = any(each.kind == "unrepeatable" for each in mistakes)
    if not is_unrepeatable and code_digest(rule.function) != code_digest(imported_again.function):
        yield _at(rule, f"rule {rule.name} names a constant that differs each time it is imported; {USE_DICE}")
    try:
        if rule.compiled:
            rule.compiled.load()
            yield from (
                Problem(one.file, one.line, f"rule {rule.name} {one.message}") for one in rule.compiled.fractions
            )
    except BadInputError as error:
        if not is_unrepeatable:  # or it is most likely the same mistake, in the compiler's words
            faulty = re.search(rf'{re.escape(rule.file.name)}", line (\d+)', str(error))
            yield replace(problem := _at(rule, str(error)), line=int(faulty[1]) if faulty else problem.line)


def _unfilled_parts(loaded: LoadedPack) -> Iterator[Problem]:
    for key, member in with_cast(loaded.pack, 1).cast.items():
        if not member.resident:
            message = "too few people live where the game begins to fill this part; give it a `home`, or remove it"
            yield loaded.origins.problem(("cast", key), message)


def _at(rule: Rule, message: str) -> Problem:
    return Problem(str(rule.file), rule.function.__code__.co_firstlineno, message)
