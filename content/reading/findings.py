"""A finding is a problem at a path of keys. `Origins` turns that into a file and a line."""

import difflib
from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from ...state.errors import BadInputError
from .yaml_files import KeyPath

Finding = tuple[KeyPath, str]  # a mistake in a pack: the keys that lead to it, and a message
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
    """The finding for a name that is not among the known ones, with the nearest of them."""
    if name is not None and name not in known:
        yield path, f"there is no {what} named {name!r}{suggest(name, known) or '; add it, or correct the name'}"


def under(path: KeyPath, findings: Iterable[Finding]) -> Iterator[Finding]:
    return (((*path, *rest), message) for rest, message in findings)


def check_name(what: str, name: str | None, known: Collection[str]) -> None:
    """For an input's `check`: raises `BadInputError`, with a suggestion, if `name` is given and is not known."""
    if name is not None and name not in known:
        raise BadInputError(f"there is no {what} {name!r}{suggest(name, known)}")
