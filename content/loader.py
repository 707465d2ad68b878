"""From a folder of YAML to a checked pack."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache, reduce
from itertools import chain, islice
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from ..compat.aliases import LATER_ENTRIES
from ..state.features.feature import Features
from .checks.drawn_maps import location_errors, location_warnings
from .checks.pack import pack_errors, pack_warnings
from .extending import (
    SHIPPED,
    TILED_SUFFIXES,
    file_of,
    gather,
    is_shipped,
    location_in,
    merged,
    needing_districts,
    shipped_data,
)
from .features import defaults_file, import_features, shipped_names
from .reading.findings import Finding
from .reading.validation import MAX_FINDINGS, validated
from .reading.yaml_files import KeyPath, Origins, PackError, Problem, read_document
from .schema.drawn_maps import Location
from .schema.pack import Pack, pack_model


@dataclass(frozen=True)
class LoadedPack:
    pack: Pack
    origins: Origins
    code: list[Path] = field(default_factory=list)  # its rules' files, after those of what it extends
    features: Features = field(default_factory=Features)


class Reading(NamedTuple):
    loaded: LoadedPack | None  # with errors, as much of it as was sound
    errors: list[Problem]
    warnings: list[Problem]

    def sound(self) -> LoadedPack:
        if self.errors or not self.loaded:
            raise PackError(*self.errors)
        return self.loaded


def read_pack(folder: Path | None = None, level: Mapping[str, Any] | None = None) -> Reading:
    """Read `folder/pack.yaml` and the files that it names. Without a folder, read the shipped pack.

    A `level` takes the place of all its maps.
    """
    if folder is None and level is None:
        return _shipped()
    folder = folder or SHIPPED["town"]
    if not folder.exists():
        raise PackError(Problem(str(folder), None, "there is no such pack folder"))
    origins = Origins(str(file_of(folder)))
    try:
        data, features, code, unread, unused = gather(file_of(folder), origins, level)
    except PackError as error:
        return Reading(None, [*origins.problems, *error.problems], [])
    pack, findings, dropped = validated(pack_model(features), data, origins)
    if pack is None:
        return Reading(None, _problems(origins, findings), [])
    while orphans := _orphans(errors := _errors(pack, features), origins, pack):
        kept = {
            key: {name: one for name, one in getattr(pack, key).items() if (key, name) not in orphans}
            for key, _ in orphans
        }
        pack = pack.model_copy(update=kept)
    findings += _without_echoes(errors, unread + dropped)
    warnings = [origins.problem(*finding) for finding in pack_warnings(pack)]
    if folder not in SHIPPED.values():  # whose lines are not the user's to edit
        warnings = [one for one in warnings if not is_shipped(Path(one.file))]
    return Reading(
        LoadedPack(pack, origins, code, features), _problems(origins, findings), warnings + unused + origins.warnings
    )


def _errors(pack: Pack, features: Features) -> list[Finding]:
    return list(islice(chain(pack_errors(pack), *(one.check(pack) for one in features if one.check)), 2 * MAX_FINDINGS))


def _orphans(errors: list[Finding], origins: Origins, pack: Pack) -> set[tuple[str, str]]:
    """Shipped entries that the pack does without, since it lacks something that they need."""
    found = set()
    for path, _ in errors:
        section, key = map(str, (*path, "", "")[:2])
        is_optional = key in LATER_ENTRIES.get(section, ()) or section not in (*Pack.model_fields, "vessels")
        is_entry = isinstance(entries := getattr(pack, section, None), dict) and key in entries
        file = Path(origins.problem(path, "").file)
        is_a_copy = file.name == "defaults.yaml" and file.parent.name in shipped_names()
        if is_optional and is_entry and (is_shipped(file) or is_a_copy):
            found.add((section, key))
    return found


def read_location(file: Path, base: Pack) -> Reading:
    """`base`, with the one location in `file` as its whole world, and no story."""
    origins = Origins(str(file))
    try:
        location, findings, _ = validated(Location, location_in(file, base.tiled, origins, ()), origins)
    except PackError as error:
        return Reading(None, [*origins.problems, *error.problems], [])
    if location is None:
        return Reading(None, _problems(origins, findings), [])
    errors = _problems(origins, [*findings, *location_errors(location, base.palette)])
    warnings = [origins.problem(*finding) for finding in location_warnings(location, base.palette)]
    world = {"locations": {file.stem: location}, "districts": None, "start_in": None}
    alone = base.model_copy(update=world | {section: {} for section in needing_districts(type(base))})
    return Reading(LoadedPack(alone, origins), errors, warnings + origins.warnings)


def is_location(file: Path) -> bool:
    if file.is_dir() or file.name == "pack.yaml" or file.suffix.lower() in TILED_SUFFIXES:
        return file.suffix.lower() in TILED_SUFFIXES
    try:
        return not read_document(file, Origins(str(file))).keys() & {"extends", "locations", "time"}
    except PackError:
        return True  # read as either, it has the same error


def pack_as_data(pack: Pack) -> dict[str, Any]:
    return pack.model_dump(mode="json", by_alias=True)


def pack_from_data(data: dict[str, Any], source: str, loaded: Features | None = None) -> Pack:
    """A pack that a game has kept. Tunables that were added since come from the defaults.

    A section is read by its feature if that is `loaded` or shipped, and is otherwise carried along as plain data.
    """
    names, own = data.get("features", shipped_data("base")["features"]), loaded.modules if loaded else {}
    shipped = import_features(name for name in names if name not in own and name in shipped_names())
    features = Features({**shipped.modules, **{name: own[name] for name in names if name in own}})
    kept = data | {"features": names, "tuning": merged(default_tuning(features), data.get("tuning", {}))}
    pack, findings, _ = validated(pack_model(features, unread=data), kept, origins := Origins(source))
    if findings or not pack:
        raise PackError(*_problems(origins, findings))
    return pack


def default_tuning(features: Features) -> dict[str, Any]:
    return reduce(merged, map(_tuning_of, features.modules.values()), shipped_data("core")["tuning"])


@lru_cache(maxsize=256)
def _tuning_of(feature: ModuleType) -> dict[str, Any]:
    file = defaults_file(feature)
    return read_document(file, Origins("")).get("tuning", {}) if file else {}


@cache
def _shipped() -> Reading:
    return read_pack(SHIPPED["default"])


def _without_echoes(findings: Iterable[Finding], dropped: list[KeyPath]) -> Iterable[Finding]:
    """Leave out what only follows from a part that was left out for its own mistake."""
    echoes = [f"named {path[-1]!r}" for path in dropped]
    if any(path[0] == "locations" and len(path) <= 2 for path in dropped):
        echoes += ["there is no place, zone", "there is no world", "say which `location`"]
    within = {path[:-1] for path in dropped if len(path) > 2}
    for count, (path, message) in enumerate(findings):
        if count > MAX_FINDINGS:
            return
        if not any(echo in message for echo in echoes) and not (path in within and "give " in message):
            yield path, message


def _problems(origins: Origins, findings: Iterable[Finding]) -> list[Problem]:
    problems = [*origins.problems, *(origins.problem(*finding) for finding in findings)]
    return sorted(dict.fromkeys(problems), key=lambda problem: (problem.file, problem.line or 0))
