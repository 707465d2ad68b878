"""Who a character is. The engine reads it for names and looks, if the game's rules declare it."""

from typing import Annotated

import numpy as np

from .tables.components import Component
from .tables.records import Id, Int8, Int16, Int32


class Person(Component):
    """What a character is born with: a name, looks, a role, a faction, a home and money."""

    home: Id
    haunt: Id  # their favourite social place
    other_haunt: Id
    looks: Annotated[int, np.int64, "looks"]  # seven bits for each trait of the pack's `appearance`
    means: Int32
    role: Annotated[int, np.int16, "roles"] = -1
    faction: Annotated[int, np.int16, "factions"]  # counting from 1
    given_name: Annotated[int, np.int16, "given names"] = -1
    family_name: Annotated[int, np.int16, "family names"] = -1
    temperament: Int16  # the mood that they return to
    lateness: Int16  # minutes behind their schedule; negative for the early
    dishonesty: Int8  # the percent chance of lying, where there is a lie to tell
