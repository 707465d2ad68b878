"""The information boundary for clients: all that leaves the state for a player passes through `Senses.percept`."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..content.stakes import Detail
from ..knowledge.beliefs import Belief
from ..knowledge.facts import FactBelief
from ..knowledge.terms import OVERHEARD
from ..knowledge.thoughts import Thought
from ..observer.percept import Blow, Fields, Figure, Outlook, Percept, Trace
from ..rules.acoustics import Happening
from ..rules.deeds import EXAMINE
from ..rules.lives import Person
from ..rules.voice import Utterance
from ..rules.wounds import Blows, Health
from ..state.characters import WALKING, Body, Control
from ..state.components import Shown
from ..state.kernels import compiled_on_demand
from ..state.layout import Batch
from ..state.mail import Mail
from ..state.recollections import Page, Remembered
from ..state.records import Array, Ints, Rows, as_ints
from ..state.spots import corner_of, direction_to, space_of, tiles_apart
from ..state.verbs import Deed
from ..world.atlas import Atlas, tile_at
from ..world.passages import is_shaft
from ..world.sight import within_view
from ..world.sound import HearingTuning, loudness_at
from .authority import Authority
from .outlook import details_of, outlook_of, senses_of
from .possessions import contents_found, sheet_of
from .recollecting import names_known_to
from .steering import floors_from

NEAR_TILES = 4


class _Noises(NamedTuple):
    kind: str
    spots: Ints
    loudness: Ints


class Senses:
    def __init__(self, authority: Authority, who: int) -> None:
        self.authority, self._who = authority, who
        self._pages_until, self._shaft = -1, (0, range(0))
        self._names: tuple[int, dict[int, str]] = -1, {}

    def percept(self) -> Percept:
        authority, who = self.authority, self._who
        own, everyone = authority.active.checkout(as_ints([who])), self._everyone()
        body, deed, tick = own[Body][0], own[Deed][0], authority.tick
        outlook = outlook_of(authority, who, body)
        senses = senses_of(authority, own[Body], everyone[Body])
        details = details_of(authority, senses)
        in_view = (details == Detail.EVERYTHING) | (everyone.ids == who)
        figures = _figures(everyone, in_view, self._fields(everyone, in_view, int(body.at)))
        me = figures.pop(who)
        people, facts, thoughts = (own.or_blank(component)[0] for component in (Belief, FactBelief, Thought))
        return Percept(
            tick,
            authority.runner.minute_at(tick),
            me,
            int(body.place),
            int(own.or_blank(Person)["means"][0]),
            int(own[Control][0].goal),
            self._floors(me.at),
            {key: value for key, _, (value,) in self._shown(authority.world, slice(None))},
            outlook,
            list(figures.values()),
            _traces(everyone[Body], senses, details * ~in_view),
            self._blows(everyone, in_view, me.at),
            sheet_of(authority, own),
            self._sounds(everyone, in_view, me.at, outlook),
            self._pages(space_of(me.at)),
            self._known_names(),
            people[people["subject"] != 0],
            facts[facts["fact"] != 0],
            thoughts[(thoughts["kind"] != 0) & (thoughts["tick"] == tick)],
            self._mail(),
            (int(deed.target), int(deed.at)) if deed.verb == EXAMINE and deed.tick == tick else None,
            (int(deed.outcome), int(deed.item)) if deed.outcome and deed.tick == tick else None,
            contents_found(authority, deed),
        )

    def is_disturbed(self) -> bool:
        """Whether, on this tick, they were spoken to, struck at or noticed an event."""
        own = self.authority.active.checkout(as_ints([self._who]), minds=False)
        return bool(
            (self._mail()["kind"] != OVERHEARD).any() or own.or_blank(Blows)["struck"][0] == self.authority.tick
        )

    def _everyone(self) -> Batch:
        active = self.authority.active
        return Batch(active.layout, active.ids, active.words)

    def _shown(self, batch: Batch, rows: Array | slice) -> Iterator[tuple[str, Shown, list[int | str]]]:
        for component, column, shown in self.authority.book.shown:
            if component in batch.layout.spans:
                values = batch[component][column.name][rows].tolist()
                yield f"{component.component_name}.{column.name}", shown, list(map(column.named, values))

    def _fields(self, everyone: Batch, in_view: Array, eye: int) -> list[Fields]:
        people = list(zip(everyone.ids[in_view].tolist(), everyone[Body]["at"][in_view].tolist(), strict=True))
        fields: list[Fields] = [{} for _ in people]
        for key, shown, values in self._shown(everyone, in_view):
            for (who, at), value, own in zip(people, values, fields, strict=True):
                near = shown.within_tiles is None or within_view(eye, at, shown.within_tiles)
                if who == self._who or (near and not shown.owner_only):
                    own[key] = value
        return fields

    def _blows(self, everyone: Batch, in_view: Array, at: int) -> list[Blow]:
        blows, found = everyone.or_blank(Blows), []
        for row in np.flatnonzero(blows["dealt"] == self.authority.tick).tolist():
            blow, seen = blows[row], bool(in_view[row])
            target = int(blow.foe) * bool(in_view[everyone.ids == blow.foe].any())
            way = direction_to(at, int(everyone[Body]["at"][row])) if target == self._who else -1
            if seen or target:
                found.append(
                    Blow(int(everyone.ids[row]) * seen, target, blow.weapon * seen, bool(target and blow.landed), way)
                )
        return sorted(found)

    def _mail(self) -> Array:
        active = self.authority.active
        inbox = active.column(Mail)[active.slots(as_ints([self._who]))[0]]
        mail: Array = inbox[(inbox["sender"] != 0) & (inbox["sent"] == self.authority.tick)]
        return mail

    def _pages(self, space: int) -> list[tuple[int, Array]]:
        table = self.authority.tables.pages
        pages, tiles = table.column(Page), table.column(Remembered)["tile"]
        slots = ((pages["owner"] == self._who) & (pages["changed"] > self._pages_until)).nonzero()[0]
        slots = slots[space_of(pages["corner"][slots]) == space]
        self._pages_until = self.authority.tick
        return [(int(pages["corner"][slot]), tiles[slot].copy()) for slot in slots[pages["corner"][slots].argsort()]]

    def _floors(self, spot: int) -> range:
        if (metre := corner_of(spot, 2)) != self._shaft[0]:
            on_one = is_shaft(tile_at(self.authority.stage.geography.atlas, spot).passage)
            self._shaft = metre, floors_from(self.authority, spot) if on_one else range(0)
        return self._shaft[1]

    def _known_names(self) -> dict[int, str]:
        if (digest := self.authority.tables.acquaintances.digest) != self._names[0]:
            self._names = digest, names_known_to(self.authority, self._who)
        return self._names[1]

    def _sounds(self, everyone: Batch, in_view: Array, ear: int, outlook: Outlook) -> list[tuple[str, int, bool]]:
        """Only of what is out of sight, and with no word of who or how many."""
        authority, bodies = self.authority, everyone[Body]
        if (tunings := authority.stage.shared.get(HearingTuning)) is None:
            return []
        hearing, said, events = tunings[0], everyone.or_blank(Utterance), authority.world.or_blank(Happening)[0]
        walkers = bodies[~in_view & (bodies["ready"] > authority.tick) & (bodies["activity"] == WALKING)]
        blows = everyone.or_blank(Blows)
        striking = ~in_view & (blows["dealt"] == authority.tick)
        speaking = ~in_view & (said["sender"] != 0) & (said["sent"] == authority.tick)
        voices = np.where(said["kind"], said["loudness"], hearing.speech_tiles)[speaking]
        events = events[(events["sent"] == authority.tick) & (events["sender"] == 0) & (events["loudness"] > 0)]
        events = events[~outlook.shows(events["at"])] if len(events) else events
        sounds = set()
        for kind, spots, loudness in (
            _Noises("footsteps", walkers["at"], hearing.footstep_tiles * walkers["noise"].astype(np.int64) // 100),
            _Noises("fight", bodies["at"][striking], blows["loudness"][striking]),
            _Noises("speech", bodies["at"][speaking], voices),
            _Noises("event", events["at"], events["loudness"]),
        ):
            left = loudness.astype(np.int64)
            _attenuate(authority.stage.geography.atlas, bodies, tunings, np.ascontiguousarray(spots), ear, left)
            for spot in spots[left >= (hearing.waking_tiles if outlook.asleep else 0)].tolist():
                sounds.add((kind, direction_to(ear, spot), tiles_apart(ear, spot) <= NEAR_TILES))
        return sorted(sounds)


def _figures(everyone: Batch, in_view: Array, fields: list[Fields]) -> dict[int, Figure]:
    ids, bodies = everyone.ids[in_view].tolist(), everyone[Body][in_view]
    columns = (bodies[name].tolist() for name in ("at", "facing", "posture", "activity", "stance", "guard"))
    shown, looks = set(ids), everyone.or_blank(Person)["looks"][in_view].tolist()
    company = [other if other in shown else 0 for other in bodies["company"].tolist()]
    conditions = everyone.or_blank(Health)["condition"][in_view].tolist()
    return {row[0]: Figure(*row) for row in sorted(zip(ids, *columns, company, looks, conditions, fields, strict=True))}


def _traces(bodies: Array, senses: Ints, details: Array) -> list[Trace]:
    """In order of position, since that of their ids would tell them apart."""
    rows = details.nonzero()[0].tolist()
    outlines = ((bodies[row].facing, bodies[row].posture) * int(details[row] == Detail.OUTLINE) for row in rows)
    return sorted(Trace(bodies[row].at, int(senses[row]), outline) for row, outline in zip(rows, outlines, strict=True))


@compiled_on_demand
def _attenuate(
    atlas: Atlas, bodies: Rows[Body], tunings: Rows[HearingTuning], spots: Ints, ear: int, left: Ints
) -> None:
    for number in range(len(spots)):
        left[number] = loudness_at(atlas, bodies, tunings[0], spots[number], left[number], ear)
