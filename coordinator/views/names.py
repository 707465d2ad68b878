"""What people are called."""

from ...state.characters import FIRST_CAST
from ...storage.stored import Kind, content_of
from ..authority import Authority


def name_of(authority: Authority, who: int, given: int, family: int) -> str | None:
    """The name that they joined with, or their part's, or else the one that they were born with."""
    if 0 < who < FIRST_CAST and (chosen := authority.store.get(Kind.NAME, [who])[0]):
        return str(content_of(chosen.blob))
    names = authority.context.pack.names
    return authority.cast_names.get(who) or (f"{names.given[given]} {names.family[family]}" if given >= 0 else None)
