"""A player walks east through district after district and back, with the reference workload round them."""

import gc
from collections.abc import Iterator
from statistics import fmean

import psutil

from ...api import Body, Move, Overlay, PlantFact, RunError, Simulation, Tier, spot_at
from ...coordinator.host import Progress
from ...state.spots import Direction, direction_to
from ...world.map.regions import DISTRICT
from ..timing import Figure, milliseconds

BUDGET_MS = 100
_MIDDLE = DISTRICT // 2
_PATIENCE_TICKS = 1000


def cost_of_a_journey(seed: int, districts: int, report: Progress) -> list[Figure]:
    legs = [(column, 1) for column in range(districts + 1)] + [(column, -1) for column in range(districts, -1, -1)]
    tick_ms, memory_mb, chunks = list[float](), [], []
    with Simulation(seed=seed, workers=2, progress=report) as simulation:
        player, untouched = simulation.join((_MIDDLE, _MIDDLE)), simulation.map().cost
        simulation.step()
        witness = int(simulation.table(Body, Tier.ACTIVE)["id"][-1])
        simulation.submit(Overlay("explosion", simulation.map().corner._replace(x=_MIDDLE - 60, y=_MIDDLE)))
        simulation.submit(PlantFact(witness, "missing-money", "a burglar"))
        simulation.step(20)
        gc.freeze()
        for done, (column, way) in enumerate(legs):
            report("A journey", done, len(legs))
            goal = column * DISTRICT + (
                _MIDDLE if (column, way) in ((districts, 1), (0, -1)) else DISTRICT * (way > 0) - (way < 0)
            )
            tick_ms += _walk(simulation, player, goal)
            gc.collect()  # the maps that guide the walk are the benchmark's own
            memory_mb.append(
                sum(one.memory_info().rss for one in (psutil.Process(), *psutil.Process().children())) / 1e6
            )
            chunks.append(simulation.loaded_chunks)
        remembered = any(held.value == "a burglar" for held in simulation.minds().why(witness, "missing-money"))
        if (simulation.map().cost == untouched).all() or not remembered:
            raise RunError("the damage or the people were not as they had been left")
        met = simulation.transitions.generated
    return [
        Figure("journey_tick_ms", f"Mean tick on a walk through {districts} districts and back", fmean(tick_ms), " ms"),
        Figure("journey_longest_ms", f"Longest of its {len(tick_ms):,} ticks", max(tick_ms), " ms", BUDGET_MS),
        Figure("journey_generated", "People generated on the way", met),
        Figure("journey_chunks", "Chunks loaded, at most", max(chunks)),
        Figure("journey_memory_mb", "Memory of all processes, half-way out", memory_mb[districts // 2], " MB"),
        Figure(
            "journey_memory_growth",
            "The most after that, against it",
            max(memory_mb) / memory_mb[districts // 2],
            "×",
            1.1,
        ),
    ]


def _walk(simulation: Simulation, player: int, goal_x: int) -> Iterator[float]:
    """Along the middle street, to a tile in this district or the first beyond it. Yields each tick's time."""
    here = _tile_of(simulation, player)
    area = simulation.map(here)
    last = max(area.corner.x, min(area.corner.x + DISTRICT - 1, goal_x))
    for tile in [*(area.path(here, (last, _MIDDLE)) or ()), (goal_x, _MIDDLE)]:
        for _ in range(_PATIENCE_TICKS):
            if (here := _tile_of(simulation, player)) == tile:
                break
            simulation.submit(
                Move(player, Direction(direction_to(spot_at(*here, 0, 0), spot_at(tile[0], tile[1], 0, 0))))
            )
            yield milliseconds(simulation.step)
        else:
            raise RunError(f"the walker is stuck at {here}")


def _tile_of(simulation: Simulation, player: int) -> tuple[int, int]:
    bodies = simulation.table(Body, Tier.ACTIVE)
    (tile,) = bodies[bodies["id"] == player][["at_x", "at_y"]].tolist()
    return tile[0], tile[1]
