"""Reads YAML into plain data, and remembers the line that each value came from.

Every scalar stays text until the schema says what it should be. That is what makes `18:30` a time rather than 1110,
and lets `no` be a name and `7` a palette key.
"""

import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from ...state.errors import BadInputError

MAX_BYTES = 2_000_000
MAX_DEPTH = 32
MAX_VALUES = 200_000  # counted after aliases are expanded

KeyPath = tuple[str | int, ...]
_Loader = yaml.CSafeLoader
_NOT_SPACES = ("a tab", b"\t"), ("a no-break space", "\u00a0".encode())


@dataclass(frozen=True)
class Problem:
    file: str
    line: int | None
    message: str

    def __str__(self) -> str:
        return f"{self.file}{f':{self.line}' if self.line else ''}: {self.message}"


class PackError(BadInputError):
    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


@dataclass
class Origins:
    """Where values were written, so that a problem found later can still point at its line."""

    file: str
    lines: dict[KeyPath, tuple[str, int | None]] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)  # that did not stop the reading
    warnings: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)  # of how something was read

    @property
    def remarks(self) -> tuple[list[Problem], list[Problem], list[Problem]]:
        return self.problems, self.warnings, self.notes

    def note(self, path: KeyPath, file: str, line: int | None) -> None:
        self.lines[_as_written(path)] = file, line

    def also_at(self, path: KeyPath, other: KeyPath) -> None:
        old, new = _as_written(path), _as_written(other)
        moved = {new + key[len(old) :]: line for key, line in self.lines.items() if key[: len(old)] == old}
        self.lines = moved | self.lines

    def problem(self, path: KeyPath, message: str) -> Problem:
        written = _as_written(path)
        nearest = next((written[:n] for n in range(len(path), 0, -1) if written[:n] in self.lines), ())
        file, line = self.lines.get(nearest, (self.file, None))
        label = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path).lstrip(".")
        return Problem(file, line, f"{label}: {message}" if label else message)


def _as_written(path: KeyPath) -> KeyPath:
    """A floor's z is text in the file, and a number once it has been validated."""
    return tuple(map(str, path))


def read_document(file: Path, origins: Origins, under: KeyPath = ()) -> dict[str, Any]:
    """The mapping in `file`. Its lines are added to `origins`, as if it stood at `under`."""
    raw = bounded_bytes(file)
    try:
        _check_depth(file, raw)
        node = yaml.compose(raw, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        around = b"".join(raw.splitlines()[max(0, (line or 1) - 2) : line])
        hints = [f"; there is {name} here, where YAML needs a space" for name, mark in _NOT_SPACES if mark in around]
        message = f"not valid YAML: {error.problem} {error.context or ''}".strip() + "".join(hints)
        raise PackError(Problem(str(file), line, message)) from None
    except yaml.reader.ReaderError as error:
        line = raw.count(b"\n", 0, error.position) + 1
        raise PackError(Problem(str(file), line, f"not UTF-8 text: {error.reason}; save it as UTF-8")) from None
    data = None if node is None else _Reader(str(file), origins).plain(node, under)
    if not isinstance(data, dict | None):
        raise PackError(Problem(str(file), 1, "expected keys and values, such as `name: …`"))
    return data or {}


def bounded_bytes(file: Path, most: int = MAX_BYTES) -> bytes:
    try:
        with file.open("rb") as stream:
            raw = stream.read(most + 1)
    except (OSError, ValueError) as error:
        raise PackError(Problem(str(file), None, f"cannot be read: {getattr(error, 'strerror', error)}")) from None
    if len(raw) > most:
        raise PackError(Problem(str(file), None, f"it is over the limit of {most:,} bytes"))
    return raw


def _check_depth(file: Path, raw: bytes) -> None:
    # Composing recurses in C, so depth is measured first, on the flat stream of events.
    depth = 0
    for event in yaml.parse(raw, _Loader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            line = event.start_mark.line + 1 if event.start_mark else None
            raise PackError(Problem(str(file), line, f"nested over {MAX_DEPTH} levels deep"))


def _text(node: yaml.ScalarNode) -> str:
    """Names that look the same must be the same."""
    return unicodedata.normalize("NFC", node.value).replace("\u00a0", " ")


class _Reader:
    def __init__(self, file: str, origins: Origins) -> None:
        self._file, self._origins, self._values = file, origins, 0

    def plain(self, node: yaml.Node, path: KeyPath) -> Any:
        self._values += 1
        if self._values > MAX_VALUES or len(path) > MAX_DEPTH + 2:
            raise self._refuse(node, f"it expands to over {MAX_VALUES:,} values or {MAX_DEPTH} levels")
        if isinstance(node, yaml.ScalarNode):
            return None if node.tag.endswith(":null") else _text(node)
        if isinstance(node, yaml.SequenceNode):
            return [self._child(item, item, (*path, index)) for index, item in enumerate(node.value)]
        inherited: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self._refuse(key, "a key must be plain text")
            if key.tag.endswith(":merge"):
                for base in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                    if not isinstance(base, yaml.MappingNode) or base is node:
                        raise self._refuse(key, "<< must name another mapping")
                    inherited = self.plain(base, (*path, "<<")) | inherited
            elif _text(key) in own:
                first = self._origins.lines[_as_written((*path, _text(key)))][1]
                twice = f"the key {key.value!r} is given twice; remove this one, or the one on line {first}"
                self._origins.problems += self._refuse(key, twice).problems
            else:
                own[_text(key)] = self._child(key, value, (*path, _text(key)))
        return inherited | own

    def _child(self, marked: yaml.Node, node: yaml.Node, path: KeyPath) -> Any:
        line = marked.start_mark.line + 1
        self._origins.note(path, self._file, line)
        if isinstance(node, yaml.ScalarNode) and node.style == "|":  # a map drawn as a block has a line for each row
            for row in range(node.value.count("\n")):
                self._origins.note((*path, row), self._file, line + 1 + row)
        return self.plain(node, path)

    def _refuse(self, node: yaml.Node, message: str) -> PackError:
        return PackError(Problem(self._file, node.start_mark.line + 1, message))
