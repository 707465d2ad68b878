"""The server's YAML file. Its keys are the command's options, and it ranks below them and the environment."""

from pathlib import Path
from typing import Any

from typer import BadParameter, Context

_SECRETS = "password", "operator_token", "metrics_token"


def take_defaults(context: Context, file: Path | None) -> Path | None:
    if file is None:
        return None
    from ..content.reading.findings import suggest
    from ..content.reading.yaml_files import Origins, PackError, read_document

    origins, defaults, seen = Origins(str(file)), {}, set()
    options = {option.name: option for option in context.command.params if option.name not in ("config", None)}
    for key, value in read_document(file, origins).items():
        name = key.replace("-", "_")
        try:
            if name in _SECRETS:
                raise BadParameter(f"secrets stay out of this file: use {name}_file, or set REACHSIM_{name.upper()}")
            if name not in options:
                raise BadParameter(f"there is no such setting{suggest(name, filter(None, options))}")
            if name in seen:
                raise BadParameter("it is given twice")
            seen.add(name)
            if value is not None:
                defaults[name] = _checked(context, options[name], value, file.parent)
        except BadParameter as error:
            origins.problems.append(origins.problem((key,), error.message))
    if origins.problems:
        raise PackError(*origins.problems)
    context.default_map = defaults
    return file


def _checked(context: Context, option: Any, value: Any, folder: Path) -> Any:
    values = value if isinstance(value, list) and option.multiple else [value]
    if not all(isinstance(each, str) for each in values):
        raise BadParameter("expected a list of plain values" if option.multiple else "expected one plain value")
    if any("\0" in each for each in values):
        raise BadParameter("it holds a null character")
    if option.metavar in ("FILE", "DIR", "PATH"):
        values = [str(folder / Path(each).expanduser()) for each in values]
    return option.process_value(context, values if option.multiple else values[0])
