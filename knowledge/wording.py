"""Puts the pack's lines, descriptions and what is known of an occurrence into words."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from ..content.schema.pack import Pack
from ..state.characters import is_street
from ..state.clock import MINUTES_PER_DAY
from ..world.map.place_names import PlaceName
from .claims import Part, period_ticks
from .descriptions import traits_named

_SLOT = re.compile(r"\{([^{}]+)\}")
_OPTIONAL = re.compile(r"\[([^][]*)\{(\w+)\?\}([^][]*)\]")
_ABOUT_THEN_MINUTES = 10


def filled(text: str, args: Mapping[str, str]) -> str:
    """If an argument is empty, `[ by {name?}]` is left out and `{name|words}` gives the words."""

    def optional(part: re.Match[str]) -> str:
        before, name, after = part.groups()
        return f"{before}{{{name}}}{after}" * bool(args[name]) if name in args else part[0]

    def argument(slot: re.Match[str]) -> str:
        name, _, otherwise = slot[1].partition("|")
        return args.get(name, slot[0]) or otherwise

    return _SLOT.sub(argument, _OPTIONAL.sub(optional, text))


class Wording:
    def __init__(self, pack: Pack, place_name: Callable[[int], PlaceName]) -> None:
        self._pack, self.place_name, self._texts = pack, place_name, pack.texts
        self._items, self._facts = dict(enumerate(pack.items, 1)), dict(enumerate(pack.facts.items(), 1))
        self._start_minute = pack.minute_at(pack.time.start) or 0

    def line(self, key: str, /, **args: str) -> str:
        return filled(self._texts.get(key, key), args)

    def item(self, number: int) -> str:
        return self._items.get(number, "")

    def kind(self, number: int) -> str:
        return self._facts[number][0]

    def time(self, tick: int) -> str:
        minute = (self._start_minute + tick // self._pack.time.ticks_per_minute) % MINUTES_PER_DAY
        return f"{minute // 60:02}:{minute % 60:02}"

    def looks(self, description: int) -> str:
        """Each trait has the line `looks.TRAIT.VALUE`, or else `looks.TRAIT`, or else `looks`."""
        words = []
        for trait, value in traits_named(self._pack, description).items():
            key = next((key for key in (f"looks.{trait}.{value}", f"looks.{trait}") if key in self._texts), "looks")
            words.append(self.line(key, trait=trait, value=value))
        return ", ".join(words)

    def account(
        self, kind: int, parts: Mapping[int, int], name: Callable[[int], str], speaker: int = 0
    ) -> dict[str, str]:
        """The arguments of the line `account`, from a value for some parts. `name` gives "" for a stranger."""
        someone, looks = self.line("someone"), self.looks(parts.get(Part.DESCRIPTION, 0))
        actor = name(parts.get(Part.ACTOR, 0)) or (self.line("stranger", looks=looks) if looks else someone)
        target = (name(parts[Part.TARGET]) or someone) if Part.TARGET in parts else ""
        args = {"actor": actor, "target": target, "thing": self.item(parts.get(Part.THING, 0))}
        key, fact = self._facts[kind]
        text = fact.occurrence.text if fact.occurrence else key
        for part in Part.ACTOR, Part.TARGET:
            if parts.get(part) == speaker != 0:
                slot = part.name.lower()
                args[slot] = self.line("i" if text.startswith("{" + slot) else "me")
        what = filled(text, args)
        place = self.place_name(parts[Part.WHERE]).phrase if Part.WHERE in parts else ""
        time = self._period(*period_ticks(parts[Part.WHEN])) if Part.WHEN in parts else ""
        if speaker and fact.occurrence and fact.occurrence.everyday:  # nobody gives a time or an address in small talk
            time, place = "", place if place and self.place_name(parts[Part.WHERE]).name else ""
        where = place and self.line("in-the-street" if is_street(parts[Part.WHERE]) else "at-place", place=place)
        return args | {"what": what[:1].upper() + what[1:], "place": place, "where": where, "time": time}

    def as_data(self, part: int, value: int) -> dict[str, Any]:
        """A claim's value, under the keys that clients are sent."""
        match part:
            case Part.WHEN:
                return dict(zip(("since", "until"), period_ticks(value), strict=True))
            case Part.WHERE:
                return {"place": value}
            case Part.ACTOR | Part.TARGET:
                return {Part(part).name.lower(): value}
            case Part.DESCRIPTION:
                return {"looks": traits_named(self._pack, value)}
            case Part.THING:
                return {"thing": self.item(value)}
        return {}

    def _period(self, earliest: int, latest: int) -> str:
        is_exact = latest - earliest <= _ABOUT_THEN_MINUTES * self._pack.time.ticks_per_minute
        return self.line("time-about" if is_exact else "time-by", time=self.time(latest))
