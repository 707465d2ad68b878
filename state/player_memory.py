"""What a player's character remembers beyond their beliefs: the tiles that they have seen, and whose names they know.

There is no bound on either, so each is a table of its own, which only the coordinator keeps.
"""

from typing import Annotated

import numpy as np

from .compiling.kernels import kernel
from .rng import mix
from .tables.components import Component, Reach
from .tables.records import Array, Id, Int8, Shape, Spot, Tick

PAGE = 16  # tiles along a side
Tiles = Annotated[Array, Shape(np.int16, 2)]  # palette numbers


class Page(Component, reach=Reach.MIND):
    owner: Id
    corner: Spot
    changed: Tick


class Remembered(Component, reach=Reach.MIND, rows=PAGE * PAGE):
    tile: Annotated[int, np.int16, "tiles"]  # the palette number as last seen; 0 for never
    backed_up: Annotated[int, np.int16, "tiles"]


class Acquaintance(Component, reach=Reach.MIND):
    owner: Id
    other: Id
    given_name: Annotated[int, np.int16, "given names"]
    family_name: Annotated[int, np.int16, "family names"]
    backed_up: Int8


@kernel
def memory_id(owner: int, what: int) -> int:
    return mix(mix(owner) ^ int(what)) or 1
