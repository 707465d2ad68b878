"""The pack's story as arrays that kernels can read.

A list of people or of claims is a span: where its rows begin, and how many there are, in one number.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import Annotated, Any, NamedTuple

import numpy as np
import xxhash

from ...state.characters import WALKING, Control, Me
from ...state.compiling.kernels import kernel
from ...state.person import Person
from ...state.rules.director import OrderKind
from ...state.tables.records import Id, Int8, Int16, Int32, Int64, Record, Rows, Spot, rows_from
from ..schema.fields import ANY_VALUE, SiteName
from ..schema.pack import Pack
from ..schema.story import MAX_CUES, PLAYERS, Action, Cue, Dialogue, Event, Gate, Member, Monologue
from .catalog import cast_id, fact_number, number_in
from .sites import Sites

ANY = -1  # in the `Script`, for what the pack leaves open
CUES_PER_ROW = 31  # in one `CueMarks`
CUE_MARK_ROWS = MAX_CUES // CUES_PER_ROW  # how many `CueMarks` hold every cue
CueMarks = Annotated[int, np.int64, "cues"]  # two bits for each cue, which an upgrade moves with it
_SPAN_BITS = 24

Row = dict[str, Any]


class Trigger(IntEnum):
    """What sets off a cue, which is one of the pack's events or monologue lines."""

    KNOWS = 0
    ENTERS = 1
    LEAVES = 2
    TIME = 3


class GroupRow(Record):
    """One way of belonging."""

    who: Id
    role: Int16 = -1
    faction: Int16 = -1
    players: Int8


class ClaimRow(Record):
    about: Id
    value: Int64
    fact: Int16


class PartRow(Record):
    """What one of the cast is born with. -1, or 0 for a place, leaves it to chance."""

    who: Id
    home: Id
    work: Id
    haunt: Id
    looks: Int64
    chosen_looks: Int64  # the bits of `looks` that count
    means: Int32
    role: Int16
    faction: Int16
    dishonesty: Int8


class BondRow(Record):
    who: Id
    other: Id
    affinity: Int16
    trust: Int16
    fear: Int16


class LoreRow(ClaimRow):
    """What a group, or everyone from one start, believes to begin with."""

    people: Int64
    start: Int16


class GateRow(Record):
    people: Int64
    knows: Int64
    unaware: Int64
    line: Int64


class DialogueRow(GateRow):
    """A line of the pack's `dialogue`: who says it, and what they must know."""

    claims: Int64
    asked: Int16
    trust: Int16


class CueRow(GateRow):
    corner: Spot
    place: Id
    actions: Int64
    code: Int64  # of an event's key
    day: Int32
    minute: Int16
    width: Int16
    height: Int16
    trigger: Int8 = Trigger.KNOWS
    repeats: Int8
    anomaly: Int8


class ActionRow(ClaimRow):
    target: Id  # or ANY, like the next
    who: Id  # or ANY, for whoever set the event off
    at: Spot
    minutes: Int32
    loudness: Int16
    start: Int16
    overlay: Int16
    activity: Int8
    doing: Int8 = OrderKind.SHOW


class Script(NamedTuple):
    """The pack's cast, dialogue, events and monologue. A column that lists people or claims is read with `rows_in`."""

    groups: Rows[GroupRow]
    claims: Rows[ClaimRow]
    parts: Rows[PartRow]
    bonds: Rows[BondRow]
    lore: Rows[LoreRow]
    dialogue: Rows[DialogueRow]
    cues: Rows[CueRow]
    actions: Rows[ActionRow]


@kernel
def rows_in(span: int) -> tuple[int, int]:
    """For `range`."""
    first = span >> _SPAN_BITS
    return first, first + (span & (1 << _SPAN_BITS) - 1)


def code_of(key: str) -> int:
    """Stands for a line or an event, whatever else the pack gains or loses."""
    return xxhash.xxh3_64_intdigest(key.encode()) >> 12


def looks_of(pack: Pack, appearance: dict[str, str]) -> tuple[int, int]:
    """As in `Person.looks`, and the bits of it that count."""
    looks = chosen = 0
    for number, (trait, values) in enumerate(pack.appearance.items()):
        if trait in appearance:
            looks, chosen = looks | values.index(appearance[trait]) << 7 * number, chosen | 127 << 7 * number
    return looks, chosen


def group_names(pack: Pack) -> Iterator[str]:
    return (name for name, _ in _memberships(pack))


def group_name(name: str) -> str:
    """An access list may say what kind each name is, as in `faction.guild`."""
    return re.sub(r"^(cast|tag|faction|role)\.", "", name)


def _memberships(pack: Pack) -> Iterator[tuple[str, Row]]:
    yield PLAYERS, {"players": 1}
    for key, member in pack.cast.items():
        yield from ((name, {"who": cast_id(pack, key)}) for name in (key, *member.tags))
    yield from ((key, {"faction": number}) for number, key in enumerate(pack.factions, 1))
    yield from ((key, {"role": number}) for number, key in enumerate(pack.roles))


class ScriptBuilder:
    """Turns names into numbers. Ask for `script` last, since it holds the rows of every span given out."""

    def __init__(self, pack: Pack) -> None:
        self._pack, self.sites = pack, Sites(pack)
        self._rows: dict[type[Record], list[Row]] = defaultdict(list)
        self.groups: dict[str, list[Row]] = defaultdict(list)
        for name, row in _memberships(pack):
            self.groups[name].append(row)

    def people(self, names: Iterable[str]) -> int:
        return self._span(GroupRow, [row for name in names for row in self.groups[name]])

    def claim(self, key: str, value: str, *, loose: bool = False) -> Row:
        """A `loose` one matches any subject and value that the pack does not give."""
        pack, fact, unsaid = self._pack, self._pack.facts[key], ANY if loose else 0
        number = unsaid if value == ANY_VALUE else fact.values.index(value) if fact.values else cast_id(pack, value)
        return {"fact": fact_number(pack, key), "about": cast_id(pack, fact.about) or unsaid, "value": number}

    def script(self) -> Script:
        pack = self._pack
        bonds = [
            {"who": cast_id(pack, key), "other": cast_id(pack, other), **dict(feelings)}
            for key, member in pack.cast.items()
            for other, feelings in member.relationships.items()
        ]
        story = (
            rows_from(PartRow, [self._part(member) for member in pack.cast.values()]),
            rows_from(BondRow, bonds),
            rows_from(LoreRow, list(self._lore())),
            rows_from(DialogueRow, [self._dialogue(key, line) for key, line in pack.dialogue.items()]),
            rows_from(CueRow, [self._cue(key, cue) for (_, key), cue in pack.cues.items()]),
        )
        groups, claims, actions = (rows_from(kind, self._rows[kind]) for kind in (GroupRow, ClaimRow, ActionRow))
        return Script(groups, claims, *story, actions)

    def _span(self, kind: type[Record], rows: list[Row]) -> int:
        first = len(self._rows[kind])
        self._rows[kind] += rows
        return first << _SPAN_BITS | len(rows) if rows else 0

    def _claims(self, claims: dict[str, str]) -> int:
        return self._span(ClaimRow, [self.claim(key, value, loose=True) for key, value in claims.items()])

    def _part(self, member: Member) -> Row:
        pack, (looks, chosen) = self._pack, looks_of(self._pack, member.appearance)
        location = self.sites.find(member.home, member.location).location if member.home else None
        named = {"home": member.home, "work": member.work, "haunt": member.haunt}
        return {what: self.sites.find(name, location).place for what, name in named.items() if name} | {
            "who": member.resident or 0,
            "looks": looks,
            "chosen_looks": chosen,
            "means": -1 if member.means is None else member.means,
            "role": number_in(pack.roles, member.role) - 1,
            "faction": number_in(pack.factions, member.faction) or (0 if member.home else -1),
            "dishonesty": member.dishonesty,
        }

    def _lore(self) -> Iterator[Row]:
        pack = self._pack
        for key, member in pack.cast.items():
            part = self._span(GroupRow, [{"who": cast_id(pack, key)}])
            yield from (self.claim(*claim) | {"people": part} for claim in member.knows.items())
        leads = {key: fact.values[-1] for key, fact in pack.facts.items() if fact.lead and fact.values}
        for number, start in enumerate(pack.starts.values(), 1):
            yield from (self.claim(*claim) | {"start": number} for claim in (leads | start.knows).items())
        for key, fact in pack.facts.items():
            if fact.known_by:
                yield self.claim(key, ANY_VALUE) | {"people": self.people(fact.known_by)}

    def _gate(self, gate: Gate) -> Row:
        return {
            "people": self.people(gate.who),
            "knows": self._claims(gate.knows),
            "unaware": self._claims(gate.unaware),
        }

    def _dialogue(self, key: str, line: Dialogue) -> Row:
        return self._gate(line) | {
            "line": code_of(f"dialogue.{key}"),
            "claims": self._claims(line.claims),
            "asked": fact_number(self._pack, line.asked),
            "trust": -32_768 if line.trust is None else line.trust,
        }

    def _cue(self, key: str, cue: Cue) -> Row:
        row = self._gate(cue) | {"repeats": cue.repeats}
        if name := cue.enters or cue.leaves:
            site = self.sites.find(name, cue.location)
            corner = self.sites.spot_at(site.location, site.z, site.zone.x, site.zone.y)
            row |= {"corner": corner, "width": 2 * site.zone.width, "height": 2 * site.zone.height}
            row |= {"place": site.place, "trigger": Trigger.ENTERS if cue.enters else Trigger.LEAVES}
        if isinstance(cue, Monologue):
            row |= {"line": code_of(f"monologue.{key}"), "anomaly": cue.anomaly}
        if isinstance(cue, Event):
            row["code"] = code_of(key)
            row["actions"] = self._span(ActionRow, [self._action(action, cue.location) for action in cue.do])
            if cue.time:
                row |= {"trigger": Trigger.TIME, "minute": self._pack.minute_at(cue.time), "day": cue.day or 0}
        return row

    def _action(self, action: Action, location: str | None) -> Row:
        pack, fact = self._pack, action.show or action.plant
        who = action.send or action.remove or action.incite or action.who
        return (self.claim(fact, action.value or ANY_VALUE) if fact else {}) | {
            "doing": OrderKind.INPUT if action.incite else OrderKind[action.verbs[0].upper()],
            "who": cast_id(pack, who) if who in pack.cast else ANY,
            "target": cast_id(pack, action.who) if action.who in pack.cast else ANY,
            "at": self._spot(action.at or action.to, action.location or location),
            "minutes": action.minutes,
            "loudness": action.loudness,
            "start": number_in(pack.starts, action.spawn),
            "overlay": number_in(pack.overlays, action.overlay),
            "activity": number_in(pack.activities, action.activity) - 1 if action.activity else WALKING,
        }

    def _spot(self, name: SiteName | None, location: str | None) -> int:
        return self.sites.spot(self.sites.find(name, location)) if name else 0


@kernel
def belongs(script: Script, people: int, me: Me, person: Person, control: Control) -> bool:
    """Whether they are among `people`: members of the cast, or those with a tag, a faction or a role."""
    first, stop = rows_in(people)
    for row in range(first, stop):
        way = script.groups[row]
        if way.who == me.id or way.faction == person.faction or (way.players and control.owned):
            return True
        if way.role >= 0 and way.role == person.role:
            return True
    return first == stop
