"""What people are called."""

from ...state.characters import FIRST_CAST
from ...storage.stored import Kind, content_of
from ..characters import Characters


def name_of(characters: Characters, who: int, given: int, family: int) -> str | None:
    """The name that they joined with, or their part's, or else the one that they were born with."""
    if 0 < who < FIRST_CAST and (chosen := characters.store.get(Kind.NAME, [who])[0]):
        return str(content_of(chosen.blob))
    names = characters.context.pack.names
    return characters.cast_names.get(who) or (f"{names.given[given]} {names.family[family]}" if given >= 0 else None)
