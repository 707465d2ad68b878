"""From a folder of YAML to a checked pack."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from .checks.drawn_maps import location_errors, location_warnings
from .checks.pack import pack_errors, pack_warnings
from .reading.findings import Finding, suggest
from .reading.validation import MAX_FINDINGS, validated
from .reading.yaml_files import KeyPath, Origins, PackError, Problem, read_document
from .schema.drawn_maps import Location
from .schema.pack import Pack

SHIPPED = {name: Path(__file__).parent / name for name in ("base", "default")}
MAX_EXTENDS = 8
_NEED_DISTRICTS = "maps", "gates", "vessels", "annexes", "crises", "economies"
TILED_SUFFIXES = ".tmx", ".tmj", ".json"


@dataclass(frozen=True)
class LoadedPack:
    pack: Pack
    origins: Origins
    code: list[Path] = field(default_factory=list)  # its rules' files, after those of what it extends


class Reading(NamedTuple):
    loaded: LoadedPack | None  # with errors, as much of it as was sound
    errors: list[Problem]
    warnings: list[Problem]

    def sound(self) -> LoadedPack:
        if self.errors or not self.loaded:
            raise PackError(*self.errors)
        return self.loaded


def read_pack(folder: Path | None = None) -> Reading:
    """Read `folder/pack.yaml` and the files that it names. Without a folder, read the shipped pack."""
    if folder is None:
        return _shipped()
    if not folder.exists():
        raise PackError(Problem(str(folder), None, "there is no such pack folder"))
    origins = Origins(str(_file_of(folder)))
    code: list[Path] = []
    unread: list[KeyPath] = []
    try:
        data = _gathered(_file_of(folder), origins, code, unread, [])
    except PackError as error:
        return Reading(None, [*origins.problems, *error.problems], [])
    pack, findings, dropped = validated(Pack, data, origins)
    if pack is None:
        return Reading(None, _problems(origins, findings), [])
    findings += _without_echoes(pack_errors(pack), unread + dropped)
    warnings = [origins.problem(*finding) for finding in pack_warnings(pack)]
    if folder not in SHIPPED.values():  # whose lines are not the user's to edit
        warnings = [one for one in warnings if Path(one.file).parent not in SHIPPED.values()]
    return Reading(LoadedPack(pack, origins, code), _problems(origins, findings), warnings)


def read_location(file: Path, base: Pack) -> Reading:
    """`base`, with the one location in `file` as its whole world, and no story."""
    origins = Origins(str(file))
    try:
        location, findings, _ = validated(Location, _location_in(file, origins, ()), origins)
    except PackError as error:
        return Reading(None, [*origins.problems, *error.problems], [])
    if location is None:
        return Reading(None, _problems(origins, findings), [])
    errors = _problems(origins, [*findings, *location_errors(location, base.palette)])
    warnings = [origins.problem(*finding) for finding in location_warnings(location, base.palette)]
    world = {"locations": {file.stem: location}, "districts": None, "start_in": None}
    alone = base.model_copy(update=world | {section: {} for section in _NEED_DISTRICTS})
    return Reading(LoadedPack(alone, origins), errors, warnings)


def is_location(file: Path) -> bool:
    if file.is_dir() or file.name == "pack.yaml" or file.suffix.lower() in TILED_SUFFIXES:
        return file.suffix.lower() in TILED_SUFFIXES
    try:
        return not read_document(file, Origins(str(file))).keys() & {"extends", "locations", "time"}
    except PackError:
        return True  # read as either, it has the same error


def pack_as_data(pack: Pack) -> dict[str, Any]:
    return pack.model_dump(mode="json", by_alias=True)


def pack_from_data(data: dict[str, Any], source: str) -> Pack:
    """A pack that a game has kept. Tunables that were added since come from the shipped pack."""
    tuning = _merged(_shipped().sound().pack.tuning, data.get("tuning", {}))
    pack, findings, _ = validated(Pack, data | {"tuning": tuning}, origins := Origins(source))
    if findings or not pack:
        raise PackError(*_problems(origins, findings))
    return pack


@cache
def _shipped() -> Reading:
    return read_pack(SHIPPED["default"])


def _file_of(pack: Path) -> Path:
    return pack / "pack.yaml" if pack.is_dir() else pack


def _gathered(file: Path, origins: Origins, code: list[Path], unread: list[KeyPath], heirs: list[Path]) -> Any:
    """One pack's data, over that of whatever it extends."""
    own = Origins(str(file), problems=origins.problems)
    data = read_document(file, own)
    for key, value in list(data["locations"].items() if isinstance(data.get("locations"), dict) else ()):
        if not isinstance(value, str):
            continue
        try:
            if not (file.parent / value).is_file():
                raise PackError(
                    own.problem(("locations", key), f"there is no file {value}{_files_like(value, file.parent)}")
                )
            data["locations"][key] = _location_in(file.parent / value, own, ("locations", key))
        except PackError as error:
            origins.problems += error.problems
            unread.append(("locations", key))
            del data["locations"][key]
    inherited: dict[str, Any] = {}
    if (name := data.pop("extends", None)) is not None:
        inherited = _gathered(_base_of(file, str(name), own, heirs), origins, code, unread, [*heirs, file.resolve()])
        if data.get("districts", True) is None:
            inherited = {key: value for key, value in inherited.items() if key not in _NEED_DISTRICTS}
    elif not heirs and (lacking := _lacking(data)):
        raise PackError(own.problem((), f"it lacks {', '.join(lacking)}; give them, or add `extends: base`"))
    if names := data.get("rules"):
        names = names if isinstance(names, list) else [names]
        for number, name in enumerate(map(str, names)):
            if name.endswith(".py") and (file.parent / name).is_file():
                code.append(file.parent / name)
            else:
                hint = _files_like(name, file.parent)
                origins.problems.append(own.problem(("rules", number), f"there is no Python file {name}{hint}"))
        data["rules"] = [*inherited.get("rules", []), *names]
    origins.lines |= own.lines
    return _merged(inherited, data)


def _lacking(data: dict[str, Any]) -> list[str]:
    return [key for key, info in Pack.model_fields.items() if info.is_required() and key not in data]


def _base_of(file: Path, name: str, own: Origins, heirs: list[Path]) -> Path:
    base = _file_of(SHIPPED.get(name.lower(), file.parent / name))
    if not base.is_file():
        raise PackError(own.problem(("extends",), f"there is no pack at {name}; give `base`, `default` or a path"))
    if base.resolve() in (*heirs, file.resolve()) or len(heirs) >= MAX_EXTENDS:
        raise PackError(own.problem(("extends",), f"packs extend each other in a ring, or over {MAX_EXTENDS} deep"))
    return base


def _files_like(name: str, folder: Path) -> str:
    return suggest(
        name,
        sorted(file.name for file in folder.iterdir() if file.suffix == Path(name).suffix and file.name != "pack.yaml"),
    )


def _location_in(file: Path, origins: Origins, under: KeyPath) -> dict[str, Any]:
    if file.suffix.lower() in TILED_SUFFIXES:
        from .importers.tiled import read_tiled  # its parser would cost every worker megabytes

        return read_tiled(file, origins, under)
    origins.note(under, str(file), 1)
    return read_document(file, origins, under)


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Mappings merge key by key, anything else replaces, and `null` removes."""
    merged = dict(base)
    for key, value in changes.items():
        if value is None:
            merged.pop(key, None)
        elif isinstance(value, dict) and isinstance(base.get(key), dict):
            merged[key] = _merged(base[key], value)
        else:
            merged[key] = value
    return merged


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
