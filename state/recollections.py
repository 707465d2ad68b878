"""What a player's character remembers beyond their beliefs: the tiles that they have seen, and whose names they know.

There is no bound on either, so each is a table of its own, which only the coordinator keeps.
"""

from .chance import mix
from .components import Component, Reach
from .kernels import kernel
from .records import Id, Int16, Spot, Tick

PAGE = 16  # tiles along a side


class Page(Component, reach=Reach.MIND):
    owner: Id
    corner: Spot
    changed: Tick


class Remembered(Component, reach=Reach.MIND, rows=PAGE * PAGE):
    tile: Int16  # the palette number as last seen; 0 for never


class Acquaintance(Component, reach=Reach.MIND):
    owner: Id
    other: Id
    given_name: Int16
    family_name: Int16


@kernel
def recollection_id(owner: int, what: int) -> int:
    return mix(mix(owner) ^ int(what)) or 1
