"""Gathers a pack's data: its own files, over those of the packs that it extends, over its features' defaults."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from ..state.features.feature import Features
from .features import SHIPPED_FEATURES, defaults_file, feature_files, import_features
from .reading.findings import suggest, unknown
from .reading.validation import validated
from .reading.yaml_files import KeyPath, Origins, PackError, Problem, read_document
from .schema.pack import Pack, moving_sections, pack_model
from .schema.tiled import TiledNames

SHIPPED = {name: SHIPPED_FEATURES / "packs" / name for name in ("core", "base", "town", "default")}
MAX_EXTENDS = 8
TILED_SUFFIXES = ".tmx", ".tmj", ".json"
_LEVEL, _LEVEL_DEFAULTS = "level", SHIPPED_FEATURES / "packs/town/level.yaml"
_NEED_DISTRICTS = "maps", "gates", "annexes", "crises", "economies"


class _Layer(NamedTuple):
    file: Path
    data: dict[str, Any]
    origins: Origins


class Gathered(NamedTuple):
    data: dict[str, Any]
    features: Features
    code: list[Path]  # its rules' files, after those of what it extends
    unread: list[KeyPath]  # locations that could not be read
    warnings: list[Problem]


def gather(file: Path, origins: Origins, level: Mapping[str, Any] | None = None) -> Gathered:
    unread: list[KeyPath] = []
    layers, tiled = _layers(file, origins, []), dict[str, Any]()
    for layer in layers:
        tiled = merged(tiled, section) if isinstance(section := layer.data.get("tiled"), dict) else tiled
    names = validated(TiledNames, tiled, Origins("")).value or TiledNames()  # its mistakes are reported with the pack's
    for layer in layers:
        _read_locations(layer, names, unread)
    if level is not None:
        layers.append(_level_layer(level, layers, origins))
    code = [found for layer in layers for found in _rule_files(layer)]
    rules = [name for layer in layers for name in _names(layer, "rules")]
    features, is_any_off, warnings = _features_of(layers)
    model, written = pack_model(features), dict[str, Any]()
    whole = feature_defaults(features, origins) if "features" in layers[0].data else {}
    for layer in layers:
        origins.lines |= layer.origins.lines
        data = layer.data
        if is_any_off and (layer is not layers[-1] or is_shipped(layer.file)):  # whose sections may be that feature's
            data = {key: value for key, value in data.items() if key in model.model_fields}
        if data.get("districts", True) is None:
            written, whole = (merged(each, dict.fromkeys(needing_districts(model))) for each in (written, whole))
        written, whole = merged(written, data), merged(whole, data)
    own = [name for name in features.modules if name in feature_files(features.folders)]
    resolved = {"rules": rules, "features": list(features.modules), "without_features": [], "own_features": own}
    # Numbers follow the order of keys, so what the packs say comes before what only a feature's defaults say.
    return Gathered(_in_order_of(written, whole) | resolved, features, code, unread, warnings)


def feature_defaults(features: Features, origins: Origins) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for file in filter(None, map(defaults_file, features.modules.values())):
        data = merged(data, read_document(file, origins))
    return data


@cache
def shipped_data(name: str) -> dict[str, Any]:
    """What one shipped pack's own file says."""
    file = file_of(SHIPPED[name])
    return read_document(file, Origins(str(file)))


def is_shipped(file: Path) -> bool:
    return file.resolve().is_relative_to(SHIPPED_FEATURES)


def needing_districts(model: type[Pack]) -> list[str]:
    return [*_NEED_DISTRICTS, *moving_sections(model)]


def _layers(file: Path, origins: Origins, heirs: list[Path]) -> list[_Layer]:
    """The pack that extends no other comes first."""
    own = Origins(str(file), {}, *origins.remarks)
    data, below = read_document(file, own), []
    if (name := data.pop("extends", None)) is not None:
        below = _layers(_base_of(file, str(name), own, heirs), origins, [*heirs, file.resolve()])
    elif not heirs and (lacking := _lacking(data)):
        raise PackError(own.problem((), f"it lacks {', '.join(lacking)}; give them, or add `extends: base`"))
    return [*below, _Layer(file, data, own)]


def _level_layer(level: Mapping[str, Any], layers: list[_Layer], origins: Origins) -> _Layer:
    own, others = (
        Origins(_LEVEL, {}, *origins.remarks),
        [key for one in layers for key in one.data.get("locations") or ()],
    )
    own.note(("locations", _LEVEL), _LEVEL, 1)
    drawn = merged(read_document(_LEVEL_DEFAULTS, Origins("")), dict(level))
    data = {"districts": None, "start_in": _LEVEL, "locations": dict.fromkeys(others) | {_LEVEL: drawn}}
    return _Layer(layers[-1].file, data, own)


def _read_locations(layer: _Layer, names: TiledNames, unread: list[KeyPath]) -> None:
    """In place of each file's name, put what it holds. Any keys beside a `file` go over that."""
    file, data, own = layer
    for section in "locations", "annexes":
        for key, value in list(data[section].items() if isinstance(data.get(section), dict) else ()):
            besides = dict(value) if isinstance(value, dict) else {"file": value}
            if not isinstance(name := besides.pop("file", None), str):
                continue
            try:
                if not (file.parent / name).is_file():
                    hint = _files_like(name, file.parent)
                    raise PackError(own.problem((section, key), f"there is no file {name}{hint}"))
                data[section][key] = merged(location_in(file.parent / name, names, own, (section, key)), besides)
            except PackError as error:
                own.problems += error.problems
                unread.append((section, key))
                del data[section][key]


def _names(layer: _Layer, key: str) -> list[str]:
    names = layer.data.get(key) or []
    return list(map(str, names if isinstance(names, list) else [names]))


def _rule_files(layer: _Layer) -> Iterator[Path]:
    for number, name in enumerate(_names(layer, "rules")):
        if name.endswith(".py") and (layer.file.parent / name).is_file():
            yield layer.file.parent / name
        else:
            hint = _files_like(name, layer.file.parent)
            layer.origins.problems.append(
                layer.origins.problem(("rules", number), f"there is no Python file {name}{hint}")
            )


def _features_of(layers: list[_Layer]) -> tuple[Features, bool, list[Problem]]:
    """Those that are on, whether any that a layer named is not, and warnings."""
    folders = [folder for layer in reversed(layers) if (folder := layer.file.parent / "features").is_dir()]
    known, warnings = feature_files([*folders, SHIPPED_FEATURES]), []
    on = [] if "features" in layers[0].data else [name for name in shipped_data("base")["features"] if name in known]
    off: dict[str, Problem] = {}
    for layer in layers:
        for key in "features", "without_features":
            for number, name in enumerate(_names(layer, key)):
                problem = partial(layer.origins.problem, (key, number))
                if name not in known and is_shipped(layer.file):
                    warnings.append(
                        Problem(str(layers[-1].file), None, f"feature {name} is not installed, and is left out")
                    )
                elif name not in known:
                    layer.origins.problems += (problem(why) for _, why in unknown((), name, known, "feature"))
                elif key == "features":
                    on.append(name)
                    off.pop(name, None)
                else:
                    on, off[name] = [other for other in on if other != name], problem(name)
    features = import_features(on, folders)
    for name in sorted(off.keys() & features.modules.keys()):
        needing = ", ".join(other for other in on if name in import_features([other], folders).modules)
        advice = f" is needed by {needing}; switch those off too, or keep it"
        layers[-1].origins.problems.append(replace(off[name], message=off[name].message + advice))
    is_any_off = bool(off or warnings)
    for name, file in feature_files(folders).items():
        if name not in features.modules and name not in off:
            warnings.append(Problem(str(file), 1, f"it is not used; add {name} to `features` in pack.yaml"))
    return features, is_any_off, warnings


def file_of(pack: Path) -> Path:
    return pack / "pack.yaml" if pack.is_dir() else pack


def _lacking(data: dict[str, Any]) -> list[str]:
    return [key for key, info in Pack.model_fields.items() if info.is_required() and key not in data]


def _base_of(file: Path, name: str, own: Origins, heirs: list[Path]) -> Path:
    base = file_of(SHIPPED.get(name.lower(), file.parent / name))
    if not base.is_file():
        raise PackError(
            own.problem(("extends",), f"there is no pack at {name}; give `core`, `base`, `town`, `default` or a path")
        )
    if base.resolve() in (*heirs, file.resolve()) or (len(heirs) >= MAX_EXTENDS and not is_shipped(file)):
        raise PackError(own.problem(("extends",), f"packs extend each other in a ring, or over {MAX_EXTENDS} deep"))
    return base


def _files_like(name: str, folder: Path) -> str:
    return suggest(
        name,
        sorted(file.name for file in folder.iterdir() if file.suffix == Path(name).suffix and file.name != "pack.yaml"),
    )


def location_in(file: Path, names: TiledNames, origins: Origins, under: KeyPath) -> dict[str, Any]:
    if file.suffix.lower() in TILED_SUFFIXES:
        from .importers.tiled import read_tiled  # which would cost every worker megabytes

        return read_tiled(file, names, origins, under)
    origins.note(under, str(file), 1)
    return read_document(file, origins, under)


def merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Mappings merge key by key, anything else replaces, and `null` removes."""
    result = dict(base)
    for key, value in changes.items():
        if value is None:
            result.pop(key, None)
        elif isinstance(value, dict) and isinstance(base.get(key), dict):
            result[key] = merged(base[key], value)
        else:
            result[key] = value
    return result


def _in_order_of(model: Any, data: Any) -> Any:
    if not isinstance(model, dict) or not isinstance(data, dict):
        return data
    return {key: _in_order_of(model.get(key), data[key]) for key in model | data if key in data}
