"""What a new character may be called. Names that a game holds already are never checked again."""

import unicodedata
from collections.abc import Iterable

from ...state.errors import BadInputError

# Unicode files these as letters or symbols, so they count as printable, but they are drawn as nothing.
_BLANKS = frozenset("\u115f\u1160\u2800\u3164\uffa0\ufffc\U00013441\U00013442\U0001d159")
_LOOKALIKES = {
    "a": "\u0430\u0391\u03b1\u0410\u0251",
    "b": "\u0392\u0412",
    "c": "\u0441\u0421\u03f2",
    "d": "\u0501",
    "e": "\u0435\u0395\u0415",
    "h": "\u0397\u041d\u04bb",
    "j": "\u0458\u0408",
    "k": "\u039a\u041a\u043a\u03ba",
    "l": "iI1|\u0131\u0399\u03b9\u0406\u0456\u04c0\u04cf",
    "m": "\u039c\u041c",
    "n": "\u039d",
    "o": "0\u039f\u03bf\u041e\u043e",
    "p": "\u03a1\u03c1\u0420\u0440",
    "s": "\u0405\u0455",
    "t": "\u03a4\u0422",
    "v": "\u03bd",
    "x": "\u03a7\u0425\u0445",
    "y": "\u03a5\u0423\u0443",
    "z": "\u0396",
}
_AS_LATIN = str.maketrans({other: letter for letter, others in _LOOKALIKES.items() for other in others})


def check_new_name(name: str, cast: Iterable[str | None]) -> None:
    if _BLANKS & set(name) or not any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
        raise BadInputError("a name must be visible, and have no blank letters")
    if any(_readings(name) & _readings(member) for member in cast if member):
        raise BadInputError("that name is too like the name of someone in the story; choose another")


def _readings(name: str) -> set[str]:
    """Without case, accents, spacing and punctuation. A capital can look like another letter than its small form."""
    plain = unicodedata.normalize("NFKD", name)
    forms = plain.translate(_AS_LATIN).casefold(), plain.casefold().translate(_AS_LATIN)
    return {"".join(filter(str.isalnum, form)) or name for form in forms}
