"""The queue of letters that found an inbox full. Their recipient's next minute step reads them all."""

from collections.abc import Sequence

import numpy as np

from ...state.characters import Ledger
from ...state.limits import Limit, Policy
from ...state.mail.letters import INBOX_LETTERS, Letter, QueuedLetter
from ...state.rules.runner import Runner
from ...state.tables.live import Tables
from ...state.tables.records import Array, Ints, opaque, take_rows
from ...workers.context import Context
from ..authority_part import Part

MAX_LETTERS_EACH = 4096 - INBOX_LETTERS
_MAX_SMALL_TALK = MAX_LETTERS_EACH // 2  # so that it never takes the room of a letter that must arrive
_MAX_LETTERS = 1 << 22

INBOX = Limit("inbox", Policy.CARRY_OVER, "an inbox holds 8 letters")
SMALL_TALK = Limit("small_talk", Policy.KEEP_BEST, "small talk is taken in only while there is room for it")
MAIL_QUEUE = Limit("mail_queue", Policy.REFUSE, "4,096 letters can wait for one character")


class MailQueue:
    def __init__(self, tables: Tables, ledger: Ledger, runner: Runner) -> None:
        self._tables, self._table, self._ledger, self._runner = tables, tables.mail_queue, ledger, runner
        self._latest: tuple[tuple[int, int], Array] = (-1, 0), Letter.array(0)  # a cache

    def add(self, letters: Array) -> int:
        """They are sorted for delivery. Returns how many found room. The world's row needs committing after."""
        waiting, recipients = np.sort(self._recipients), letters["recipient"]
        ahead = np.searchsorted(waiting, recipients, "right") - np.searchsorted(waiting, recipients)
        is_small = letters["small_talk"] != 0
        fits = ~is_small | (ahead + _places_in_line(recipients, is_small) < _MAX_SMALL_TALK)
        self._runner.count_hit(SMALL_TALK, np.count_nonzero(~fits))
        offered = np.count_nonzero(fits)
        fits &= ahead + _places_in_line(recipients, fits) < MAX_LETTERS_EACH
        letters = take_rows(letters, fits)[: _MAX_LETTERS - len(waiting)]
        self._runner.count_hit(MAIL_QUEUE, offered - len(letters))
        self._runner.count_hit(INBOX, len(letters))
        words = self._table.layout.blank(len(letters))
        opaque(self._table.layout.view(words, QueuedLetter))[:] = opaque(letters)
        self._table.insert(self._ledger.letters_queued + 1 + np.arange(len(letters)), words)
        self._ledger.letters_queued += len(letters)
        return len(letters)

    def take_due(self) -> Array:
        """The letters of the live characters whose minute step is on this tick, in order of recipient and arrival."""
        if not len(self._table):
            return self._latest[1][:0]
        recipients = self._recipients
        slots = self._runner.due(recipients)
        due = recipients[slots]
        is_live = self._tables.active.holds(due) | self._tables.background.holds(due)
        letters = self._letters(slots := slots[is_live | (due == 0)])  # an upgrade blanks those about a lost fact
        self._table.remove(self._table.ids[slots])
        return take_rows(letters, letters["recipient"] != 0)

    def discard(self, recipients: Ints, kinds: Sequence[int] = ()) -> int:
        """Their letters of these kinds, or else of all. Returns how many there were."""
        chosen = np.isin(self._recipients, recipients)
        if kinds:
            chosen &= np.isin(self._table.column(QueuedLetter)["kind"], kinds)
        return len(self._table.remove(self._table.ids[chosen]).ids)

    def arrivals(self, who: int) -> Array:
        """Those for one character that came on this tick."""
        if not len(self._table):
            return self._latest[1][:0]
        if (key := (self._runner.tick, self._table.digest)) != self._latest[0]:
            self._latest = key, self._letters(np.flatnonzero(self._table.column(QueuedLetter)["sent"] == key[0]))
        first, stop = np.searchsorted(self._latest[1]["recipient"], (who, who + 1))
        return self._latest[1][first:stop]

    @property
    def _recipients(self) -> Ints:
        return self._table.column(QueuedLetter)["recipient"].copy()

    def _letters(self, slots: Ints) -> Array:
        rows = self._table.column(QueuedLetter)
        order = np.lexsort((self._table.ids[slots], rows["recipient"][slots]))
        return opaque(rows)[slots[order]].view(Letter.dtype)


def _places_in_line(recipients: Array, counted: Array) -> Array:
    """For each letter, how many that are `counted` come before it for the same recipient."""
    before = np.cumsum(counted) - counted
    places: Array = before - before[np.searchsorted(recipients, recipients)]
    return places


class PostOffice(Part):
    """The mail that is in nobody's inbox."""

    def __init__(self, context: Context, tables: Tables, ledger: Ledger) -> None:
        super().__init__(context)
        self.queue, self.boards = MailQueue(tables, ledger, context.runner), tables.boards
        self.letters = Letter.array(0)  # of the last tick, for whoever is watching
