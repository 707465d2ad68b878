"""Holds plain data to the schema, and mends a copy as it goes, so that one mistake does not hide the next."""

from copy import deepcopy
from typing import Any, Generic, NamedTuple, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from .findings import Finding, closest, suggest
from .yaml_files import KeyPath, Origins

M = TypeVar("M", bound=BaseModel)
MAX_FINDINGS = 200


class Validated(NamedTuple, Generic[M]):
    value: M | None  # without whatever was wrong; None if too little is left
    findings: list[Finding]
    dropped: list[KeyPath]


def validated(model: type[M], data: dict[str, Any], origins: Origins) -> Validated[M]:
    findings: dict[KeyPath, str] = {}
    dropped: list[KeyPath] = []
    while len(findings) < MAX_FINDINGS:
        try:
            return Validated(model.model_validate(data), list(findings.items()), dropped)
        except ValidationError as error:
            details = error.errors()[:MAX_FINDINGS]
        data = data if findings else deepcopy(data)
        # A misspelt key goes first, since correcting it may supply what seems to be missing.
        details = [detail for detail in details if detail["type"] == "extra_forbidden"] or details
        removals = []
        for detail in details:
            path, is_there = _written(data, detail["loc"]), detail["type"] != "missing"
            where = path if is_there else (*path, detail["loc"][-1])
            hint = _respell(model, data, path, origins) if detail["type"] == "extra_forbidden" else None
            if not any(gone[: len(where)] == where for gone in dropped):
                findings.setdefault(where, _message(detail) if hint is None else f"unknown key{hint}")
            removals += [path] * (hint is None)
        if () in removals:
            break
        for path in sorted(
            set(removals), key=lambda path: [(isinstance(step, int), step) for step in path], reverse=True
        ):
            del _at(data, path[:-1])[path[-1]]
        dropped += removals
    return Validated(None, list(findings.items()), dropped)


def _written(data: Any, location: KeyPath) -> KeyPath:
    """As much of pydantic's path as is in the data. The rest names a part of a type, or what is missing."""
    for depth, step in enumerate(location):
        if not (step in data if isinstance(data, dict) else isinstance(data, list) and step in range(len(data))):
            return location[:depth]
        data = data[step]
    return location


def _at(data: Any, path: KeyPath) -> Any:
    for step in path:
        data = data[step]
    return data


def _respell(model: type[BaseModel], data: Any, path: KeyPath, origins: Origins) -> str:
    """Replace an unknown key by the one that was probably meant, and say which."""
    holder, keys = _at(data, path[:-1]), _fields(_model_at(model, path[:-1]))
    value, meant = holder.pop(path[-1]), closest(str(path[-1]), keys)
    if meant and isinstance(value, dict) and isinstance(holder.get(meant), dict):
        holder[meant] = value | holder[meant]
    elif meant:
        holder.setdefault(meant, value)
    if meant:
        origins.also_at(path, (*path[:-1], meant))
    if value is None and not meant:
        return "; if it is part of a text with a comma, put that in quotes"
    return suggest(str(path[-1]), keys) or "; remove it"


def _fields(model: type[BaseModel]) -> dict[str, Any]:
    return {info.alias or name: info.annotation for name, info in model.model_fields.items()}


def _model_at(model: type[BaseModel], path: KeyPath) -> type[BaseModel]:
    steps = list(path)
    while steps:
        hint = _fields(model)[str(steps.pop(0))]
        while not (isinstance(hint, type) and issubclass(hint, BaseModel)):
            steps = steps[getattr(hint, "__origin__", None) in (dict, list) :]
            hint = get_args(hint)[getattr(hint, "__origin__", None) is dict]
        model = hint
    return model


def _message(detail: Any) -> str:
    if detail["type"] == "missing":
        return "it is required; add it"
    if detail["type"] == "value_error":
        return str(detail["ctx"]["error"])
    if detail["input"] is None:
        return "it has no value; give one, or remove it"
    if detail["type"] == "string_type" and isinstance(detail["input"], dict):
        return "expected text; put it in quotes if it holds braces or a colon"
    message = "expected keys and values" if detail["type"] in ("model_type", "dict_type") else detail["msg"]
    found = f", not {detail['input']!r:.60}" if isinstance(detail["input"], str) else ""
    return str(message).replace("Input should", "it should").split(", unable to")[0] + found
