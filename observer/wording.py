"""Puts claims, speech and thoughts into words, with the key and arguments that a translation needs."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from ..content.lookup.script import code_of
from ..content.schema.drawn_maps import Tile
from ..content.schema.pack import Pack
from ..knowledge import terms
from ..knowledge.naming import FactNames
from ..knowledge.thoughts import Musing
from ..protocol.replies import Line
from ..state.tables.records import as_ints
from .percept import Percept

_SLOT = re.compile(r"\{([^{}]+)\}")
_STOCK = {
    terms.GREETING: "greeting",
    terms.HAIL: "greeting",
    terms.ANSWER: "answer",
    terms.SHRUG: "shrug",
    terms.ACCUSATION: "accusation",
}
_OPENINGS = terms.GREETING, terms.HAIL, terms.ANSWER


class Words(NamedTuple):
    key: str
    args: dict[str, str]
    text: str


class Wording:
    def __init__(self, pack: Pack, palette: list[Tile], place_name: Callable[[int], str]) -> None:
        self._pack, self._palette, self._place_name = pack, palette, place_name
        self.facts, self._texts = FactNames(pack), pack.texts
        self._items = dict(enumerate(pack.items, 1))
        self._keys = {code_of(key): key for key in self._texts}

    def appearance(self, looks: int) -> dict[str, str]:
        traits = enumerate(self._pack.appearance.items())
        return {trait: values[(looks >> 7 * number & 127) % len(values)] for number, (trait, values) in traits}

    def claim(self, percept: Percept, fact: int, about: int, value: int) -> Words:
        subject = self._name(percept, about)
        if fact == terms.WHEREABOUTS:
            return self._words("whereabouts", about=subject, place=self._place_name(value))
        shown = self.facts.value_text(fact, self.facts.value(fact, value), partial(self._name, percept))
        args = {"about": subject, "value": shown}
        return Words(f"fact.{self.facts.key(fact)}", args, self.facts.text(fact, subject, shown))

    def lines(self, percept: Percept) -> Iterator[Line]:
        heard = percept.mail[["kind", "sender", "fact", "subject", "value"]].tolist() if len(percept.mail) else []
        heard.sort(key=lambda letter: letter[0] not in _OPENINGS)  # mail is in order of kind, and talk is not
        scripted = {speaker for kind, speaker, *_ in heard if kind == terms.LINE}
        for kind, speaker, fact, about, value in dict.fromkeys(heard):  # one answer does for two greetings
            if speaker in scripted and kind in (terms.ANSWER, terms.TOLD):
                continue  # the pack has put it in its own words
            if words := self._said(percept, kind, speaker, fact, about, value):
                line = _line("overheard" if kind == terms.OVERHEARD else "speech", words)
                line["speaker"] = speaker
                yield line
        for kind, who, about in percept.thoughts[["kind", "who", "about"]].tolist() if len(percept.thoughts) else ():
            if kind not in (Musing.LINE, Musing.ANOMALY):
                names = {"who": self._name(percept, who), "about": self._name(percept, about)}
                yield _line("monologue", self._words(Musing(kind).name.lower(), **names))
            elif about in self._keys:
                yield _line("monologue", self._words(self._keys[about], who=self._name(percept, percept.me.id)))
        if percept.examined and (words := self._description(percept, *percept.examined)):
            yield _line("description", words)
        if percept.outcome and (key := self._keys.get(percept.outcome[0])):
            yield _line("description", self._words(key, item=self._item(percept.outcome[1])))

    def _said(self, percept: Percept, kind: int, speaker: int, fact: int, about: int, value: int) -> Words | None:
        if kind in (terms.TOLD, terms.OVERHEARD):
            return self.claim(percept, fact, about, value)
        if kind == terms.ASKING or (kind == terms.QUESTION and fact == terms.WHEREABOUTS):
            return self._words("question-whereabouts", about=self._name(percept, about))
        if kind == terms.GIFT:
            return self._words("gift", item=self._item(value))
        if kind == terms.QUESTION:
            topic = self.facts.topic(fact, self._name(percept, about))
            return self._words("question", claim=topic, fact=self.facts.id(fact, about))
        key = self._keys.get(value) if kind == terms.LINE else _STOCK.get(kind)
        return self._words(key, who=self._name(percept, speaker)) if key else None

    def _description(self, percept: Percept, person: int, spot: int) -> Words | None:
        for figure in percept.figures:
            if figure.id == person:
                return self._words("person", **self.appearance(figure.looks) | {"who": self._name(percept, person)})
        view = percept.view
        if person or not view.shows(as_ints([spot]))[0]:
            return None
        tile = self._palette[view.number_at(spot)]
        return self._words(
            tile.description or "thing", what=tile.visual_base or tile.furniture or tile.kind.name.lower()
        )

    def _item(self, number: int) -> str:
        return self._items.get(number, "")

    def _name(self, percept: Percept, who: int) -> str:
        return percept.names.get(who) or self.facts.someone

    def _words(self, key: str, /, **args: str) -> Words:
        """One pass, so that braces in a name stay as they are."""
        return Words(key, args, _SLOT.sub(lambda slot: args.get(slot[1], slot[0]), self._texts.get(key, key)))


def _line(kind: Literal["speech", "overheard", "monologue", "description"], words: Words) -> Line:
    return {"kind": kind, "key": words.key, "args": words.args, "text": words.text}
