"""The pack's `clothes`."""

from reachsim.api import Model, Name, Names, Section


class Garment(Model):
    shows: dict[Name, Name] = {}
    """The value that it gives each of these traits. One that the trait lacks hides it."""
    hides: Names = []
    """Traits that cannot be seen under it."""
    masks: bool = False
    """Nobody can tell who wears it, until they speak."""


CLOTHES: Section[dict[str, Garment]] = Section("clothes", dict[Name, Garment], {}, "The items that can be worn.")
