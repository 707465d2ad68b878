"""Records chosen columns and events as one CSV file, for `pandas.read_csv`."""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Self

import numpy as np

from ..content.lookup.script import code_of
from ..content.reading.findings import suggest
from ..knowledge.naming import FactNames
from ..knowledge.terms import LINE, NOISE, OVERHEARD, PLANTED, STORY_EVENT, TOLD, WITNESSED
from ..state.characters import WORLD, Tier
from ..state.clock import LAST_TICK
from ..state.errors import BadInputError
from ..state.features.inputs import whole
from ..state.rng import PURPOSES, purpose
from .packs import PathText
from .table_reader import Reader
from .view import View

_HEADINGS = "tick", "clock", "kind", "id", "tier", "other", "fact", "value"
_CLAIMS = TOLD, OVERHEARD, WITNESSED, NOISE, PLANTED


class Recording:
    """Call `note` after each tick. Every `every` ticks it samples `columns`, such as `mood.value` or all of `job`,
    for everyone in a live tier. It writes each of `events` as it happens: the pack's by key, and mail by kind.
    """

    def __init__(
        self, world: View, file: PathText, columns: Iterable[str] = (), events: Iterable[str] = (), every: int = 100
    ) -> None:
        self._world, self._every = world, whole("the interval", every, 1, LAST_TICK)
        pack = world._open_authority().context.pack
        self._facts, self._lines = FactNames(pack), {code_of(key): key for key in pack.texts}
        self._columns: dict[str, list[str]] = {}
        for wanted in columns:
            self._choose(wanted)
        events = list(events)
        for name in events:
            if name not in pack.events and name not in PURPOSES:
                hint = suggest(name, [*pack.events, *sorted(PURPOSES)])
                raise BadInputError(f"there is no event or kind of mail named {name!r}{hint}")
        self._events = {code_of(name): name for name in events if name in pack.events}
        self._kinds = {purpose(name): name for name in events if name not in pack.events}
        if Path(file).suffix.lower() != ".csv":
            raise BadInputError(f"a recording is CSV, so {file} should end in .csv")
        self._stream = Path(file).open("w", encoding="utf-8", newline="")  # noqa: SIM115 (`close` does)
        chosen = [f"{component}.{name}" for component, names in self._columns.items() for name in names]
        self._writer = csv.DictWriter(self._stream, [*_HEADINGS, *chosen])
        self._writer.writeheader()
        self._write(self._samples())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def note(self) -> None:
        """Write what is due on this tick."""
        self._write(self._happenings())
        if self._world.tick % self._every == 0:
            self._write(self._samples())

    def close(self) -> None:
        self._stream.close()

    def _choose(self, wanted: str) -> None:
        component, _, column = wanted.partition(".")
        names = [name for name in self._world.table(component).dtype.names or () if name not in ("id", "tier")]
        if column and column not in names:
            raise BadInputError(f"{component} has no column {column!r}{suggest(column, names)}")
        self._columns[component] = list(
            dict.fromkeys([*self._columns.get(component, []), *([column] if column else names)])
        )

    def _write(self, rows: Iterable[dict[str, Any]]) -> None:
        when = {"tick": self._world.tick, "clock": self._world.clock}
        self._writer.writerows(when | row for row in rows)

    def _samples(self) -> Iterator[dict[str, Any]]:
        """A row for each character, and one for each row that is owned or is the world's."""
        reader, people = Reader(self._world._open_authority()), dict[int, dict[str, Any]]()
        for name, columns in self._columns.items():
            component, table = reader.component(name), reader.table(name)
            cells = zip(*(reader.named(component, column, table[column].tolist()) for column in columns), strict=True)
            rows = [dict(zip((f"{name}.{column}" for column in columns), row, strict=True)) for row in cells]
            if not component.of_world:
                owners = zip(rows, table["id"].tolist(), table["tier"].tolist(), strict=True)
                rows = [row | {"id": who, "tier": Tier(tier).name.lower()} for row, who, tier in owners]
            if component.of_world or component.owned_rows:
                yield from (row | {"kind": name} for row in rows)
            else:
                people |= {row["id"]: people.get(row["id"], {"kind": "sample"}) | row for row in rows}
        yield from people.values()

    def _happenings(self) -> Iterator[dict[str, Any]]:
        letters = self._world._open_authority().post.letters
        letters = letters[np.isin(letters["kind"], [STORY_EVENT, *self._kinds]) & (letters["recipient"] > 0)]
        for letter in letters:
            if letter.kind == STORY_EVENT and letter.value in self._events:
                yield {"kind": self._events[letter.value], "id": letter.subject or None}
            if letter.kind not in self._kinds:
                continue
            sender, recipient = (who if 0 < who != WORLD else None for who in (letter.sender, letter.recipient))
            row = {"kind": self._kinds[letter.kind], "id": sender, "other": recipient, "value": letter.value}
            if letter.kind in _CLAIMS:
                row |= {
                    "fact": self._facts.id(letter.fact, letter.subject),
                    "value": self._facts.value(letter.fact, letter.value),
                }
            yield row | ({"value": self._lines.get(letter.value)} if letter.kind == LINE else {})
