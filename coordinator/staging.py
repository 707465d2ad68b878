"""The operator's hand in the story: planting a fact, staging an event, and taking someone out of the world."""

from ..content.catalog import fact_number
from ..knowledge.naming import FactNames
from ..knowledge.terms import PLANTED, Confidence
from ..rules.acoustics import Happening
from ..state.characters import Body, Presence, Tier, Whereabouts
from ..state.components import Reach
from ..state.index import index_of
from ..state.layout import Batch
from ..state.mail import OPERATOR, Letter, Mail
from ..state.records import as_ints
from ..state.spots import spot_at
from ..storage.stored import Kind
from ..world.atlas import walkable
from .authority import Authority
from .inputs import PlantFact, StageEvent
from .post import deliver_sorted


def plant_fact(authority: Authority, item: PlantFact) -> str | None:
    confidence = min(int(item.confidence), Confidence.KNOWS_DETAILS)
    letter = Letter.array(sender=OPERATOR, recipient=item.npc, kind=PLANTED, confidence=confidence)
    for column, value in _claim(authority, item).items():
        letter[column] = value
    if not deliver_sorted(authority, letter):
        return f"{item.npc} has not been generated, has departed, or has a full inbox"
    return None


def stage_event(authority: Authority, item: StageEvent) -> str | None:
    if not walkable(authority.stage.geography.atlas, spot := spot_at(*item.at)):
        return f"nothing can happen at {tuple(item.at)}, where nobody can stand"
    return _happen(authority, _claim(authority, item) | {"at": spot, "loudness": min(item.loudness, 1000)})


def depart(authority: Authority, who: int) -> str | None:
    """Replace someone in any tier by a tombstone. Nobody forgets them for it, and only witnesses know."""
    ids, book, pack = as_ints([who]), authority.book, authority.stage.pack
    if who in authority.active:
        batch = authority.active.remove(ids)
        if pack.events.departure:
            event = {"fact": fact_number(pack, pack.events.departure), "subject": who, "as_of": authority.tick}
            _happen(authority, event | {"at": batch[Body][0].at, "value": 0, "loudness": 0})
        batch = Batch(book.background, ids, book.tiering.narrow(batch.words)[0])
    elif who in authority.background:
        batch = authority.background.remove(ids)
    elif record := authority.store.take(Kind.FROZEN, [who])[0]:
        batch = Batch(book.background, ids, authority.frozen.unpack([record.blob]))
        authority.ledger.saved -= 1
    else:
        return f"{who} has not been generated, or has departed"
    if batch[Presence][0].tier != Tier.SAVED:
        authority.move(ids, batch[Whereabouts]["place"], 0)
    authority.store.take(Kind.PARKED, [who])
    for component in book.background.spans:
        if component.reach is Reach.MIND or component is Mail:
            batch.clear_rows(component, slice(None))
    batch[Presence]["tier"], batch[Presence]["since"], batch[Presence]["parked"] = Tier.DEPARTED, authority.tick, 0
    authority.store.add(authority.tombstones.pack(ids, batch.words))
    authority.departed = index_of(as_ints([who, *filter(None, authority.departed[:, 0].tolist())]))
    authority.ledger.departed += 1
    return None


def _claim(authority: Authority, item: PlantFact | StageEvent) -> dict[str, int]:
    fact, about, value = FactNames(authority.stage.pack).claim(item.fact, item.value)
    return {"fact": fact, "subject": about, "value": value, "as_of": authority.tick, "sent": authority.tick}


def _happen(authority: Authority, columns: dict[str, int]) -> str | None:
    if Happening not in authority.book.world.spans:
        return "no rule lets anyone perceive an event"
    rows = authority.world[Happening][0]
    if not len(free := (rows["sender"] == 0).nonzero()[0]):
        return f"at most {len(rows)} events can happen on one tick"
    for column, value in (columns | {"sender": OPERATOR}).items():
        rows[column][free[0]] = value
    return None
