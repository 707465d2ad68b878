"""Translates between the simulation's ids and one player's: snapshots on the way out, inputs on the way in.

Features add keys and inputs, so ids are found by rule: by the name of a key, and by the annotation of a field. Whatever
was in the order of the true ids is sorted again, since that order would tell as much as the ids.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from functools import cache
from typing import Any, get_type_hints

from ..api import Act
from ..content.schema.pack import Pack
from ..state.characters import KnownId, OccurrenceId, PersonId
from ..state.features.inputs import Input
from ..state.tables.records import Id
from .id_cipher import IdCipher

_SORTING_KEYS = "entity_id", "person", "occurrence"
_ID_KEYS = (
    *_SORTING_KEYS,
    *("other", "teller", "speaker", "talking_to", "attacker", "actor", "target"),
    *("targets", "last_known_gone", "occurrences_gone"),
)
_RANKS = {key: rank for rank, key in enumerate(_ID_KEYS)}
_SCENERY = frozenset({"tiles", "visible", "looks", "zones"})  # long, and with nobody in them
_COUNTS = "items", "skills"  # by the pack's own names, and a game may well have a `speaker` to carry
_NESTED = dict, list, tuple
_ID_TYPES: list[Any] = [Id, OccurrenceId, PersonId, KnownId]
_NUMBER = re.compile(r"\b\d+(,\d{3})*\b")


def wire_snapshot(snapshot: Mapping[str, Any], ids: IdCipher, pack: Pack) -> dict[str, Any]:
    """A copy, since the builder keeps the objects that it hands out."""
    wire = _Outbound(ids, pack).mapping({key: value for key, value in snapshot.items() if key not in _SCENERY})
    for key, rows in wire.items():
        if key == "lines":
            rows.sort(key=lambda line: ("speaker" not in line, line.get("speaker", 0)))
        elif key in ("learned", "forgotten"):
            rows.sort(key=_claim_order)
        elif key != "verbs" and _is_table(rows) and "entity_id" not in rows[0]:
            rows.sort(key=_id_order)  # features' events, such as blows, come sorted by all that they hold
    return {**snapshot, **wire}


def true_input(item: Input, ids: IdCipher, pack: Pack) -> Input:
    """Its `character` is the server's own word, and is true already."""
    kind: type = type(item)
    changes: dict[str, Any] = {
        name: ids.to_true(number) for name in _id_fields(kind) if (number := getattr(item, name))
    }
    if isinstance(item, Act) and item.fact:
        changes["fact"] = _with_subject(item.fact, ids.to_true)
        if item.value is not None and _has_person_value(item.fact, pack):
            changes["value"] = _in_digits(str(item.value), ids.to_true)
    return replace(item, **changes) if changes else item


def without_numbers(text: str) -> str:
    """Any of them may be a true id. To hide only those that are would show which they are."""
    return _NUMBER.sub("…", text)


class _Outbound:
    def __init__(self, ids: IdCipher, pack: Pack) -> None:
        self._to_wire, self._pack = ids.to_wire, pack

    def mapping(self, true: dict[str, Any]) -> dict[str, Any]:
        wire = true.copy()
        for key, value in true.items():
            if key in _RANKS or isinstance(value, _NESTED):
                wire[key] = self._value(key, value)
        if isinstance(fact := true.get("fact"), str):
            wire["fact"] = _with_subject(fact, self._to_wire)
            if type(true.get("value")) is int and _has_person_value(fact, self._pack):
                wire["value"] = self._to_wire(true["value"])
        return wire

    def _value(self, key: str, value: Any) -> Any:
        if type(value) is int:
            return self._to_wire(value) if key in _RANKS else value
        if isinstance(value, dict):
            is_counts = key in _COUNTS and all(type(count) is int for count in value.values())
            return value if is_counts else self.mapping(value)
        if not isinstance(value, _NESTED):
            return value
        items = [self._value(key, item) for item in value]
        if key in _RANKS and all(type(item) is int for item in items):
            items.sort()
        elif key != "lines" and _is_table(items) and any(name in row for row in items for name in _SORTING_KEYS):
            items.sort(key=_id_order)
        return items


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and len(value) > 1 and all(isinstance(row, dict) for row in value)


def _id_order(row: dict[str, Any]) -> list[tuple[int, int]]:
    """By all of its ids, so that no tie is left in the order of the true ones."""
    found = []
    for key, value in row.items():
        if key in _RANKS:
            found += [(_RANKS[key], one) for one in (value if type(value) is list else [value]) if type(one) is int]
    return sorted(found)


def _claim_order(claim: dict[str, Any]) -> tuple[int, str, int, int]:
    key, _, subject = claim["fact"].partition(":")
    return claim.get("person", 0), key, int(subject or 0), claim["value"] if type(claim["value"]) is int else 0


def _has_person_value(fact_id: str, pack: Pack) -> bool:
    fact = pack.facts.get(fact_id.partition(":")[0])
    return fact is not None and not fact.values


def _with_subject(fact_id: str, translate: Callable[[int], int]) -> str:
    key, colon, subject = fact_id.partition(":")
    return key + colon + _in_digits(subject, translate)


def _in_digits(text: str, translate: Callable[[int], int]) -> str:
    return str(translate(int(text))) if text.isascii() and text.isdecimal() else text


@cache
def _id_fields(kind: type) -> list[str]:
    hints, wanted = get_type_hints(kind, include_extras=True), [*_ID_TYPES, *(one | None for one in _ID_TYPES)]
    return [field.name for field in fields(kind) if field.name != "character" and hints[field.name] in wanted]
