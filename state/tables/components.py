"""Components: the declarations that state is made of. Diffs, the hash, shards and saves are generic over them."""

from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Any, ClassVar

import numpy as np

from .records import Array, Record, snake_case


class Writer(Enum):
    """Who may change a component."""

    WORKER = "the character's own rules"
    RESOLVE = "world rules"


class Reach(Enum):
    """Who may read a component."""

    PUBLIC = "any rule may read it, of any Active character"
    PRIVATE = "its owner's rules and world rules may read it"
    MIND = "only its owner's rules may read it"


@dataclass(frozen=True)
class Shown:
    """Puts a column in snapshots, as in `cough: Annotated[Int8, Shown(within_tiles=4)]`.

    Its owner is sent it, and unless `owner_only`, so is whoever sees them from near enough. All get the world's.
    It is sent under `fields`, or with `key`, as that key of the entity itself whenever it is not 0.
    """

    within_tiles: int | None = None
    owner_only: bool = False
    key: str = ""


class Component(Record):
    """One row for each character, or with `rows`, that many rows which each character owns.

    Owned rows are told apart by their first `keys` columns, and one whose first column is 0 is empty.
    `background_rows` of them stay in memory outside the Active tier; the rest are parked in the store, least
    `importance` first.
    A character who is restored gets back the rows that are `backed_up`, as a mind's are unless it says otherwise.
    With `world=True` the rows belong to the world rather than to a character, and world rules write them.
    With `max_rows` too, they grow by `rows` at a time: each tick begins with that many empty, and two more for each
    Active character.
    With `table`, it is a table of that name with one row for each id that a feature chooses, such as one for each
    shop. Rules do not see it: the feature's inputs and hooks edit it through the `World`.

    `stored_as` is the name that it had when it was first saved, in lower case, for one that has been renamed since.
    """

    component_name: ClassVar[str]
    stored_name: ClassVar[str]
    table_name: ClassVar[str]
    max_rows: ClassVar[int | None]
    writer: ClassVar[Writer]
    reach: ClassVar[Reach]
    owned_rows: ClassVar[int | None]
    background_rows: ClassVar[int | None]
    of_world: ClassVar[bool]
    is_backed_up: ClassVar[bool]
    key_columns: ClassVar[list[str]]

    def __init_subclass__(
        cls,
        *,
        writer: Writer = Writer.WORKER,
        reach: Reach = Reach.PRIVATE,
        rows: int | None = None,
        background_rows: int | None = None,
        keys: int = 1,
        world: bool = False,
        backed_up: bool | None = None,
        max_rows: int | None = None,
        stored_as: str = "",
        table: str = "",
    ) -> None:
        super().__init_subclass__()
        if not cls.columns:
            raise TypeError(f"{cls.__name__} declares no columns")
        if rows is not None and cls.columns[0].default:
            raise TypeError(f"{cls.__name__}.{cls.columns[0].name} is the key of its rows, so its default must be 0")
        if background_rows is not None and not 0 <= background_rows <= (rows or -1):
            raise TypeError(f"{cls.__name__}: background_rows must be from 0 to rows")
        if max_rows is not None and not (
            world and reach is Reach.PRIVATE and rows and rows % 8 == 0 <= max_rows - rows
        ):
            raise TypeError(f"{cls.__name__}: max_rows is for the world's private rows, in multiples of 8 up to it")
        if len({column.stored_name for column in cls.columns}) < len(cls.columns):
            raise TypeError(f"{cls.__name__} has two columns that are stored under one name")
        for column in cls.columns:
            if (shown := column.note(Shown)) and (rows or (reach is Reach.MIND and not shown.owner_only)):
                raise TypeError(f"{cls.__name__}.{column.name} cannot be shown: it is one of many rows, or of a mind")
        cls.component_name = snake_case(cls.__name__)
        cls.stored_name, cls.max_rows, cls.table_name = stored_as or cls.component_name, max_rows, table
        cls.writer, cls.reach, cls.of_world = Writer.RESOLVE if world else writer, reach, world
        cls.is_backed_up = reach is Reach.MIND if backed_up is None else backed_up
        cls.key_columns = [column.name for column in cls.columns[:keys]]
        cls.owned_rows, cls.background_rows = rows, rows if background_rows is None else background_rows

    @staticmethod
    def importance(rows: Array) -> Array:
        """A non-negative score for each owned row. Override it to choose which rows stay in memory."""
        return np.zeros(rows.shape, np.int64)


def stand_in(name: str, columns: list[Any], **options: Any) -> type[Component]:
    """A component as a save describes it, for carrying along rows that no rule declares any more."""
    hints = {column: Annotated[int, np.dtype(f"i{size}").type] for column, size, _ in columns}
    body = {"__annotations__": hints} | {column: default for column, _, default in columns}
    component: Any = type(name, (Component,), body, backed_up=False, stored_as=name, **options)
    component.component_name = name
    return component  # type: ignore[no-any-return]
