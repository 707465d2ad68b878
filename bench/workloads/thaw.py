"""From the store to live, for minds that hold 50 entity and 20 fact beliefs."""

import gc
from functools import partial
from statistics import median

import numpy as np

from ...api import BUILT_IN_RULES, Belief, FactBelief, Map, RunError, SetBudgets, Simulation, Tier
from ...api.view import authority_of
from ...coordinator.authority import Authority
from ...coordinator.host import Progress
from ...coordinator.tiers.background import enter_background, freeze, hydrate_here, take_records
from ...state.tables.records import Grid, Ints
from ...storage.stored import Kind
from ..timing import Figure, milliseconds
from ..yardstick import Yardstick
from .minds import ENTITIES, FACTS, stuff_minds

_MANY, _ROUNDS = 100, 30


def cost_of_thawing(seed: int, report: Progress) -> list[Figure]:
    yardstick, times = Yardstick(Map.generate(seed)), list[tuple[float, ...]]()
    with Simulation(seed=seed, active=2 * _MANY, rules=[*BUILT_IN_RULES, stuff_minds], progress=report) as simulation:
        simulation.step(30)
        ids, authority = _full_minds(simulation), authority_of(simulation)
        simulation.submit(SetBudgets(active=0, background=3000))
        simulation.step(10)
        gc.freeze()
        for done in range(_ROUNDS):
            report("Thawing", done, _ROUNDS)
            many, one = _time_a_thaw(authority, ids), _time_a_thaw(authority, ids[done : done + 1])
            times.append((many, one, min(milliseconds(yardstick) for _ in range(2))))
    many, one, yardstick_ms = map(median, zip(*times, strict=True))
    return [
        Figure("thaw_100_ms", f"Thawing {_MANY} minds of {ENTITIES} entity and {FACTS} fact beliefs", many, " ms"),
        Figure("thaw_100_ratio", "That against the yardstick", many / yardstick_ms, "×", 10),
        Figure("thaw_1_ms", "Thawing one", one, " ms"),
        Figure("thaw_1_ratio", "That against the yardstick", one / yardstick_ms, "×", 1),
    ]


def _full_minds(simulation: Simulation) -> Ints:
    full = []
    for kind, least in (Belief, ENTITIES), (FactBelief, FACTS):
        ids, counts = np.unique(simulation.table(kind, Tier.ACTIVE)["id"], return_counts=True)
        full.append(ids[counts >= least])
    both: Ints = np.intersect1d(full[0], full[1])
    if len(both) < _MANY:
        raise RunError(f"only {len(both)} minds are full")
    return both[:_MANY]


def _time_a_thaw(authority: Authority, ids: Ints) -> float:
    parked = [record for record in authority.store.take(Kind.PARKED, ids.tolist()) if record]
    freeze(authority.characters, ids)
    authority.store.add(parked)
    authority.flush(lambda _: None).result()  # so that they come from SQLite, and not from memory
    spent = milliseconds(partial(_thaw, authority, ids))
    authority.store.add(parked)
    return spent


def _thaw(authority: Authority, ids: Ints) -> Grid:
    """What the coordinator and a worker do between them, as far as whole minds with their parked beliefs back."""
    enter_background(
        authority.characters,
        batch := hydrate_here(authority.characters, take_records(authority.characters, ids.tolist())),
    )
    blobs = [record.blob for record in authority.store.take(Kind.PARKED, ids.tolist()) if record]
    authority.book.tiering.restore(
        whole := authority.book.tiering.widen(batch.words), authority.characters.parked.unpack(blobs)
    )
    return whole
