"""Facts among the live tiers: which are going round, and who had one from whom."""

from collections import Counter
from typing import Any

from ..api.minds import Minds
from ..api.rumour_export import nodes_of
from ..content.schema.story import Fact
from ..coordinator.authority import Authority
from ..knowledge.facts import FactBelief
from ..knowledge.naming import FactNames
from ..knowledge.provenance import fingerprints, for_chains
from ..knowledge.terms import WHEREABOUTS
from ..state.causes import Cause
from ..state.characters import Presence
from ..state.errors import BadInputError
from ..state.tables.records import Array, as_ints, join_rows, opaque, take_rows
from ..storage.stored import Kind
from . import Rows

MOST_HAPPENINGS = 100  # of the facts that are about someone whom the pack does not name


def facts(authority: Authority) -> Rows:
    """The pack's, and then the best known of those that have come about. Parked beliefs are not counted."""
    names, minds, pack = FactNames(authority.context.pack), Minds(authority), authority.context.pack
    beliefs: Counter[tuple[int, int]] = Counter()
    for table in authority.characters.active, authority.characters.background:
        rows = table.whole().or_blank(FactBelief)
        beliefs.update(rows[rows["fact"] != 0][["fact", "about"]].tolist())
    own = [names.parse(key) for key in pack.facts]
    happenings = sorted(beliefs.keys() - own, key=lambda fact: (-beliefs[fact], fact))[:MOST_HAPPENINGS]
    return [
        {
            "fact": names.id(fact, about),
            "topic": names.topic(fact, minds.label(about)),
            "values": pack.facts[names.key(fact)].values,
            "needs_subject": not about and "{about}" in pack.facts[names.key(fact)].text,
            "beliefs": beliefs[fact, about],
            "truth": _truth(pack.facts[names.key(fact)]) if (fact, about) in own else None,
        }
        for fact, about in [*own, *happenings]
    ]


def _truth(fact: Fact) -> str | None:
    """Known only of a standing fact that the pack has settled."""
    is_settled = fact.values and not (fact.changes or fact.occurrence) and (fact.about or "{about}" not in fact.text)
    return fact.values[0] if is_settled else None


class Rumour:
    """The nodes of a fact's spread: its live holders, and whoever it came through, in any tier."""

    def __init__(self, authority: Authority, fact: str) -> None:
        self._authority, self._names = authority, FactNames(authority.context.pack)
        self._fact, self._about = self._names.parse(fact)
        if self._fact == WHEREABOUTS:
            raise BadInputError("whereabouts are not followed as a rumour; ask for their holders")
        self._holding: dict[int, dict[str, Any]] = {}
        self._sent: set[str] = set()
        # Parked rows do not change, so each stay in the store is read once.
        self._stays: set[tuple[int, int]] = set()
        self._parked: dict[tuple[int, int], Array] = {}

    def changes(self) -> Rows:
        beliefs = self._beliefs()
        keys = fingerprints(beliefs).tolist()
        lost = [self._holding.pop(key) for key in self._holding.keys() - keys]
        changed = {node["id"]: node | {"holds": False} for node in lost}
        fresh = as_ints([row for row, key in enumerate(keys) if key not in self._holding])
        chains = self._authority.causes.chains(self._authority.store).of(take_rows(beliefs, fresh))
        for row, value, chain in zip(fresh.tolist(), beliefs["value"][fresh].tolist(), chains, strict=True):
            own, *tellers = nodes_of(self._names.value(self._fact, value), chain)
            changed |= {node["id"]: node for node in tellers if node["id"] not in self._sent}
            changed[own["id"]] = self._holding[keys[row]] = own
            self._sent.update(node["id"] for node in (own, *tellers))
        return sorted(changed.values(), key=lambda node: node["tick"])

    def _beliefs(self) -> Array:
        parts, stays = [], set[tuple[int, int]]()
        for table in self._authority.characters.active, self._authority.characters.background:
            batch = table.whole()
            parts.append(self._among(batch.ids, rows := batch.or_blank(FactBelief)))
            crowded = rows["fact"][:, : FactBelief.background_rows][:, -1].nonzero()[0]  # or no fact was left over
            parked = crowded[batch[Presence]["parked"][crowded] != 0]
            stays.update(zip(batch.ids[parked].tolist(), batch[Presence]["since"][parked].tolist(), strict=True))
        self._read_parked(stays)
        live = join_rows(parts, Cause)
        if not self._parked:
            return live
        stored, relearned = join_rows(list(self._parked.values()), Cause), set(live[["holder", "value"]].tolist())
        return join_rows([live, stored[[key not in relearned for key in stored[["holder", "value"]].tolist()]]], Cause)

    def _read_parked(self, stays: set[tuple[int, int]]) -> None:
        begun, self._stays = dict(stays - self._stays), stays
        self._parked = {stay: beliefs for stay, beliefs in self._parked.items() if stay in stays}
        codec, store = self._authority.characters.parked, self._authority.store
        if FactBelief in codec.layout.spans and (records := list(filter(None, store.get(Kind.PARKED, list(begun))))):
            rows = codec.layout.view(codec.unpack([record.blob for record in records]), FactBelief)
            found = self._among(as_ints([record.id for record in records]), rows)
            self._parked |= {(who, begun[who]): found[found["holder"] == who] for who in found["holder"].tolist()}

    def _among(self, ids: Array, rows: Array) -> Array:
        owners, slots = (rows["fact"] == self._fact).nonzero()
        found = opaque(rows)[owners, slots].view(rows.dtype)
        about = found["about"] == self._about
        return for_chains(FactBelief, ids[owners][about], take_rows(found, about))
