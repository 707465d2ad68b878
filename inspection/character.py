"""One character, in any tier: who they are, what they are doing and why, whom they know, and what they believe."""

from typing import Any

from ..api.minds import Minds
from ..api.table_reader import Reader
from ..coordinator.authority import Authority
from ..coordinator.feature_hooks import call_for, logging_failure
from ..knowledge.beliefs import Belief
from ..knowledge.facts import FactBelief
from ..knowledge.naming import FactNames
from ..state.characters import Presence, Tier
from ..state.clock import MINUTES_PER_DAY
from ..state.person import Person
from ..state.skills_and_items import Item
from ..state.tables.components import Component
from ..state.tables.layout import Batch
from ..workers.active.snapshots.known_people_and_facts import CONFIDENCES, SOURCES, STATES
from . import Rows
from .by_name import component_named
from .ground import points

_GROUNDS = ["confidence", "state", "source", "teller"]


class CharacterReport:
    """Each row has a `kind`: one `person`, then `step`, `motive`, `bond`, `panel`, `fact`, `whereabouts`, `loss`."""

    def __init__(self, authority: Authority, who: int) -> None:
        self._authority, self._who, self._reader = authority, who, Reader(authority)
        self._minds, self._names = Minds(authority), FactNames(authority.context.pack)
        self._claims: dict[tuple[int, ...], dict[str, Any]] = {}
        self._lost: tuple[int, Rows] = 0, []

    def rows(self) -> Rows:
        """None at all, if there is nobody with the id."""
        if not self._reader.exists(self._who):
            return []
        batch = self._reader.whole(self._who)
        life = [
            self._person(batch),
            *self._steps(batch),
            *self._motives(batch),
            *self._bonds(batch),
            *self._panels(batch),
        ]
        return [*life, *self._facts(batch), *_whereabouts(batch), *self._loss(int(batch[Presence]["restored"][0]))]

    def _person(self, batch: Batch) -> dict[str, Any]:
        row = {"kind": "person", "entity_id": self._who, "name": self._minds.name(self._who)}
        row |= self._reader.plain(Person, batch.or_blank(Person)[0], ["role", "faction", "home", "haunt", "means"])
        for name, *columns in (
            ("presence", "tier", "since"),
            ("control", "controller"),
            ("job", "workplace", "employed"),
            ("whereabouts", "place"),
            ("body", "company"),
            ("health", "condition"),
        ):
            row |= self._columns(batch, name, *columns)
        row["mood"] = self._columns(batch, "mood", "value")["value"]
        row["items"] = [self._reader.plain(Item, one, ["item"])["item"] for one in batch.or_blank(Item)[0] if one.item]
        row["plan"] = self._columns(batch, "plan", "place", "activity", "reason")
        on_tiles = batch[Presence]["tier"][0] == Tier.ACTIVE
        row["intent"] = (self._columns(batch, "intent") or None) if on_tiles else None
        return row

    def _columns(self, batch: Batch, name: str, *columns: str) -> dict[str, Any]:
        """None for each, if the game has no such component."""
        component = component_named(batch, name, *columns)
        return dict.fromkeys(columns) | (
            self._reader.plain(component, batch[component][0], columns) if component else {}
        )

    def _bonds(self, batch: Batch) -> Rows:
        columns = "affinity", "trust", "fear", "talks", "regard"
        if not (bond := component_named(batch, "bond", "other", *columns)):
            return []
        others = {row.other for row in batch[bond][0]}
        return [
            {"kind": "bond", "entity_id": row.other, "knows": self._known_to(row.other, bond, others)}
            | self._reader.plain(bond, row, (*columns, "tie"))
            for row in batch[bond][0]
            if row.other
        ]

    def _known_to(self, who: int, bond: type[Component], among: set[int]) -> list[int] | None:
        """None for someone who has yet to be generated."""
        if not self._reader.exists(who):
            return None
        return sorted(among.intersection(self._reader.rows_of(who, bond)["other"].tolist()))

    def _motives(self, batch: Batch) -> Rows:
        columns = "reason", "place", "activity", "urgency"
        if not (motive := component_named(batch, "people_motive", "source", *columns)):
            return []
        chosen = self._columns(batch, "people_agenda", "source")["source"]
        return [
            {"kind": "motive", "won": row.source == chosen} | self._reader.plain(motive, row, columns)
            for row in batch[motive][0]
            if row.source
        ]

    def _panels(self, batch: Batch) -> Rows:
        found, context = [], self._authority.context
        for feature in context.book.features:
            with logging_failure(feature):
                for title, panel in feature.character_panels.items():
                    if rows := call_for(panel, batch, context):
                        found.append({"kind": "panel", "title": title, "rows": rows})
        return found

    def _steps(self, batch: Batch) -> Rows:
        pack, person = self._authority.context.pack, batch.or_blank(Person)[0]
        if person["role"] < 0 or not (schedule := list(pack.roles.values())[person["role"]].schedule):
            return []
        steps, lateness = pack.schedules[schedule], int(person["lateness"])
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
