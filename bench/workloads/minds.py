"""What knowledge costs, on the reference workload with every Active mind kept at 50 entity and 20 fact beliefs.

Each also holds all the claims about occurrences that it can.

It runs in one process, so that the time in each rule and the whole tick are on the same clock and the same core.
"""

import gc
from collections.abc import Iterator
from statistics import fmean

import numpy as np

from ...api import (
    BUILT_IN_RULES,
    LAST_TICK,
    PARTS,
    Atlas,
    Belief,
    Catalog,
    Claim,
    Confidence,
    FactBelief,
    Leave,
    Me,
    Now,
    Rows,
    SetBudgets,
    Sighting,
    Simulation,
    Source,
    Thought,
    Tier,
    When,
    Write,
    dice,
    new_claim,
    occurrence_id,
    period,
    purpose,
    rule,
)
from ...coordinator.host import Progress
from ...knowledge.beliefs import room_for
from ...knowledge.facts import new_belief
from ...state.limits import Limits
from ...state.rng import mix
from ...storage.stored import Kind
from ...world.map.atlas import spot_within, streets_of, streets_row
from ..timing import Figure, milliseconds
from .profile import timed_rules

ENTITIES, FACTS = 50, 20
_KNOWLEDGE = {
    "perception",
    "forgetting",
    "listening",
    "gossip",
    "suspicion",
    "errands",
    "jealousy",
    "acoustics",
    "catching_up",
    "lore",
    "witness_occurrences",
    "learn_accounts",
    "recognise_strangers",
    "pass_on_news",
    "forget_occurrences",
}
_STUFFING = purpose("stuffing")
_LOOKS = sum(3 << 7 * trait for trait in range(8))


@rule(When.ACTIVE_MINUTE)
def stuff_minds(
    me: Me,
    beliefs: Write[Rows[Belief]],
    facts: Write[Rows[FactBelief]],
    atlas: Atlas,
    catalog: Catalog,
    now: Now,
    limits: Limits,
) -> None:
    """Tops a mind up with beliefs whose people, places and times are all different, which compress worst."""
    first = streets_row(atlas, me.id)
    if first >= 0 and me.id > 10000:
        for number in range(ENTITIES):
            luck = mix(dice(now, me.id, _STUFFING) ^ number)
            someone, when = streets_of(me.id) + 1 + luck % 2000, max(0, now.tick - luck // 2000 % 3000)
            place = atlas.places[first + mix(luck) % atlas.places[first].place_count]
            if beliefs[ENTITIES - 1].subject == 0:
                belief = beliefs[room_for(beliefs, someone, limits)]
                belief.place, belief.at, belief.confidence = (
                    place.id,
                    spot_within(place, luck >> 8),
                    Confidence.KNOWS_OF,
                )
                belief.learned, belief.observed = max(0, when - luck % 97), when
            if facts[FACTS - 1].fact == 0:
                fact = catalog.basics[0].dismissal
                held = facts[new_belief(facts, fact, someone, 0, catalog.facts[fact], when, limits)]
                held.source, held.confidence, held.root = Source.TOLD_BY, Confidence.KNOWS_OF, luck >> 32
                held.teller, held.teller_learned = streets_of(me.id) + 1 + mix(luck) % 2000, max(0, when - luck % 997)


@rule(When.ACTIVE_MINUTE)
def stuff_claims(me: Me, claims: Write[Rows[Claim]], catalog: Catalog, now: Now, limits: Limits) -> None:
    """Whole accounts, each from another teller. They are too old to be passed on."""
    for number in range(len(claims) if me.id > 10000 and claims[len(claims) - 1].occurrence == 0 else 0):
        luck, part, people = mix(dice(now, me.id, _STUFFING) ^ number // PARTS), number % PARTS, streets_of(me.id) + 1
        when, somebody = -(1 << 20) - luck % 50_000, people + mix(luck + part) % 2000
        values = 0, period(when, when), people + luck % 300, somebody, somebody, mix(luck) & _LOOKS, 1 + luck % 7
        occurrence, expires = occurrence_id(now, when, luck, 1), LAST_TICK - luck % 50_000 - 7200 * part
        claim = claims[new_claim(claims, occurrence, part, values[part], now.tick - luck % 3000, expires, limits)]
        claim.kind, claim.source, claim.confidence = (
            catalog.basics[0].confrontation,
            Source.TOLD_BY,
            Confidence.KNOWS_OF,
        )
        claim.teller, claim.told, claim.root = people + mix(luck) % 2000, claim.learned - luck % 10, luck >> 32


def cost_of_knowledge(seed: int, ticks: int, report: Progress) -> list[Figure]:
    tick_ms, held, rules = [], [], [*BUILT_IN_RULES, stuff_minds, stuff_claims]
    with Simulation(seed=seed, focus=1, rules=rules) as simulation:
        spent = timed_rules(simulation)
        gc.freeze()
        simulation.step(20)
        spent.clear()
        for tick in range(ticks):
            tick_ms.append(milliseconds(simulation.step))
            if tick % 200 == 0:
                report("With full minds", tick, ticks)
                counts = (len(simulation.table(kind, [Tier.ACTIVE])) for kind in (Belief, FactBelief))
                held.append([*(count / simulation.tiers.active for count in counts), _live_mb(simulation)])
        whole_ms = sum(tick_ms) - 1000 * (spent[stuff_minds.name] + spent[stuff_claims.name])
        entities, facts, live_mb = np.mean(held, axis=0).tolist()
        return [
            Figure("full_minds_tick_ms", "Mean tick with full minds, in one process", whole_ms / ticks, " ms"),
            Figure("entity_beliefs", "Entity beliefs in an Active mind, mean", entities),
            Figure("fact_beliefs", "Fact beliefs in an Active mind, mean", facts),
            Figure(
                "knowledge_percent",
                "Share of that tick in knowledge rules",
                100_000 * sum(spent[rule.name] for rule in rules if rule.names & _KNOWLEDGE) / whole_ms,
                "%",
                33.3,
            ),
            Figure("live_beliefs_mb", "Live beliefs: the coordinator's and a worker's, mean", live_mb, " MB", 6),
            *_frozen_sizes(simulation),
        ]


def _live_mb(simulation: Simulation) -> float:
    """Every row has room for its caps, full or not, and each is held twice."""
    tables, kinds = simulation._authority.tables, (Belief, Sighting, FactBelief, Thought)
    return (
        2
        * 8
        * sum(len(table) * int(table.layout.mask(kinds).sum()) for table in (tables.active, tables.background))
        / 1e6
    )


def _frozen_sizes(simulation: Simulation) -> Iterator[Figure]:
    """Of those whose minds hold just that many beliefs."""
    tables = (simulation.table(kind, [Tier.ACTIVE])["id"] for kind in (Belief, FactBelief))
    entities, facts = (dict(zip(*np.unique(ids, return_counts=True), strict=True)) for ids in tables)
    ids = [int(who) for who in facts if ENTITIES <= entities.get(who, 0) <= ENTITIES + 5 and facts[who] >= FACTS]
    simulation.submit(SetBudgets(active=0, background=0), Leave(1))
    simulation.step(10)
    parts = (simulation._authority.store.get(kind, ids) for kind in (Kind.FROZEN, Kind.PARKED))
    sizes = [sum(len(record.blob) for record in records if record) for records in zip(*parts, strict=True)]
    yield Figure(
        "frozen_bytes", f"Such a mind frozen, parked rows included: mean of {len(sizes)}", fmean(sizes), " B", 3072
    )
    yield Figure("largest_frozen_bytes", "The largest of them", max(sizes), " B")
