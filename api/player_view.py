"""What a player is shown."""

from collections.abc import Callable

from ..coordinator.authority import Authority
from ..coordinator.views.percepts import Senses
from ..protocol.replies import Observation
from ..state.characters import Body, Control, Controller, Presence
from ..state.errors import BadInputError
from ..state.spots import Position, position_of, space_of
from ..state.tables.layout import Batch
from ..state.tables.records import as_ints
from ..workers.active.snapshots.builder import SnapshotBuilder


class Observer:
    """Follows one character who is moved by inputs. Looking changes nothing in the world."""

    def __init__(self, authority: Callable[[], Authority], who: int) -> None:
        self._authority, self._who, self._chapter = authority, who, (0, 0)
        self._begin(authority())

    def look(self) -> Observation:
        """This tick, as the protocol's snapshot: full at first and after a load, a gate or a death, else a delta."""
        percept = self._ready().percept()
        return self._builder.observe(percept)

    @property
    def is_disturbed(self) -> bool:
        """Whether, on this tick, the character was spoken to, struck at or noticed an event."""
        return self._ready().is_disturbed()

    @property
    def has_news(self) -> bool:
        """Whether that is so, or they acted or had a thought: then `look` holds something that a later one will not."""
        return self._ready().has_news()

    def tile(self, x: int, y: int) -> Position:
        """The position, for an input, of a tile on the floor where the character is."""
        return position_of(self._own()[Body][0].at)._replace(x=x, y=y)

    def _own(self) -> Batch:
        active = self._authority().characters.active
        own = active.borrow(as_ints([self._who]), minds=False) if self._who in active else None
        if own is None or own[Control][0].controller != Controller.INPUTS:
            raise BadInputError(f"{self._who} is not a character who is moved by inputs")
        return own

    def _ready(self) -> Senses:
        authority, own = self._authority(), self._own()
        chapter = space_of(own[Body][0].at), own[Presence][0].restored
        if authority is not self._senses.authority or chapter != self._chapter:
            self._begin(authority)
        self._chapter = chapter
        return self._senses

    def _begin(self, authority: Authority) -> None:
        self._senses = Senses(authority, self._who)
        self._builder = SnapshotBuilder(authority.context)
