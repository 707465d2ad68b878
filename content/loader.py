"""From a folder of YAML to a checked pack."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ..state.tuning import Tuning, Within
from .checks import location_errors, location_warnings, pack_errors, suggest
from .documents import KeyPath, Origins, PackError, Problem, read_document
from .schema import Location, Model, Pack

SHIPPED = Path(__file__).parent / "default"
M = TypeVar("M", bound=BaseModel)


@dataclass(frozen=True)
class LoadedPack:
    pack: Pack
    origins: Origins
    warnings: list[Problem] = field(default_factory=list)


def load_pack(folder: Path | None = None) -> LoadedPack:
    """Read `folder/pack.yaml` and the locations that it names. Without a folder, read the shipped pack."""
    if folder is None:
        return _shipped()
    if not folder.exists():
        raise PackError(Problem(str(folder), None, "there is no such pack folder"))
    file = folder / "pack.yaml" if folder.is_dir() else folder
    origins = Origins(str(file))
    data = read_document(file, origins)
    if isinstance(data.get("locations"), dict):
        for key, value in data["locations"].items():
            if isinstance(value, str):
                data["locations"][key] = read_document(file.parent / value, origins, ("locations", key))
    if (base := data.pop("extends", None)) is not None:
        if str(base).lower() != "default":
            raise PackError(origins.problem(("extends",), "the only pack that can be extended is `default`"))
        inherited = Origins(origins.file)
        data = _merged(read_document(SHIPPED / "pack.yaml", inherited), data)
        origins.lines = inherited.lines | origins.lines
    elif missing := [key for key, info in Pack.model_fields.items() if info.is_required() and key not in data]:
        raise PackError(origins.problem((), f"it lacks {', '.join(missing)}; give them, or add `extends: default`"))

    pack = _validated(Pack, data, origins)
    if errors := [origins.problem(*finding) for finding in pack_errors(pack)]:
        raise PackError(*errors)
    warnings = [
        origins.problem(("locations", key, *path), message)
        for key, location in pack.locations.items()
        for path, message in location_warnings(location, pack.palette)
    ]
    return LoadedPack(pack, origins, warnings)


def load_location(file: Path, base: Pack) -> LoadedPack:
    """`base`, with the one location in `file` as its whole world."""
    origins = Origins(str(file))
    location = _validated(Location, read_document(file, origins), origins)
    if errors := [origins.problem(*finding) for finding in location_errors(location)]:
        raise PackError(*errors)
    warnings = [origins.problem(*finding) for finding in location_warnings(location, base.palette)]
    origins.lines |= {("locations", file.stem, *path): line for path, line in origins.lines.items()}
    alone = {"locations": {file.stem: location}, "districts": None, "start_in": None}
    return LoadedPack(base.model_copy(update=alone), origins, warnings)


def pack_as_data(pack: Pack) -> dict[str, Any]:
    return pack.model_dump(mode="json", by_alias=True)


def pack_from_data(data: dict[str, Any], source: str) -> Pack:
    """A pack that a game has kept. Tunables that were added since come from the shipped pack."""
    tuning = _merged(_shipped().pack.tuning, data.get("tuning", {}))
    return _validated(Pack, data | {"tuning": tuning}, Origins(source))


def tuning_records(pack: Pack, tunings: list[type[Tuning]], origins: Origins) -> dict[type, Any]:
    """Each declared tuning as one record, filled from the pack."""
    records, errors = {}, []
    for tuning in tunings:
        given, columns = pack.tuning.get(tuning.section, {}), {column.name: column for column in tuning.columns}
        for name in sorted(given.keys() - columns.keys()):
            errors.append(origins.problem(("tuning", tuning.section, name), f"unknown key{suggest(name, columns)}"))
        for name, column in columns.items():
            path, limit = ("tuning", tuning.section, name), 1 << (8 * column.dtype.itemsize - 1)
            bounds = next((note for note in column.notes if isinstance(note, Within)), Within(-limit, limit - 1))
            if name not in given and not column.has_default:
                errors.append(origins.problem(path, "it is required"))
            elif not bounds.low <= given.get(name, column.default) <= bounds.high:
                errors.append(origins.problem(path, f"it must be from {bounds.low:,} to {bounds.high:,}"))
        if not errors:
            records[tuning] = tuning.array(**given)
    if errors:
        raise PackError(*errors)
    return dict(records)


def unused_tuning(pack: Pack, tunings: list[type[Tuning]], origins: Origins) -> list[Problem]:
    """Sections that no rule reads. The shipped ones pass, since a game may drop a built-in rule."""
    known = [*(tuning.section for tuning in tunings), *_shipped().pack.tuning]
    unused = [section for section in pack.tuning if section not in known]
    return [origins.problem(("tuning", section), f"no rule reads this{suggest(section, known)}") for section in unused]


@cache
def _shipped() -> LoadedPack:
    return load_pack(SHIPPED)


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


def _validated(model: type[M], data: dict[str, Any], origins: Origins) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise PackError(*(origins.problem(*_finding(detail)) for detail in error.errors())) from None


def _finding(detail: Any) -> tuple[KeyPath, str]:
    path = tuple(step for step in detail["loc"] if step != "[key]")
    if detail["type"] == "extra_forbidden":
        keys = {info.alias or name for model in Model.__subclasses__() for name, info in model.model_fields.items()}
        return path, f"unknown key{suggest(str(path[-1]), keys - {path[-1]})}"
    if detail["type"] == "missing":
        return path, "it is required"
    if detail["type"] == "value_error":
        return path, str(detail["ctx"]["error"])
    message = "expected keys and values" if detail["type"] == "model_type" else detail["msg"]
    found = f", not {detail['input']!r:.60}" if isinstance(detail["input"], str) else ""
    return path, message.replace("Input should", "it should") + found
