"""Puts claims, speech and thoughts into words, with the key and arguments that a translation needs."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Literal, NamedTuple

from ....content.lookup.script import code_of
from ....content.schema.drawn_maps import Tile
from ....content.schema.pack import Pack
from ....knowledge import terms
from ....knowledge.naming import FactNames
from ....knowledge.thoughts import ThoughtKind
from ....protocol.replies import Line
from ....state.mail.letter_kinds import LetterKind
from ....state.mail.letters import Message
from ....state.tables.components import Shown
from ....state.tables.records import as_ints, plain_rows
from .percept import Percept

_SLOT = re.compile(r"\{([^{}]+)\}")


class Words(NamedTuple):
    key: str
    args: dict[str, str]
    text: str


class LineWriter:
    def __init__(
        self, pack: Pack, palette: list[Tile], place_name: Callable[[int], str], letters: Mapping[int, type[LetterKind]]
    ) -> None:
        self._letters = letters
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
        if len(percept.mail):
            yield from self._speech(percept)
        for kind, who, about in percept.thoughts[["kind", "who", "about"]].tolist() if len(percept.thoughts) else ():
            if kind not in (ThoughtKind.LINE, ThoughtKind.ANOMALY):
                names = {"who": self._name(percept, who), "about": self._name(percept, about)}
                yield _line("monologue", self._words(ThoughtKind(kind).name.lower(), **names))
            elif about in self._keys:
                yield _line("monologue", self._words(self._keys[about], who=self._name(percept, percept.me.id)))
        if percept.examined and (words := self._description(percept, *percept.examined)):
            yield _line("description", words)
        if percept.outcome and (key := self._keys.get(percept.outcome[0])):
            yield _line("description", self._words(key, item=self._item(percept.outcome[1])))

    def _speech(self, percept: Percept) -> Iterator[Line]:
        # One answer does for two greetings. Mail is in order of kind, and talk is not.
        heard = {(one.kind, one.sender, one.fact, one.subject, one.value): one for one in plain_rows(percept.mail)}
        scripted = {mail.sender for mail in heard.values() if mail.kind == terms.LINE}
        for mail in sorted(
            heard.values(), key=lambda mail: not getattr(self._letters.get(mail.kind), "introduces", False)
        ):
            declared = self._letters.get(mail.kind)
            if mail.sender in scripted and (declared.unless_scripted if declared else mail.kind == terms.TOLD):
                continue  # the pack has put it in its own words
            if words := self._declared(percept, mail, declared) if declared else self._said(percept, mail):
                line = _line("overheard" if mail.kind == terms.OVERHEARD else "speech", words)
                line["speaker"] = mail.sender
                yield line

    def _said(self, percept: Percept, mail: Message) -> Words | None:
        kind, fact, about = mail.kind, mail.fact, mail.subject
        if kind in (terms.TOLD, terms.OVERHEARD):
            return self.claim(percept, fact, about, mail.value)
        if kind == terms.ASKING or (kind == terms.QUESTION and fact == terms.WHEREABOUTS):
            return self._words("question-whereabouts", about=self._name(percept, about))
        if kind == terms.QUESTION:
            topic = self.facts.topic(fact, self._name(percept, about))
            return self._words("question", claim=topic, fact=self.facts.id(fact, about))
        key = self._keys.get(mail.value) if kind == terms.LINE else None
        return self._words(key, who=self._name(percept, mail.sender)) if key else None

    def _declared(self, percept: Percept, mail: Message, kind: type[LetterKind]) -> Words | None:
        args = {"who": self._name(percept, mail.sender)}
        for column in kind.columns:
            if column.note(Shown):
                value = getattr(mail, kind.slots[column.name])
                args[column.name] = self._item(value) if "items" in column.notes else str(column.named(value))
        return self._words(kind.says, **args) if kind.says else None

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
