"""What a feature's `brief` is handed."""

from collections.abc import Mapping
from typing import Protocol


class Briefing(Protocol):
    """Whom a brief is for, and the means to put things into words. Whatever these name, a voice may name too.

    So call them only for what the character would say.
    """

    listener: int  # as the character sees them: someone in a mask has a passing id

    def name(self, who: int) -> str: ...

    def place(self, place: int) -> str:
        """As it stands in a sentence."""

    def time(self, tick: int) -> str: ...

    def line(self, key: str | int, /, **args: str) -> str:
        """One of the pack's, by its key or its code."""

    def claim(self, fact: int, about: int, value: int) -> str: ...

    def account(self, kind: int, parts: Mapping[int, int]) -> str:
        """Of an occurrence, from a value for each `Part` that they tell."""
