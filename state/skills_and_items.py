"""Skills and carried items. The engine reads them because a verb can need either."""

from typing import Annotated

import numpy as np

from .characters import ItemNumber
from .compiling.kernels import kernel
from .tables.components import Component, Writer
from .tables.records import Int8, Int16, Rows

MAX_SKILLS, MAX_KINDS_HELD = 12, 8
AVERAGE_SKILL = 50  # the level of whoever has none of their own

MOST_OF_A_KIND = 9999  # that one character can carry


class Skill(Component, rows=MAX_SKILLS):
    """One of a character's skills, with its level from 0 to 100."""

    skill: Annotated[int, np.int8, "skills"]  # counting from 1
    level: Int8


class Item(Component, writer=Writer.RESOLVE, rows=MAX_KINDS_HELD):
    """One kind of thing that a character carries, and how many."""

    item: ItemNumber
    count: Int16


@kernel
def level_of(skills: Rows[Skill], skill: int) -> int:
    """From 0 to 100."""
    for row in skills:
        if row.skill == skill:
            return int(row.level)
    return AVERAGE_SKILL


@kernel
def count_of(items: Rows[Item], item: int) -> int:
    """How many of an item they carry."""
    for held in items:
        if held.item == item and item:
            return int(held.count)
    return 0


@kernel
def stow(items: Rows[Item], item: int, count: int) -> bool:
    """Add so many, or with a negative count take them away. False, and no change, if that cannot be done."""
    total = count_of(items, item) + count
    for held in items:
        if held.item == (item if total != count else 0) and 0 <= total <= MOST_OF_A_KIND:
            held.item, held.count = item if total else 0, total
            return True
    return False
