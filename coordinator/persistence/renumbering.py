"""Rewrites rows from one pack's numbers to the next's. A column's annotation says what it counts into."""

from collections import Counter

import numpy as np

from ...content.lookup.catalog import build_catalog
from ...content.lookup.script import CUES_PER_ROW
from ...content.schema.story import Disclosure
from ...content.upgrade.pack_changes import PackChanges
from ...knowledge.claims import Claim, Part
from ...knowledge.facts import FactBelief
from ...state.causes import Cause
from ...state.mail.letters import Message
from ...state.tables.layout import Batch
from ...state.tables.records import Array, Record, as_ints, opaque
from ...world.map.palette import Palette

_LOST = -1


class Renumbering:
    def __init__(self, succession: PackChanges) -> None:
        self._succession, old, new = succession, succession.old, succession.pack
        self.beliefs_lost = Counter[int]()  # by the fact's old number
        self._values = self._value_table()
        self._facts = np.asarray(build_catalog(new, 0).facts)

        def numbers(section: str, instead: int, first: int = 0) -> list[int]:
            return [*range(first), *(instead if n < 0 else n + first for n in succession.numbers(section))]

        self._tables = {
            "facts": numbers("facts", _LOST, 1),
            "activities": numbers("activities", list(new.activities).index(new.pastimes.at_home)),
            "roles": numbers("roles", 0),
            "factions": numbers("factions", 0, 1),
            "starts": numbers("starts", 0, 1),
            "stances": numbers("stances", 0),
            "items": numbers("items", 0, 1),
            "skills": numbers("skills", 0, 1),
            "senses": _as_bits(succession.numbers("senses")),
            "overlays": [0, *(list(new.overlays).index(key) + 1 for key in old.overlays)],
            "given names": _by_name(old.names.given, new.names.given),
            "family names": _by_name(old.names.family, new.names.family),
            "tiles": self._tile_numbers(),
        }

    def tiles(self, numbers: Array) -> Array:
        return _looked_up(self._tables["tiles"], numbers)

    def batch(self, batch: Batch) -> None:
        for component in batch.layout.spans:
            rows = batch.words.reshape(1, -1).view(component.dtype) if component.max_rows else batch[component]
            lost = self.rows(component, rows)
            if lost.any() and (component.owned_rows or issubclass(component, Message)):
                opaque(rows)[lost] = opaque(component.array())[0]
                if component.owned_rows:  # an inbox ends at its first empty row
                    order = np.argsort(lost, axis=1, kind="stable")
                    opaque(rows)[...] = np.take_along_axis(opaque(rows), order, axis=1)
            if component is FactBelief:
                self._refresh(rows)
            for column in component.columns:
                if "looks" in column.notes:
                    rows[column.name] = self._looks(rows[column.name])
                elif "description" in column.notes:
                    rows[column.name] = self._descriptions(rows[column.name])
                elif "cues" in column.notes:
                    rows[column.name] = self._marks(rows[column.name])

    def rows(self, record: type[Record], rows: Array) -> Array:
        """Returns which of them are about a fact or a value that is no more."""
        lost = np.zeros(rows.shape, bool)
        notes = {column.name: note for column in record.columns for note in self._tables if note in column.notes}
        if notes.get("fact") == "facts" and "value" in (record.dtype.names or ()):
            for fact in np.unique(rows["fact"]).tolist():
                if fact in self._values:
                    held = rows["fact"] == fact
                    values = _looked_up(self._values[fact], rows["value"][held]) if self._values[fact] else _LOST
                    rows["value"][held], lost[held] = values, values == _LOST
        if record is FactBelief:
            self.beliefs_lost.update(rows["fact"][lost].tolist())
        for name, note in notes.items():
            was_number = rows[name] >= 0  # the cause log has parts of occurrences below 0
            rows[name] = _looked_up(self._tables[note], rows[name])
            if note == "facts":
                lost |= (gone := was_number & (rows[name] == _LOST))
                rows[name][gone] = 0
        if record in (Claim, Cause):
            self._claim_values(rows["value"], rows["part"] if record is Claim else -1 - rows["fact"])
        return lost

    def _claim_values(self, values: Array, parts: Array) -> None:
        values[parts == Part.THING] = _looked_up(self._tables["items"], values[parts == Part.THING])
        values[parts == Part.DESCRIPTION] = self._descriptions(values[parts == Part.DESCRIPTION])

    def _descriptions(self, described: Array) -> Array:
        """A trait that is gone is left out."""
        old, new, result = self._succession.old.appearance, self._succession.pack.appearance, np.zeros_like(described)
        for place, (trait, values) in enumerate(new.items()):
            if trait in old:
                numbers = [0, *(number + 1 for number in _by_name(old[trait], values))]
                result |= _looked_up(numbers, described >> 7 * list(old).index(trait) & 127) << 7 * place
        return result

    def _value_table(self) -> dict[int, list[int]]:
        """Empty for a fact that is gone, or that now has a person for its value or has ceased to."""
        succession, table = self._succession, dict[int, list[int]]()
        for number, (old_key, was) in enumerate(succession.old.facts.items(), 1):
            key = succession.key("facts", old_key)
            now = succession.pack.facts.get(key)
            if now is None or bool(now.values) != bool(was.values):
                table[number] = []
            elif was.values:
                renamed = succession.values(old_key).values()
                table[number] = [now.values.index(value) if value in now.values else _LOST for value in renamed]
        return table

    def _tile_numbers(self) -> list[int]:
        """A remembered tile that is no more is forgotten."""
        old, new = self._succession.old, self._succession.pack
        renamed = old.model_copy(update={"locations": dict(zip(new.locations, old.locations.values(), strict=False))})
        numbers = {key: number for number, key in enumerate(Palette(new).keys)}
        return [numbers.get(key, 0) for key in Palette(renamed).keys]

    def _refresh(self, beliefs: Array) -> None:
        """A belief keeps a copy of what ranks it."""
        held = beliefs["fact"] != 0
        kinds = self._facts[beliefs["fact"][held]]
        beliefs["pinned"][held], beliefs["salience"][held] = kinds["pinned"], kinds["salience"]
        beliefs["secret"][held] = kinds["disclosure"] == Disclosure.SECRET

    def _looks(self, looks: Array) -> Array:
        old, new, result = self._succession.old.appearance, self._succession.pack.appearance, looks.copy()
        for place, (trait, values) in enumerate(new.items()):
            if trait in old and (list(old).index(trait), old[trait]) != (place, values):
                was = (looks >> 7 * list(old).index(trait) & 127) % len(old[trait])
                result = result & ~(127 << 7 * place) | _looked_up(_by_name(old[trait], values), was) << 7 * place
        return result

    def _marks(self, marks: Array) -> Array:
        places, result = {key: n for n, key in enumerate(self._succession.pack.cues)}, np.zeros_like(marks)
        for was, (section, key) in enumerate(self._succession.old.cues):
            if (now := places.get((section, self._succession.key(section, key)))) is not None:
                bits = marks[:, was // CUES_PER_ROW] >> 2 * (was % CUES_PER_ROW) & 3
                result[:, now // CUES_PER_ROW] |= bits << 2 * (now % CUES_PER_ROW)
        return result


def _as_bits(places: list[int]) -> list[int]:
    """What each set of bits becomes, when each bit moves to a place, or with -1 is lost."""
    return [
        sum(1 << place for bit, place in enumerate(places) if bits >> bit & 1 and place >= 0)
        for bits in range(1 << len(places))
    ]


def _by_name(old: list[str], new: list[str]) -> list[int]:
    """One that is gone is taken to have been corrected where it stood."""
    places = {name: number for number, name in enumerate(new)}
    return [
        number if new[number : number + 1] == [name] else places.get(name, number % len(new))
        for number, name in enumerate(old)
    ]


def _looked_up(table: list[int], numbers: Array) -> Array:
    """Numbers outside the table, such as -1 for none, stay."""
    inside = (numbers >= 0) & (numbers < len(table))
    return np.where(inside, as_ints([*table, 0])[np.where(inside, numbers, -1)], numbers)
