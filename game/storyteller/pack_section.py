"""The pack's `troubles`."""

from typing import Annotated

from pydantic import Field

from reachsim.api import Model, Name, Names, Section


class Trouble(Model):
    share: Annotated[int, Field(ge=0, le=1000)] = 1
    """How often it is chosen, against the others."""
    wearing: Annotated[Names, Field(max_length=2)] = []
    """The garments that the actor does it in."""


TROUBLES: Section[dict[str, Trouble]] = Section(
    "troubles", dict[Name, Trouble], {}, "What the storyteller may stage, by the key of each kind of occurrence."
)
