"""What a player is shown."""

from collections.abc import Callable

from ..coordinator.authority import Authority
from ..coordinator.views.percepts import Senses
from ..coordinator.views.scene import Scene, scene_of
from ..protocol.replies import Observation
from ..state.errors import BadInputError
from ..state.spots import Position, position_of, space_of
from ..workers.active.snapshots.builder import SnapshotBuilder


class Observer:
    """Follows one character who is moved by inputs. Looking changes nothing in the world."""

    def __init__(self, authority: Callable[[], Authority], who: int) -> None:
        self._authority, self._who, self._chapter = authority, who, (0, 0)
        self._begin(authority())

    def look(self) -> Observation:
        """This tick, as the protocol's snapshot: full at first and after a load, a gate or a death, else a delta."""
        scene = self._scene()
        return self._builder.observe(self._senses.percept(scene))

    @property
    def is_disturbed(self) -> bool:
        """Whether, on this tick, the character was spoken to, struck at or noticed an event."""
        scene = self._scene()
        return self._senses.is_disturbed(scene)

    @property
    def has_news(self) -> bool:
        """Whether that is so, or they acted or had a thought: then `look` holds something that a later one will not."""
        scene = self._scene()
        return self._senses.has_news(scene)

    def tile(self, x: int, y: int) -> Position:
        """The position, for an input, of a tile on the floor where the character is."""
        return position_of(self._scene().players[self._who].body.at)._replace(x=x, y=y)

    def _scene(self) -> Scene:
        """It begins the stream anew if need be."""
        scene = scene_of(authority := self._authority())
        if (own := scene.players.get(self._who)) is None:
            raise BadInputError(f"{self._who} is not a character who is moved by inputs")
        chapter = space_of(own.body.at), own.restored
        if authority is not self._senses.authority or chapter != self._chapter:
            self._begin(authority)
        self._chapter = chapter
        return scene

    def _begin(self, authority: Authority) -> None:
        self._senses = Senses(authority, self._who)
        self._builder = SnapshotBuilder(authority.context)
