"""Puts claims, speech and thoughts into words, with the key and arguments that a translation needs."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, Literal, NamedTuple, Protocol

from ....content.lookup.script import code_of
from ....content.schema.drawn_maps import Tile
from ....content.schema.pack import Pack
from ....knowledge import terms
from ....knowledge.claims import parts_told
from ....knowledge.descriptions import traits_named
from ....knowledge.naming import FactNames
from ....knowledge.thoughts import ThoughtKind
from ....knowledge.wording import Wording, filled
from ....protocol.replies import Line
from ....state.mail.letter_kinds import LetterKind
from ....state.mail.letters import Message
from ....state.tables.components import Shown
from ....state.tables.records import Column, as_ints, plain_rows
from ....world.map.place_names import PlaceName
from .percept import Figure, Percept


class Words(NamedTuple):
    key: str
    args: dict[str, str]
    text: str
    about: dict[str, Any] | None = None  # the same as data


class Names(Protocol):
    def get(self, who: int, /) -> str | None: ...


class Listener(Protocol):
    """Whoever words are for. A `Percept` is one."""

    @property
    def names(self) -> Names: ...


class LineWriter:
    def __init__(
        self,
        pack: Pack,
        palette: list[Tile],
        place_name: Callable[[int], PlaceName],
        letters: Mapping[int, type[LetterKind]],
    ) -> None:
        self._letters = letters
        self._pack, self._palette, self._name_of_place = pack, palette, place_name
        self._places: list[int] = []
        self.facts, self._texts = FactNames(pack), pack.texts
        self.wording = Wording(pack, self._place_name)
        self._keys = {code_of(key): key for key in self._texts}

    def take_places(self) -> list[int]:
        """Those that have been named since the last call."""
        places, self._places = self._places, []
        return places

    def appearance(self, figure: Figure) -> dict[str, str]:
        if figure.dressed or figure.masked:
            return traits_named(self._pack, figure.dressed)
        traits = enumerate(self._pack.appearance.items())
        return {trait: values[(figure.looks >> 7 * n & 127) % len(values)] for n, (trait, values) in traits}

    def account(self, percept: Listener, kind: int, parts: Mapping[int, int], speaker: int = 0) -> Words:
        args = self.wording.account(kind, parts, lambda who: percept.names.get(who) or "", speaker)
        return self._words("account", **args)

    def claim(self, percept: Listener, fact: int, about: int, value: int, speaker: int = 0) -> Words:
        subject = self._name(percept, about)
        if fact == terms.WHEREABOUTS:
            place = self._place_name(value)
            return self._words("whereabouts", about=subject, place=place.noun, site=place.phrase)
        shown = self.facts.value_text(fact, self.facts.value(fact, value), partial(self._name, percept))
        args = {"about": subject, "value": shown}
        text = self.facts.text(fact, subject, shown, is_own=about == speaker != 0)
        return Words(f"fact.{self.facts.key(fact)}", args, text)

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
            yield _line("description", self._words(key, item=self.wording.item(percept.outcome[1])))

    def _speech(self, percept: Percept) -> Iterator[Line]:
        # One answer does for two greetings. Mail is in order of kind, and talk is not.
        heard = {_gist(one): one for one in plain_rows(percept.mail)}
        scripted = {mail.sender for mail in heard.values() if mail.kind == terms.LINE}
        for mail in sorted(
            heard.values(), key=lambda mail: not getattr(self._letters.get(mail.kind), "introduces", False)
        ):
            declared = self._letters.get(mail.kind)
            if mail.sender in scripted and (declared.unless_scripted if declared else mail.kind == terms.TOLD):
                continue  # the pack has put it in its own words
            if words := self.words_of(percept, mail):
                line = _line(
                    "overheard" if mail.kind in (terms.OVERHEARD, terms.ACCOUNT_OVERHEARD) else "speech", words
                )
                line["speaker"] = mail.sender
                yield line

    def words_of(self, percept: Listener, mail: Message) -> Words | None:
        """None for a letter that is not speech."""
        declared = self._letters.get(mail.kind)
        return self._declared(percept, mail, declared) if declared else self._said(percept, mail)

    def _said(self, percept: Listener, mail: Message) -> Words | None:
        kind, fact, about = mail.kind, mail.fact, mail.subject
        if kind in (terms.TOLD, terms.OVERHEARD):
            return self.claim(percept, fact, about, mail.value, mail.sender)
        if kind in (terms.ACCOUNT, terms.ACCOUNT_OVERHEARD):
            return self._told_account(percept, mail)
        if kind == terms.ASKING or (kind == terms.QUESTION and fact == terms.WHEREABOUTS):
            return self._words("question-whereabouts", about=self._name(percept, about))
        if kind == terms.QUESTION:
            topic = self.facts.topic(fact, self._name(percept, about))
            return self._words("question", claim=topic, fact=self.facts.id(fact, about))
        key = self._keys.get(mail.value) if kind == terms.LINE else None
        return self._words(key, who=self._name(percept, mail.sender)) if key else None

    def _told_account(self, percept: Listener, mail: Message) -> Words:
        parts = parts_told(mail)
        about = {"occurrence": mail.subject, "kind": self.wording.kind(mail.fact)}
        for part, value in parts.items():
            about |= self.wording.as_data(part, value)
        return self.account(percept, mail.fact, parts, mail.sender)._replace(about=about)

    def _declared(self, percept: Listener, mail: Message, kind: type[LetterKind]) -> Words | None:
        args, about = {"who": self._name(percept, mail.sender)}, dict[str, Any]()
        for column in kind.columns:
            if column.note(Shown):
                args[column.name], data = self._shown(percept, column, getattr(mail, kind.slots[column.name]))
                about |= {} if data is None else {column.name: data}
        return self._words(filled(kind.says, args), **args)._replace(about=about) if kind.says else None

    def _shown(self, percept: Listener, column: Column, value: int) -> tuple[str, Any]:
        """In words, and as data if its type calls for that."""
        notes, wording = column.notes, self.wording
        if "time" in notes:
            return wording.time(value), value
        if "known by name" in notes or "person" in notes:
            return self._name(percept, value) if value else "", value or None
        if "place" in notes:
            return self._place_name(value).phrase if value else "", value or None
        if "description" in notes:
            return wording.looks(value), traits_named(self._pack, value) or None
        if "occurrence" in notes:
            return "", value or None
        return wording.item(value) if "items" in notes else str(column.named(value)), None

    def _description(self, percept: Percept, person: int, spot: int) -> Words | None:
        for figure in percept.figures:
            if figure.id == person:
                who = {"who": self._name(percept, person)}
                if figure.masked:
                    return self._words("masked-person", looks=self.wording.looks(figure.dressed), **who)
                return self._words("person", **dict.fromkeys(self._pack.appearance, "") | self.appearance(figure) | who)
        view = percept.view
        if person or not view.shows(as_ints([spot]))[0]:
            return None
        tile = self._palette[view.number_at(spot)]
        return self._words(
            tile.description or "thing", what=tile.visual_base or tile.furniture or tile.kind.name.lower()
        )

    def _place_name(self, place: int) -> PlaceName:
        self._places.append(place)
        return self._name_of_place(place)

    def _name(self, percept: Listener, who: int) -> str:
        return percept.names.get(who) or self.facts.someone

    def _words(self, key: str, /, **args: str) -> Words:
        return Words(key, args, self.wording.line(key, **args))


def _gist(mail: Message) -> tuple[int, ...]:
    return mail.kind, mail.sender, mail.fact, mail.subject, mail.value, mail.third


def _line(kind: Literal["speech", "overheard", "monologue", "description"], words: Words) -> Line:
    line: Line = {"kind": kind, "key": words.key, "args": words.args, "text": words.text}
    if words.about:
        line["about"] = words.about
    return line
