"""Facts by name. An id is a key of the pack, such as `works-closing`, with a subject if need be: `gone:10000123`."""

import difflib
from collections.abc import Callable

from ..content.lookup.catalog import cast_id, fact_number
from ..content.schema.pack import Pack
from ..state.errors import BadInputError
from .terms import WHEREABOUTS


class FactNames:
    def __init__(self, pack: Pack) -> None:
        self._pack, self._keys = pack, ["whereabouts", *pack.facts]
        self.someone = pack.lines.get("someone", "someone")  # for a person who is not known

    def parse(self, fact_id: str) -> tuple[int, int]:
        """The fact's number, and whom it is about."""
        key, colon, subject = fact_id.partition(":")
        if key == "whereabouts":
            return WHEREABOUTS, _id(subject, "what follows whereabouts:")
        if key not in self._pack.facts:
            nearest = difflib.get_close_matches(key, self._pack.facts, n=3, cutoff=0)
            hint = f"the nearest are {', '.join(nearest)}" if nearest else "the pack has none"
            raise BadInputError(f"there is no fact {key!r}; {hint}")
        return fact_number(self._pack, key), _id(subject, f"what follows {key}:") if colon else self._usual_subject(key)

    def claim(self, fact_id: str, value: str | int | None) -> tuple[int, int, int]:
        """With no value, the fact's first."""
        fact, about = self.parse(fact_id)
        if fact == WHEREABOUTS:
            raise BadInputError("whereabouts are seen or told, and cannot be planted or staged")
        if not (values := self._pack.facts[self._keys[fact]].values):
            return fact, about, _id(str(value), f"the value of {self._keys[fact]}")
        if value is not None and str(value) not in values:
            raise BadInputError(f"{self._keys[fact]} has no value {value!r}; it has {', '.join(values)}")
        return fact, about, 0 if value is None else values.index(str(value))

    def id(self, fact: int, about: int) -> str:
        key = self._keys[fact]
        return key if fact and about == self._usual_subject(key) else f"{key}:{about}"

    def values(self, fact: int) -> list[str]:
        return self._pack.facts[self._keys[fact]].values if fact else []

    def value(self, fact: int, value: int) -> str | int:
        values = self.values(fact)
        return values[value] if 0 <= value < len(values) else value

    def value_text(self, fact: int, value: str | int, name: Callable[[int], str]) -> str:
        """A number is a person, unless the fact has values of its own and a rule has gone outside them."""
        if isinstance(value, str) or fact == WHEREABOUTS:
            return str(value)
        return "…" if self._pack.facts[self._keys[fact]].values else name(value)

    def text(self, fact: int, about: str, value: str, *, is_own: bool = False) -> str:
        """The claim as a sentence, given names for its subject and value. `is_own` if its subject is speaking."""
        if not fact:
            return f"{about} is at {value}"
        kind = self._pack.facts[self._keys[fact]]
        text = (is_own and kind.own_text) or kind.text or f"{self._keys[fact]}: {{value}}"
        said = value.join(part.replace("{about}", about) for part in text.split("{value}"))
        return said if "{value}" in text or [value] == kind.values[:1] else f"{said} ({value})"

    def sentence(self, fact: int, about: int, value: int, name: Callable[[int], str], speaker: int = 0) -> str:
        """The same, from a claim as it is stored."""
        shown = self.value_text(fact, self.value(fact, value), name)
        return self.text(fact, name(about), shown, is_own=about == speaker != 0)

    def key(self, fact: int) -> str:
        return self._keys[fact]

    def topic(self, fact: int, about: str) -> str:
        """The matter, with its value left open."""
        text = self._pack.facts[self._keys[fact]].text or self._keys[fact]
        return "…".join(part.replace("{about}", about) for part in text.split("{value}"))

    def _usual_subject(self, key: str) -> int:
        return cast_id(self._pack, self._pack.facts[key].about)


def _id(text: str, what: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) <= 16 and int(text) < 1 << 53):
        raise BadInputError(f"{what} must be a character's id, not {text!r}")
    return int(text)
