"""One character, in any tier: who they are, what they are doing and why, whom they know, and what they believe."""

from typing import Any

from ..api.minds import Minds
from ..api.reading import Reader
from ..coordinator.authority import Authority
from ..knowledge.beliefs import Belief
from ..knowledge.facts import FactBelief
from ..knowledge.naming import FactNames
from ..observer.journal import CONFIDENCES, SOURCES, STATES, names_of
from ..rules.lives import Bond, Job, Mood, Person, Plan, Regard
from ..rules.movement import Intent
from ..rules.talents import Item
from ..rules.wounds import Health
from ..state.characters import Body, Control, Presence, Tier, Whereabouts
from ..state.clock import MINUTES_PER_DAY
from ..state.tables.layout import Batch
from . import Rows
from .ground import points

_REGARDS = names_of(Regard)
_GROUNDS = ["confidence", "state", "source", "teller"]


class Dossier:
    """Each row has a `kind`: one `person`, and then any `step`, `bond`, `fact`, `whereabouts` and `loss`."""

    def __init__(self, authority: Authority, who: int) -> None:
        self._authority, self._who, self._reader = authority, who, Reader(authority)
        self._minds, self._names = Minds(authority), FactNames(authority.stage.pack)
        self._claims: dict[tuple[int, ...], dict[str, Any]] = {}
        self._lost: tuple[int, Rows] = 0, []

    def rows(self) -> Rows:
        """None at all, if there is nobody with the id."""
        if not self._reader.exists(self._who):
            return []
        batch = self._reader.whole(self._who)
        life = [self._person(batch), *self._steps(batch), *_bonds(batch)]
        return [*life, *self._facts(batch), *_whereabouts(batch), *self._loss(int(batch[Presence]["restored"][0]))]

    def _person(self, batch: Batch) -> dict[str, Any]:
        row = {"kind": "person", "entity_id": self._who, "name": self._minds.name(self._who)}
        for component, *columns in (
            (Presence, "tier"),
            (Control, "controller"),
            (Person, "role", "faction", "home", "haunt", "means"),
            (Job, "workplace", "employed"),
            (Whereabouts, "place"),
            (Body, "company"),
            (Health, "condition"),
        ):
            row |= self._reader.plain(component, batch.or_blank(component)[0], columns)
        row["mood"] = int(batch.or_blank(Mood)["value"][0])
        row["items"] = [self._reader.plain(Item, one, ["item"])["item"] for one in batch.or_blank(Item)[0] if one.item]
        row["plan"] = self._reader.plain(Plan, batch.or_blank(Plan)[0], ["place", "activity", "reason"])
        on_tiles = batch[Presence]["tier"][0] == Tier.ACTIVE
        row["intent"] = self._reader.plain(Intent, batch.or_blank(Intent)[0]) if on_tiles else None
        return row

    def _steps(self, batch: Batch) -> Rows:
        pack, person = self._authority.stage.pack, batch.or_blank(Person)[0]
        if person["role"] < 0:
            return []
        steps, lateness = pack.schedules[list(pack.roles.values())[person["role"]].schedule], int(person["lateness"])
        minutes = [((pack.minute_at(step.start) or 0) + lateness) % MINUTES_PER_DAY for step in steps]
        current = min(minutes, key=lambda minute: (self._authority.runner.minute - minute) % MINUTES_PER_DAY)
        return [
            {"kind": "step", "minute": minute, "at": step.at.name.lower(), "do": step.do, "current": minute == current}
            for minute, step in zip(minutes, steps, strict=True)
        ]

    def _facts(self, batch: Batch) -> Rows:
        held = batch.or_blank(FactBelief)[0][["fact", "about", "value", "learned", *_GROUNDS]].tolist()
        return [
            {"kind": "fact", "tick": learned} | self._claim(fact, about, value) | _grounds(*grounds)
            for fact, about, value, learned, *grounds in held
            if fact
        ]

    def _loss(self, restored: int) -> Rows:
        if restored != self._lost[0] and (loss := self._minds.lost(self._who)):
            facts = (one for one in loss.beliefs if not one.fact.startswith("whereabouts:"))
            row = {"kind": "loss", "tick": loss.tick, "backup_tick": loss.backup_tick}
            row |= {"claims": [self._minds.sentence(one.fact, one.value) for one in facts]}
            self._lost = restored, [row | {"people": [bond.other for bond in loss.bonds]}]
        return self._lost[1]

    def _claim(self, fact: int, about: int, value: int) -> dict[str, Any]:
        if (fact, about, value) not in self._claims:
            key, named = self._names.id(fact, about), self._names.value(fact, value)
            self._claims[fact, about, value] = {"fact": key, "value": named, "text": self._minds.sentence(key, named)}
        return self._claims[fact, about, value]


def _bonds(batch: Batch) -> Rows:
    held = batch.or_blank(Bond)[0][["other", "affinity", "trust", "fear", "talks", "regard"]].tolist()
    return [
        {"kind": "bond", "entity_id": other, "affinity": affinity, "trust": trust, "fear": fear, "talks": talks}
        | {"regard": _REGARDS[regard]}
        for other, affinity, trust, fear, talks, regard in held
        if other
    ]


def _whereabouts(batch: Batch) -> Rows:
    rows = batch.or_blank(Belief)[0]
    held = zip(rows[["subject", "at", "place", "observed", *_GROUNDS]].tolist(), points(rows["at"]), strict=True)
    return [
        {
            "kind": "whereabouts",
            "entity_id": subject,
            "at": point if at else None,
            "place": place,
            "tick": observed,
            **_grounds(*grounds),
        }
        for (subject, at, place, observed, *grounds), point in held
        if subject
    ]


def _grounds(confidence: int, state: int, source: int, teller: int) -> dict[str, Any]:
    return {
        "confidence": CONFIDENCES[confidence],
        "state": STATES[state],
        "source": SOURCES[source],
        "teller": teller or None,
    }
