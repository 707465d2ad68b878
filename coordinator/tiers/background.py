"""Who is live at all. The Background tier holds whoever a focus has dealt with lately, then whoever lives nearest.

A character whose player has been away for as long as that "lately" is frozen until they are taken up again.
"""

from typing import NamedTuple

import numpy as np

from ...state.characters import Absentee, Control, Presence, Tier, Whereabouts
from ...state.limits import Limit, Policy
from ...state.rules.runner import Runner
from ...state.tables.layout import Batch
from ...state.tables.records import Ints, as_ints
from ...storage.stored import Kind
from ...workers.hydration.residents import hydrate
from ..characters import Characters
from .anchors import EVERYWHERE, Anchors
from .background_ranks import TAGGED, Outermost, absent_residents

THAWS = Limit("thaws", Policy.CARRY_OVER, "`tiers.thaws_per_tick` characters are thawed on one tick")


class Exchange(NamedTuple):
    thaws: list[tuple[int, bytes | None]]
    frontier_tiles: int  # how far out the tier reaches, or would if there were homes enough


def review_background(characters: Characters, anchors: Anchors) -> Exchange:
    """Freeze those who make way, and return those who are to be thawed or generated in their place."""
    background, ledger, tiers = characters.background, characters.ledger, characters.context.tiers
    room = ledger.background_budget + max(0, ledger.active_budget - (len(characters.active) - anchors.foci))
    atlas, outermost = characters.context.loaded_map.atlas, Outermost(characters, anchors)
    if len(abandoned := outermost.abandoned()):
        freeze(characters, abandoned)
    short = room - len(background)
    radius = int(outermost.at_least(1)[:, 1].max(initial=0)) + (4 * tiers.hysteresis_tiles + 32 if short > 0 else 0)
    absent = absent_residents(characters, atlas, anchors, radius)
    if len(absent) < short:
        absent = absent_residents(characters, atlas, anchors, EVERYWHERE)

    # Only the worst of the live can lose their place, so the others need no ranking.
    contested = min(len(background), max(0, len(absent) - short))
    live = outermost.at_least(max(1, contested))
    tagged = np.count_nonzero(absent[:, 1] == TAGGED) + np.count_nonzero(live[:, 1] == TAGGED)
    room = max(room, int(tagged))
    if contested < len(live):
        threshold = np.partition(live[:, 1], -max(1, contested))[-max(1, contested)]
        live = live[live[:, 1] >= threshold]
    ranks, room = np.concatenate((live, absent)), room - (len(background) - len(live))
    order = np.lexsort((ranks[:, 0], ranks[:, 1]))
    chosen, passed_over = order[:room], order[room:]

    wanted = ranks[chosen[chosen >= len(live)], 0]
    thawing = wanted[: tiers.thaws_per_tick]
    freezing = ranks[passed_over[passed_over < len(live)], 0][::-1][: max(0, len(live) + len(thawing) - room)]
    ledger.unsettled = len(thawing) < len(wanted)
    characters.runner.count_hit(THAWS, ledger.unsettled)
    if len(freezing):
        freeze(characters, np.sort(freezing))
    frontier = int(ranks[chosen, 1].max(initial=0)) + tiers.hysteresis_tiles if len(chosen) == room else EVERYWHERE
    return Exchange(take_records(characters, np.sort(thawing).tolist()), frontier)


def hydrate_here(characters: Characters, thaws: list[tuple[int, bytes | None]], runner: Runner | None = None) -> Batch:
    """For those who cannot wait for a worker. They are in no table yet."""
    words, parked = hydrate(runner or characters.runner, characters.frozen, characters.world, thaws)
    characters.store.add(parked)
    return Batch(characters.book.background, as_ints([who for who, _ in thaws]), words)


def enter_background(characters: Characters, batch: Batch) -> None:
    batch[Presence]["tier"], batch[Presence]["since"] = Tier.BACKGROUND, characters.tick
    characters.background.insert(batch.ids, batch.words)
    characters.move(batch.ids, 0, batch[Whereabouts]["place"])


def enter_store(characters: Characters, batch: Batch) -> None:
    batch[Presence]["tier"], batch[Presence]["since"] = Tier.SAVED, characters.tick
    characters.store.add(characters.frozen.pack(batch.ids, batch.words))
    characters.ledger.saved += len(batch.ids)
    if (theirs := (batch[Control]["owned"] | batch[Control]["joined"]) != 0).any():
        table = characters.absentees
        rows = Batch(table.layout, batch.ids[theirs], table.layout.blank(int(theirs.sum())))
        rows[Absentee]["at"], rows[Absentee]["owned"] = (
            batch[Whereabouts]["target"][theirs],
            batch[Control]["owned"][theirs],
        )
        table.insert(rows.ids, rows.words)


def forget_absentees(characters: Characters, ids: Ints) -> None:
    """For any characters whose frozen records are being taken."""
    if len(table := characters.absentees):
        table.remove(ids[table.holds(ids)])


def freeze(characters: Characters, ids: Ints) -> None:
    batch = characters.background.remove(ids)
    characters.move(ids, batch[Whereabouts]["place"], 0)
    enter_store(characters, batch)
    characters.ledger.frozen += len(ids)


def take_records(characters: Characters, ids: list[int]) -> list[tuple[int, bytes | None]]:
    records, ledger = characters.store.take(Kind.FROZEN, ids), characters.ledger
    unborn = records.count(None)
    forget_absentees(characters, as_ints(ids))
    ledger.generated += unborn
    ledger.thawed += len(ids) - unborn
    ledger.saved -= len(ids) - unborn
    return [(who, record.blob if record else None) for who, record in zip(ids, records, strict=True)]
