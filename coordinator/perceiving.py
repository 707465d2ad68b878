"""The information boundary for clients: all that leaves the state for a player passes through `Senses.percept`."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..knowledge.beliefs import Belief
from ..knowledge.facts import FactBelief
from ..knowledge.terms import OVERHEARD
from ..knowledge.thoughts import Thought
from ..observer.percept import Fields, Figure, Outlook, Percept
from ..rules.acoustics import Happening
from ..rules.deeds import EXAMINE
from ..rules.lives import Person
from ..rules.voice import Utterance
from ..state.characters import Body, Control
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
from .outlook import in_sight, outlook_of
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
        in_view = in_sight(authority, who, body, as_ints(everyone[Body]["at"])) | (everyone.ids == who)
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
            self._sounds(everyone, in_view, me.at, outlook),
            self._pages(space_of(me.at)),
            self._known_names(),
            people[people["subject"] != 0],
            facts[facts["fact"] != 0],
            thoughts[(thoughts["kind"] != 0) & (thoughts["tick"] == tick)],
            self._mail(),
            (int(deed.target), int(deed.at)) if deed.verb == EXAMINE and deed.tick == tick else None,
        )

    def is_disturbed(self) -> bool:
        """Whether, on this tick, they were spoken to or noticed an event."""
        return bool((self._mail()["kind"] != OVERHEARD).any())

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
        walkers = bodies["at"][~in_view & (bodies["ready"] > authority.tick)]
        speaking = ~in_view & (said["sender"] != 0) & (said["sent"] == authority.tick)
        voices = np.where(said["kind"], said["loudness"], hearing.speech_tiles)[speaking]
        events = events[(events["sent"] == authority.tick) & (events["sender"] == 0) & (events["loudness"] > 0)]
        events = events[~outlook.shows(events["at"])] if len(events) else events
        sounds = set()
        for kind, spots, loudness in (
            _Noises("footsteps", walkers, np.full(len(walkers), hearing.footstep_tiles)),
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
    columns = (bodies[name].tolist() for name in ("at", "facing", "posture", "activity"))
    shown, looks = set(ids), everyone.or_blank(Person)["looks"][in_view].tolist()
    company = [other if other in shown else 0 for other in bodies["company"].tolist()]
    return {row[0]: Figure(*row) for row in sorted(zip(ids, *columns, company, looks, fields, strict=True))}


@compiled_on_demand
def _attenuate(
    atlas: Atlas, bodies: Rows[Body], tunings: Rows[HearingTuning], spots: Ints, ear: int, left: Ints
) -> None:
    for number in range(len(spots)):
        left[number] = loudness_at(atlas, bodies, tunings[0], spots[number], left[number], ear)
