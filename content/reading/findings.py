"""A finding is a problem at a path of keys. `Origins` turns that into a file and a line."""

import difflib
from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from .yaml_files import KeyPath

Finding = tuple[KeyPath, str]
_MOST_OFFERED, _MOST_COMPARED = 8, 2000


def closest(name: str, known: Iterable[str]) -> str | None:
    folded = {choice.lower(): choice for choice in islice(known, _MOST_COMPARED)}
    return next((folded[close] for close in difflib.get_close_matches(name.lower()[:100], folded, n=1)), None)


def suggest(name: str, known: Iterable[str]) -> str:
    """The name that was probably meant, or else the choices if they are few."""
    choices = list(known)
    if meant := closest(name, choices):
        return f"; did you mean {meant!r}?"
    return f"; the choices are {', '.join(choices)}" if 0 < len(choices) <= _MOST_OFFERED else ""


def unknown(path: KeyPath, name: str | None, known: Collection[str], what: str) -> Iterator[Finding]:
    if name is not None and name not in known:
        yield path, f"there is no {what} named {name!r}{suggest(name, known) or '; add it, or correct the name'}"


def not_a_time(text: str, phases: Iterable[str]) -> str:
    return f"{text!r} is neither a time such as 18:30 nor one of {', '.join(phases)}"


def under(path: KeyPath, findings: Iterable[Finding]) -> Iterator[Finding]:
    return (((*path, *rest), message) for rest, message in findings)
