"""Carries a saved state onto an edited pack and its rules."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby, islice
from operator import attrgetter
from typing import Any

import msgpack
import numpy as np
import zstandard

from ...content.checks.gates import transport_errors
from ...content.checks.story import StoryChecks
from ...content.loader import LoadedPack, pack_as_data, pack_from_data
from ...content.lookup.catalog import cast_id
from ...content.reading.yaml_files import PackError
from ...content.schema.fields import ANY_VALUE
from ...content.schema.pack import Pack
from ...content.upgrade.pack_changes import PackChanges, successors
from ...state.characters import FIRST_CAST, FIRST_SPAWNED
from ...state.errors import BadInputError
from ...state.features.inputs import Input, input_as_data
from ...state.plan_log import PlanEntry
from ...state.rules.rulebook import GROWING, Rulebook
from ...state.tables.layout import Batch, Schema
from ...state.tables.records import as_ints
from ...storage.codec import Codec
from ...storage.migrations import migrated
from ...storage.regions import chunk_in, chunk_record
from ...storage.saves import SavedState
from ...storage.stored import LIVES, Kind, Stored
from ...storage.tables import StoredTables, as_stored, not_read, read_tables
from ..authority import Authority
from ..cast_ids import with_cast
from ..inputs.joining import enter_cast
from ..inputs.resolve import take_effect
from ..inputs.types import Depart, PlantFact, input_from_data
from .cause_log import LOGS
from .renumbering import Renumbering
from .saves import restore_copy

_AT_ONCE = 512
_NAMED_IN_INPUTS = {"start": "starts", "activity": "activities", "fact": "facts", "item": "items", "stance": "stances"}
_IF_RENAMED = "; if it was renamed, say so under `renames`"
_INSTEAD = {
    "roles": "those who had it have the first role instead",
    "activities": "those who were at it are idle at home until their next step",
    "factions": "its members belong to none",
    "items": "nobody has it any more",
    "skills": "nobody has it any more",
    "senses": "nobody has it any more",
    "stances": "those who were in it have the first stance instead",
}


def is_current(kept: Pack, edited: Pack) -> bool:
    """Whether upgrading would leave a game's pack as it is."""
    try:
        return not PackChanges(kept, edited).changed()
    except BadInputError:
        return False


class Upgrade:
    """`changes` and `not_carried` are whole once `authority` has returned."""

    def __init__(self, book: Rulebook, edited: LoadedPack, state: SavedState, name: str) -> None:
        self._book, self._edited, self._state, self._name = book, edited, state, name
        self._succession = PackChanges(pack_from_data(state.pack, name, book.features), edited.pack)
        self._declared = book.column_names
        self.changes = [f"{section} changed" for section in self._succession.changed()]
        self.changes += ["the code changed"] * (state.heading.rules != book.digest)
        self.not_carried = self._succession.not_carried

    def authority(self, records: Iterable[Stored]) -> Authority:
        state, records = migrated(self._state, iter(records), self._book.migrations)
        succession, stored = self._succession, list(records)
        used = [record.id for record in stored if record.kind == Kind.TOMBSTONE]
        used += [member.resident or 0 for member in succession.old.cast.values()]
        first_free = 1 + max([FIRST_CAST, *(who for who in used if who < FIRST_SPAWNED)])
        succession.pack = pack = with_cast(succession.pack, state.heading.seed, first_free)
        story = StoryChecks(pack.model_copy(update={"cast": self._edited.pack.cast}))
        if findings := [*story.errors(), *transport_errors(pack)]:
            problems = (
                self._edited.origins.problem(path, f"{why}, in the map that the game keeps") for path, why in findings
            )
            raise PackError(*problems, *(self._edited.origins.problem((), note) for note in self.not_carried))

        renamed = dict(self._renamed_table(table, *stored) for table, stored in state.tables.items())
        schemas = {table: schema for table, (schema, _) in renamed.items()}
        book, renumbering, tables = self._book.keeping(schemas), Renumbering(succession), {}
        for table, batch in read_tables(book, renamed):
            renumbering.batch(batch)
            tables[table] = as_stored(batch)
        carried = state._replace(pack=pack_as_data(pack), tables=tables, waiting=self.inputs(state.waiting))
        authority = restore_copy(book, carried, self._records(stored, book, renumbering), self._name, edited=True)
        try:
            self._recast(authority)
        except BaseException:
            authority.store.close()
            raise
        self._report(renamed, book, renumbering)
        return authority

    def inputs(self, journalled: list[Any]) -> list[Any]:
        """In the new pack's terms, without those that make no sense there."""
        carried = []
        for item in map(partial(input_from_data, self._book), journalled):
            try:
                (renamed := self._input(item)).check(self._succession.pack)
                carried.append(input_as_data(renamed))
            except BadInputError as error:
                self.not_carried.append(f"an input is dropped, since {error}")
        return carried

    def _input(self, item: Any) -> Any:
        for field, section in _NAMED_IN_INPUTS.items():
            if isinstance(name := getattr(item, field, None), str) and name:
                key, colon, subject = name.partition(":") if field == "fact" else (name, "", "")
                item = replace(item, **{field: self._succession.key(section, key) + colon + subject})
                if field == "fact" and key in self._succession.old.facts:
                    item = replace(item, value=self._succession.values(key).get(item.value, item.value))
        return item

    def _renamed_table(
        self, table: str, schema: Schema, rows: bytes | memoryview
    ) -> tuple[str, tuple[Schema, bytes | memoryview]]:
        schema = self._renamed(schema)
        return GROWING + schema[0][0] if table.startswith(GROWING) else table, (schema, rows)

    def _renamed(self, schema: Schema) -> Schema:
        new, old, result = self._succession.pack.renames, self._succession.old.renames, []
        components = successors(
            "components", [name for name, *_ in schema], new.components, old.components, self._declared
        )
        for was, rows, columns in schema:
            name = components[was]
            renames = new.columns_of(name), old.columns_of(was)
            names = successors("columns", [column for column, *_ in columns], *renames, self._declared.get(name, ()))
            result.append([name, rows, [[names[column], *rest] for column, *rest in columns]])
        return result

    def _records(self, stored: list[Stored], book: Rulebook, renumbering: Renumbering) -> Iterator[Stored]:
        schemas = [
            record._replace(blob=msgpack.packb(self._renamed(msgpack.unpackb(record.blob))))
            for record in stored
            if record.kind == Kind.SCHEMA
        ]
        layouts = {Kind.FROZEN: book.background, Kind.TOMBSTONE: book.background}
        layouts |= dict.fromkeys((Kind.PARKED, *LIVES), book.active)
        for number, group in groupby(stored, attrgetter("kind")):
            kind = Kind(number)
            if kind in layouts:
                yield from _characters(group, Codec(kind, layouts[kind], schemas), renumbering)
            elif kind != Kind.SCHEMA:
                yield from (_other(record, renumbering) for record in group)

    def _recast(self, authority: Authority) -> None:
        succession, pack = self._succession, self._succession.pack
        added = succession.added("cast")
        enter_cast(authority.characters, added)
        inputs: list[Input] = []
        for key in succession.removed("cast"):
            if FIRST_CAST < (gone := cast_id(succession.old, key)) < FIRST_SPAWNED:
                inputs.append(Depart(gone))
                self.changes.append(f"{key} has left")
        before = {
            (succession.key("cast", who), succession.key("facts", fact))
            for who, fact, _ in _starting_beliefs(succession.old)
        }
        for who, fact, value in _starting_beliefs(pack):
            if (who, fact) not in before and not (who in added and pack.cast[who].home) and cast_id(pack, who):
                named = value if pack.facts[fact].values else cast_id(pack, value)
                inputs.append(PlantFact(cast_id(pack, who), fact, named or None))
        for refusal in take_effect(authority, inputs):
            if isinstance(refusal.input, PlantFact) and authority.characters.find(refusal.input.npc) is not None:
                self.not_carried.append(f"facts.{refusal.input.fact}: it is not taught, since {refusal.reason}")
        self.changes += [f"{key} has joined the cast" for key in added]
        for key in added:
            if not pack.cast[key].home and authority.characters.find(cast_id(pack, key)) is not None:
                self.not_carried.append(f"cast.{key}: a resident takes the name and beliefs, and keeps their own life")

    def _report(self, tables: StoredTables, book: Rulebook, renumbering: Renumbering) -> None:
        succession, pack, notes = self._succession, self._succession.pack, self.not_carried
        for number, key in enumerate(succession.old.facts, 1):
            if lost := renumbering.beliefs_lost[number]:
                what = "it" if key in succession.removed("facts") else "a value"
                notes.append(f"facts.{key}: {what} is gone, with the beliefs in it ({lost:,}){_IF_RENAMED}")
        for section, instead in _INSTEAD.items():
            notes += [f"{section}.{key}: it is gone, and {instead}" for key in succession.removed(section)]
        notes += [f"skills.{key}: those who have been born have it at 50" for key in succession.added("skills")]
        for key in succession.added("facts"):
            if pack.facts[key].known_per_mille or set(pack.facts[key].known_by) - set(_parts(pack)):
                notes.append(
                    f"facts.{key}: besides the cast, only people who are yet to be generated start out knowing it"
                )
        notes += [f"{what}: it is dropped or narrowed{_IF_RENAMED}" for what in not_read(book, tables)]
        unread = [name for name in book.column_names if name not in self._declared]
        notes += [f"{name}: no rule reads it; it is kept as it is" for name in unread]


def _parts(pack: Pack) -> dict[str, list[str]]:
    """The members of the cast that each key or tag names."""
    parts: dict[str, list[str]] = {}
    for key, member in pack.cast.items():
        for name in key, *member.tags:
            parts.setdefault(name, []).append(key)
    return parts


def _starting_beliefs(pack: Pack) -> list[tuple[str, str, str]]:
    parts = _parts(pack)
    given = {
        (who, key): ANY_VALUE
        for key, fact in pack.facts.items()
        for name in fact.known_by
        for who in parts.get(name, ())
    }
    given |= {(who, key): value for who, member in pack.cast.items() for key, value in member.knows.items()}
    return [(*claim, value) for claim, value in given.items()]


def _characters(records: Iterator[Stored], codec: Codec, renumbering: Renumbering) -> Iterator[Stored]:
    while some := list(islice(records, _AT_ONCE)):
        ids = as_ints([record.id for record in some])
        renumbering.batch(batch := Batch(codec.layout, ids, codec.unpack([record.blob for record in some])))
        yield from codec.pack(ids, batch.words)


def _other(record: Stored, renumbering: Renumbering) -> Stored:
    if entry := (LOGS | {Kind.PLANS: PlanEntry}).get(Kind(record.kind)):
        entries = np.frombuffer(zstandard.decompress(record.blob), entry.dtype).copy()
        lost = renumbering.rows(entry, entries)
        return record._replace(blob=zstandard.compress(entries[~lost].tobytes()))
    return chunk_record(record.id, renumbering.tiles(chunk_in(record.blob))) if record.kind == Kind.CHUNK else record
