"""A brief: all that a language model may use to speak as one character to one listener.

Like a snapshot it is made of that character's own rows. Each feature adds what they would say, by the rules that they
answer questions by.
"""

from collections.abc import Mapping
from typing import Any, get_args, get_type_hints

from ..content.lookup.script import code_of
from ..coordinator.authority import Authority
from ..coordinator.feature_hooks import logging_failure
from ..knowledge.naming import FactNames
from ..knowledge.wording import Wording
from ..state.characters import FIRST_ALIAS, Body, Control, Presence, Tier, Whereabouts
from ..state.errors import BadInputError
from ..state.limits import Limits, new_limits
from ..state.tables.components import Component
from ..state.tables.layout import Batch
from .briefing import Briefing
from .minds import Minds

_HEADINGS = {
    "about": "About you",
    "mood": "Your mood",
    "listener": "Whom you are talking to",
    "day": "Your day, as you tell it",
    "would_tell": "What you would tell them",
}


def brief_of(authority: Authority, npc: int, listener: int) -> dict[str, Any]:
    own, other = (_somebody(authority, who) for who in (npc, listener))
    if own[Control][0].owned or npc == listener:
        raise BadInputError(f"a brief is of an NPC, for someone else; {npc} is a player's character or the listener")
    words = _Words(authority, npc, other[Body][0].alias or listener)
    sections = {key: list[str]() for key in _HEADINGS}
    for feature in authority.book.features:
        if feature.brief:
            hints = [hint for name, hint in get_type_hints(feature.brief).items() if name != "return"]
            with logging_failure(feature):
                for key, sentences in feature.brief(*(_given(authority, own, words, one) for one in hints)).items():
                    sections.setdefault(key, []).extend(sentences)
    sections["would_tell"] = sorted(set(sections["would_tell"]))  # the order of rows follows from what is left out
    place = own[Whereabouts][0].place
    scene = {
        "name": words.name(npc),
        "time": words.time(authority.tick),
        "place": words.place(place) if place else None,
    }
    return scene | sections | {"names": sorted(words.named), "text": _as_text(scene, sections)}


def _somebody(authority: Authority, who: int) -> Batch:
    if (found := authority.characters.find(who)) is None or found[Presence][0].tier == Tier.DEPARTED:
        raise BadInputError(f"{who} has not been generated, or has departed")
    return found


def _given(authority: Authority, own: Batch, words: "_Words", hint: Any) -> Any:
    """`own` is a copy, so a story that is made up for the brief stays out of the state."""
    kind = (get_args(hint) or [hint])[0]
    if kind is Briefing:
        return words
    if getattr(kind, "is_group", False):
        return kind(*(_given(authority, own, words, field) for field in get_type_hints(kind).values()))
    if issubclass(kind, Component):
        return own.or_blank(kind)[0]
    return new_limits() if kind is Limits else authority.context.lookup(kind)


def _as_text(scene: Mapping[str, str | None], sections: Mapping[str, list[str]]) -> str:
    lines = [
        f"You are {scene['name']}. It is {scene['time']}." + f" You are at {scene['place']}." * bool(scene["place"])
    ]
    for key, sentences in sections.items():
        heading = _HEADINGS.get(key, key.replace("_", " ").capitalize())
        lines += [f"{heading}:", *(f"- {' '.join(sentence.split())}" for sentence in sentences)] * bool(sentences)
    return "\n".join([*lines, "You know nothing else that you would tell them."])


class _Words:
    def __init__(self, authority: Authority, npc: int, listener: int) -> None:
        pack, self.listener, self.named = authority.context.pack, listener, set[str]()
        self._npc, self._minds, self._places = npc, Minds(authority), authority.place_names
        self._facts, self._wording = FactNames(pack), Wording(pack, self._places.of)
        self._keys = {code_of(key): key for key in pack.texts}

    def name(self, who: int) -> str:
        return self._known_name(who) or self._facts.someone

    def place(self, place: int) -> str:
        self.named.add(phrase := self._places.of(place).phrase)
        return phrase

    def time(self, tick: int) -> str:
        return self._wording.time(tick)

    def line(self, key: str | int, /, **args: str) -> str:
        return self._wording.line(key if isinstance(key, str) else self._keys[key], **args)

    def claim(self, fact: int, about: int, value: int) -> str:
        return self._facts.sentence(fact, about, value, self.name, self._npc)

    def account(self, kind: int, parts: Mapping[int, int]) -> str:
        args = self._wording.account(kind, parts, self._known_name, self._npc)
        self.named |= {args["place"]} - {""}
        return self.line("account", **args)

    def _known_name(self, who: int) -> str:
        if not 0 < who < FIRST_ALIAS or (name := self._minds.name(who)) in (str(who), self._facts.someone):
            return ""
        self.named.add(name)
        return name
