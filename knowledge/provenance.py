"""Cause chains. A belief's row is its own entry, until it is passed on; then the log keeps a copy for those who heard.

So the log holds one entry for each belief that was ever told, and nothing for the many that were only seen.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ..state.causes import Cause, Origin
from ..state.mail.letters import Message
from ..state.tables.components import Component
from ..state.tables.layout import Batch
from ..state.tables.records import Array, join_rows
from .beliefs import Belief, Sighting
from .claims import Claim, Part
from .facts import FactBelief
from .terms import WHEREABOUTS, Source

KEY = ["holder", "fact", "about", "value", "learned"]
Key = tuple[int, int, int, int, int]
_ORIGINS, _SOURCES = ({member.value: member.name.lower() for member in enum} for enum in (Origin, Source))


class Hop(NamedTuple):
    npc: int
    source: str  # a `Source`, or an `Origin` where the truth is not what the holder would say
    tick: int


def as_causes(component: type[Component], holders: Array, rows: Array) -> Array:
    """Rows of beliefs as entries."""
    if component is Claim:
        how = {name: rows[name] for name in ("value", "learned", "source", "teller")}
        fact, origin = -1 - rows["part"], Origin.LIE.value * rows["made_up"]
        how |= {"about": rows["occurrence"], "teller_learned": rows["told"], "origin": origin}
        return Cause.array(len(rows), holder=holders, fact=fact, **how)
    names = ("fact", "about", "value") if component is FactBelief else (None, "subject", "place")
    fact, about, value = (WHEREABOUTS if name is None else rows[name] for name in names)
    how = {name: rows[name] for name in ("learned", "source", "teller", "teller_learned")}
    return Cause.array(len(rows), holder=holders, fact=fact, about=about, value=value, **how)


def for_chains(component: type[Component], holders: Array, rows: Array) -> Array:
    """The same, but a fact that is concluded from claims stands for the claim whose chain it shares."""
    entries = as_causes(component, holders, rows)
    if component is FactBelief and (concluded := rows["occurrence"] != 0).any():
        parts = rows["part"][concluded]
        entries["value"][concluded] = rows["about"][concluded] * (parts != Part.WHAT)
        entries["fact"][concluded], entries["about"][concluded] = -1 - parts, rows["occurrence"][concluded]
    return entries


def occurrences_in(batch: Batch) -> Iterator[Array]:
    """The ids of the occurrences that these rows hold, or that letters in them are about."""
    for component in batch.layout.spans:
        names = [column.name for column in component.columns if "occurrence" in column.notes]
        if names or issubclass(component, Message):
            rows = batch[component].ravel()
            rows = rows[rows[component.columns[0].name] != 0]
            yield from (np.unique(rows[name]) for name in names or ["subject"])


def anchored_in(batch: Batch) -> Iterator[Array]:
    """Entries for every belief in these rows, and for every claim in them that is still on its way to someone."""
    for component in batch.layout.spans:
        if component in (Belief, Sighting, FactBelief) or issubclass(component, Message):
            rows = np.atleast_2d(batch[component].T).T
            held = rows[component.columns[0].name] != 0
            holders, rows = np.repeat(batch.ids, held.sum(axis=1)), rows[held]
            if issubclass(component, Message):
                claim = {"fact": rows["fact"], "about": rows["subject"], "value": rows["value"]}
                yield Cause.array(len(rows), holder=rows["sender"], learned=rows["learned"], **claim)
            else:
                yield as_causes(component, holders, rows)


def still_needed(log: Array, anchors: Iterable[Array], occurrences: Array) -> Array:
    """The entries that some belief's chain goes through, and those about the occurrences that are kept."""
    if not len(log):
        return log
    keys, needed = fingerprints(log), (log["fact"] < 0) & np.isin(log["about"], occurrences)
    order = np.argsort(keys)
    ranked = keys[order]

    def found(wanted: Array) -> Array:
        at = np.searchsorted(ranked, wanted).clip(max=len(log) - 1)
        return np.unique(ranked[at][ranked[at] == wanted])

    reached = [found(fingerprints(part, parent=parent)) for part in anchors for parent in (False, True)]
    frontier, parents = np.concatenate([keys[:0], *reached]), fingerprints(log, parent=True)
    while (fresh := np.isin(keys, frontier) & ~needed).any():
        needed |= fresh
        frontier = parents[fresh]
    return join_rows([log[needed]], Cause)


class Chains:
    """Looks up chains in the entries of a log."""

    def __init__(self) -> None:
        self._entries: dict[Key, tuple[int, int, int, int]] = {}
        self._told: dict[tuple[int, ...], set[tuple[int, int]]] = {}  # the ticks and values of a holder's claims

    def add(self, log: Array) -> None:
        for key, entry in _keyed(log):
            self._entries.setdefault(key, entry)
            if key[1] < 0:
                self._told.setdefault(key[:3], set()).add((key[4], key[3]))

    def of(self, beliefs: Array) -> Iterator[list[Hop]]:
        """For each belief, given as an entry: its holder's hop first, and its origin last."""
        for key, own in _keyed(beliefs):
            source, origin, teller, teller_learned = self._entries.get(key, own)
            holder, *claim, learned = key
            chain = []
            while True:
                chain.append(Hop(holder, _ORIGINS[origin] if origin else _SOURCES[source], learned))
                if source == Source.INFERRED and not origin and claim[0] >= 0:
                    chain.append(Hop(holder, Source.DIRECT_OBSERVATION.name.lower(), teller_learned))
                if origin or not teller:
                    break
                holder, learned = teller, teller_learned
                if claim[0] < 0:
                    learned, claim[2] = self._as_held(holder, *claim, told=teller_learned)
                if (parent := self._entries.get((holder, *claim, learned))) is None:  # type: ignore[arg-type]
                    chain.append(Hop(holder, "unrecorded", learned))  # a game's own rule told it, and logged nothing
                    break
                source, origin, teller, teller_learned = parent
            yield chain

    def _as_held(self, holder: int, *claim: int, told: int) -> tuple[int, int]:
        """An account dates only its telling, and a description fades on the way. This is the claim behind it."""
        fact, about, value = claim
        known = sum(127 << shift for shift in range(0, 63, 7) if value >> shift & 127)
        mask, held = known if fact == -1 - Part.DESCRIPTION else -1, self._told.get((holder, fact, about), ())
        return max((one for one in held if one[0] <= told and one[1] & mask == value), default=(told, value))


def _keyed(entries: Array) -> Iterator[tuple[Key, tuple[int, int, int, int]]]:
    return zip(entries[KEY].tolist(), entries[["source", "origin", "teller", "teller_learned"]].tolist(), strict=True)


def fingerprints(entries: Array, *, parent: bool = False) -> Array:
    """Each entry's key, or its parent's, in 64 bits. A collision only keeps an entry that could have gone."""
    prints = np.zeros(len(entries), np.uint64)
    for name in ["teller", *KEY[1:4], "teller_learned"] if parent else KEY:
        prints = (prints ^ (prints >> 29) ^ entries[name].astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
    return prints
