"""What a feature's Python functions can do to the world."""

from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from ..content.schema.pack import Pack
from ..state.features.feature import Section
from ..state.mail.letter_kinds import LetterKind
from ..state.spots import Position
from ..state.tables.components import Component

C = TypeVar("C", bound=Component)
T = TypeVar("T")


class World(Protocol):
    """The whole world, as a feature's inputs, hooks, snapshot events and panels are handed it, on the coordinator.

    Only an input's `apply`, `on_start` and `on_tick` may `read`, `edit`, `delete` or `send`. All of these must do the
    same on every run: they keep nothing outside components, and take chance from `dice`.
    """

    pack: Pack

    @property
    def tick(self) -> int: ...

    def lookup(self, kind: type[T]) -> T:
        """What a rule that asks for `kind` is given: a tuning, a lookup, `Now`, the `Atlas` and so on."""

    def publish(self, lookup: tuple[Any, ...]) -> None:
        """Replace a lookup whose fields are all `Rows[…]`, for every rule. Publish it in `on_load` too."""

    def rows(self, component: type[Component]) -> Any:
        """A copy, as a NumPy array in order of id: of every Active character's rows, a table's, or the world's."""

    def spot(self, at: Position) -> int:
        """Of an input's position, whose floor and space may have been left out."""

    def exists(self, who: int) -> bool:
        """Whether it is the id of someone in any tier who has not departed."""

    def read(self, component: type[C], who: int = 0) -> C:
        """A copy of the row of a character, who is thawed if need be, of a table, or of the world."""

    def edit(self, component: type[C], who: int = 0) -> AbstractContextManager[C]:
        """The same row, stored when the `with` block ends. A table's is added if it is missing.

        Of a character's components, only those with `writer=Writer.RESOLVE` can be edited.
        """

    def delete(self, component: type[Component], row_id: int) -> None:
        """Take a row out of a table."""

    def send(self, kind: type[LetterKind], recipient: int, *, sender: int = -1, **columns: int) -> None:
        """Mail a character, who is thawed if need be, from outside the world or in a `sender`'s name."""

    def turn_to(self, character: int, target: int, *, reach_tiles: int, ticks: int = 1) -> int:
        """For a player's input that is aimed at someone: refuse it as a verb would be, or spend the time on it.

        Returns the true id of the `target`, who may be in disguise.
        """

    def knows_of_person(self, character: int, other: int) -> bool:
        """Whether a player's character has seen or heard of someone. Refuse an input that names anyone else."""

    def knows_of_place(self, character: int, place: int) -> bool:
        """The same for a place."""

    def dock(self, section: Section[Any], key: str, number: int, *, is_open: bool) -> tuple[int, int]:
        """Say which of its docks a `MovingLocation` lies at, or with `is_open=False` is bound for.

        Returns the spots of its gate and of that dock. It is not saved: say it in `on_load` too.
        """


if TYPE_CHECKING:
    from ..coordinator.feature_hooks import FeatureWorld

    _: type[World] = FeatureWorld
