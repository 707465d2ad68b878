"""What an operator can read: answers to queries, and the rows of events."""

from collections.abc import Iterator
from typing import Any

from ..api import Simulation
from ..api.rumour_export import spread_of
from ..api.view import authority_of
from ..compat.aliases import PANELS
from ..gateway.link import Sample
from ..inspection import Rows, columns, ground, rumours
from ..protocol.frames import ProtocolError
from ..protocol.requests import Query
from ..state.limits import LIMITS, limit_named
from .lobby import Lobby
from .pace import Pace
from .vitals import Gauge, Vitals

_NEEDS = {
    "character": "target",
    "table": "component",
    "column": "column",
    "holders": "fact",
    "spread": "fact",
    "why": "target and fact",
    "lost": "target",
    "claims": "occurrence or target",
    "brief": "target and listener",
    "names": "targets",
    "places": "region",
    "tiles": "region",
}


def answer(query: Query, simulation: Simulation, lobby: Lobby, pace: Pace, vitals: Vitals) -> Rows:
    authority = authority_of(simulation)
    match query:
        case Query(what="status"):
            game = simulation.game.name if simulation.game else None
            about = {"game": game, "seed": str(simulation.seed), "sim_speed": pace.speed, "players": len(lobby.players)}
            pack = {"title": simulation.title, "cast": simulation.cast, "activities": simulation.activities}
            load = {"budgets": simulation.budgets, "workers": [shard._asdict() for shard in simulation.shards]}
            strain = {"ticks": vitals.ticks, "overruns": vitals.overruns, "overloaded": vitals.overload.is_overloaded}
            time = {"tick": simulation.tick, "start_minute": authority.runner.minute_at(0)}
            return [about | tick_row(simulation) | pack | load | strain | time | {"limits": simulation.limits}]
        case Query(what="processes"):
            return vitals.usage.rows()
        case Query(what="timing"):
            spent = {"ticks": vitals.ticks, "phases_ms": dict(vitals.phases_ms)}
            return [{"tick": simulation.tick, "work": simulation.work} | spent]
        case Query(what="players"):
            connected, minds = {player.character for player in lobby.players}, simulation.minds()
            return [
                {"entity_id": who, "name": minds.name(who), "connected": who in connected} for who in simulation.players
            ]
        case Query(what="character", target=int(who)):
            return list(_component_rows(simulation.character(who)))
        case Query(what="table", component=str(component)):
            table = simulation.table(component, query.tier)
            return [dict(zip(table.dtype.names or (), row, strict=True)) for row in table.tolist()]
        case Query(what="columns"):
            return [{"column": name} for name in columns.columns(authority)]
        case Query(what="column", column=str(column)):
            return columns.values(authority, column)
        case Query(what="holders", fact=str(fact)):
            return [held.as_data() for held in simulation.minds().holders(fact)]
        case Query(what="spread", fact=str(fact)):
            return spread_of((held.value, held.chain) for held in simulation.minds().holders(fact))
        case Query(what="why", target=int(who), fact=str(fact)):
            return [held.as_data() for held in simulation.minds().why(who, fact)]
        case Query(what="history"):
            return [one._asdict() for one in simulation.minds().history(kind=query.kind, npc=query.target)]
        case Query(what="claims") if query.occurrence or query.target:
            return [claim.as_data() for claim in simulation.minds().claims(query.occurrence, npc=query.target)]
        case Query(what="brief", target=int(who), listener=int(listener)):
            return [simulation.brief(who, listener)]
        case Query(what="lost", target=int(who)):
            return [loss.as_data() for loss in [simulation.minds().lost(who)] if loss]
        case Query(what="names", targets=list(people)):
            minds = simulation.minds()
            return [{"entity_id": who, "name": minds.name(who)} for who in people]
        case Query(what="facts"):
            return rumours.facts(authority)
        case Query(what="looks"):
            return ground.looks(authority)
        case Query(what="regions"):
            return ground.regions(authority)
        case Query(what="places", region=int(region)):
            return ground.places(authority, region)
        case Query(what="tiles", region=int(region)):
            return ground.tiles(authority, region, query.z)
        case Query(what="overlays"):
            return [row._asdict() for row in simulation.overlays]
        case Query(what="panels"):
            return [{"title": title, "rows": rows} for title, rows in simulation.panels().items()]
        case Query(what=released) if released in PANELS:
            return simulation.panels().get(PANELS[released], [])
    raise ProtocolError("bad_message", f"that query needs {_NEEDS[query.what]}")


def tick_row(simulation: Simulation) -> dict[str, Any]:
    return {"clock": simulation.clock, "hash": simulation.hash, "tiers": simulation.tiers._asdict()}


def vitals_row(simulation: Simulation, pace: Pace, gauge: Gauge) -> dict[str, Any]:
    time = {"sim_speed": pace.speed, "skipping": pace.is_skipping}
    authority = authority_of(simulation)
    size = {"regions": len(authority.context.loaded_map.regions), "worker_restarts": simulation.worker_restarts}
    size |= {"chunks": simulation.loaded_chunks, "ground": authority.ground.changes}
    return tick_row(simulation) | time | size | gauge.read() | {"limits": list(_limit_rows(simulation))}


def sample(simulation: Simulation, lobby: Lobby, vitals: Vitals) -> Sample:
    roles = [session.hello.role for session in lobby.sessions.values()]
    return Sample(
        tick=simulation.tick,
        histogram=vitals.histogram,
        ticks_ms=vitals.ticks_ms,
        phases_ms=dict(vitals.phases_ms),
        overruns=vitals.overruns,
        overloaded=vitals.overload.is_overloaded,
        tiers=simulation.tiers._asdict(),
        budgets=simulation.budgets,
        workers=simulation.workers,
        worker_restarts=simulation.worker_restarts,
        workers_ms=list(vitals.workers_ms.values()),
        clients={role: roles.count(role) for role in ("player", "operator", "visitor")},
        processes=vitals.usage.rows(),
        limits=dict.fromkeys(sorted(limit.name for limit in LIMITS.values()), 0) | simulation.limits,
    )


def _limit_rows(simulation: Simulation) -> Iterator[dict[str, Any]]:
    for name, hits in simulation.limits.items():
        limit = limit_named(name)
        yield {"name": name, "hits": hits, "policy": limit.policy.name.lower(), "about": limit.about}


def _component_rows(character: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for component, rows in character.items():
        yield from ({"component": component, "row": row} for row in (rows if isinstance(rows, list) else [rows]))
