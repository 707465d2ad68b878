"""Kinds of letter with named fields. Each field is another name for one of the slots that every letter has."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
from numba.extending import overload

from ..compiling.kernels import kernel
from ..compiling.numba_internals import record_cast, treat_as_namespace
from ..rng import purpose
from ..tables.records import Record, StoredAs, snake_case
from .letters import Message, Outbox, send

_SLOTS = "subject", "value", "detail", "as_of", "learned", "root", "confidence", "third", "fourth", "fifth"


class _KindOfLetter(type):
    """Lets kernels read a kind's attributes, as they do a module's."""


treat_as_namespace(_KindOfLetter)


class LetterKind(Record, metaclass=_KindOfLetter):
    """Subclass it with up to ten columns: five of 64 bits, four of 32 and one of 8. A new column goes last.

    In a rule, `Payment.send(outbox, sender, recipient)` starts one and returns it to be filled in. A letter in an inbox
    is one if `mail.kind == Payment.kind`, and `Payment.of(mail)` then reads it by those names.

    - `says`: the key of the line that a player reads on receiving it, with `{who}` and any columns that are `Shown`.
      The key may hold such a column too, as in `asks-{topic}`.
    - `unless_scripted`: leave that line out when the sender also says a line of the pack's.
    - `introduces`: a player who receives it learns the sender's name.
    - `lost_on_restore`: a mind that is restored from its backup never gets it.
    - `returns`: one for somebody in neither live tier comes back to its sender, as from `WORLD`, and does not wait.
    - `stored_as`: the name that it had when it was first saved, in lower case.
    """

    kind: ClassVar[int]
    slots: ClassVar[dict[str, str]]  # by column
    says: ClassVar[str]
    unless_scripted: ClassVar[bool]
    introduces: ClassVar[bool]
    lost_on_restore: ClassVar[bool]
    returns: ClassVar[bool]

    def __init_subclass__(
        cls,
        *,
        says: str = "",
        unless_scripted: bool = False,
        introduces: bool = False,
        lost_on_restore: bool = False,
        returns: bool = False,
        stored_as: str = "",
    ) -> None:
        super().__init_subclass__()
        cls.kind, cls.slots = purpose(stored_as or snake_case(cls.__name__)), _slots_of(cls)
        cls.says, cls.unless_scripted, cls.introduces = says, unless_scripted, introduces
        cls.lost_on_restore, cls.returns = lost_on_restore, returns
        for name, function in zip(("of", "send"), _accessors(cls.kind, cls.slots), strict=True):
            setattr(cls, name, staticmethod(function))

    if TYPE_CHECKING:

        @classmethod
        def of(cls, mail: Message) -> Self: ...

        @classmethod
        def send(cls, outbox: Outbox, sender: int, recipient: int) -> Self: ...


def _slots_of(kind: type[LetterKind]) -> dict[str, str]:
    chosen = {column.name: column.stored_name for column in kind.columns if column.note(StoredAs)}
    for column in kind.columns:
        slots = (*_SLOTS, "fact") if "facts" in column.notes else _SLOTS
        wide_enough = [slot for slot in slots if Message.dtype[slot].itemsize >= column.dtype.itemsize]
        free = [slot for slot in wide_enough if slot not in chosen.values()]
        narrowest = min(free, key=lambda slot: Message.dtype[slot].itemsize, default="")
        if chosen.setdefault(column.name, narrowest) not in wide_enough:
            raise TypeError(
                f"{kind.__name__}.{column.name} does not fit: a letter holds five Int64, four Int32 and an Int8"
            )
    return chosen


class _Renamed:
    """A letter under a kind's names, for rules that are not compiled."""

    _letter: Any
    _slots: dict[str, str]

    def __init__(self, letter: Any, slots: dict[str, str]) -> None:
        vars(self).update(_letter=letter, _slots=slots)

    def __getitem__(self, name: str) -> Any:
        value = self._letter[self._slots[name]]
        return value if isinstance(value, np.ndarray) else int(value)

    def __setitem__(self, name: str, value: Any) -> None:
        self._letter[self._slots[name]] = value

    __getattr__, __setattr__ = __getitem__, __setitem__


def _accessors(kind: int, slots: dict[str, str]) -> tuple[Callable[..., Any], Callable[..., Any]]:
    places: Any = Message.dtype.fields or {}
    formats, offsets = ([places[slot][part] for slot in slots.values()] for part in (0, 1))
    shape: Any = {"names": list(slots), "formats": formats, "offsets": offsets, "itemsize": Message.dtype.itemsize}
    cast = record_cast(np.dtype(shape))

    def of(mail: Any) -> Any:
        return _Renamed(mail, slots)

    @overload(of, jit_options={"_nrt": False, "no_cfunc_wrapper": True})  # type: ignore[untyped-decorator]
    def compiled_of(mail: Any) -> Callable[..., Any]:
        def renamed(mail: Any) -> Any:
            return cast(mail)

        return renamed

    def start(outbox: Outbox, sender: int, recipient: int) -> Any:
        return of(send(outbox, sender, recipient, kind))

    start.__qualname__ = f"send_{kind}"  # cached machine code is linked by name
    return of, kernel(start)
