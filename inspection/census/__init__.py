"""How a pack's people live, measured from outside. A figure is None in a game that lacks the feature for it."""

from typing import Any

from ...api.simulation import Simulation
from ...api.view import authority_of
from ...coordinator.host import Progress
from ...state.clock import MINUTES_PER_DAY
from .crimes import Crimes
from .movements import Crowding, Days
from .people import fortunes, households
from .rates import SAMPLE_MINUTES, Rates
from .talk import Talk


def take_census(simulation: Simulation, days: int, report: Progress) -> dict[str, Any]:
    authority, homes, began = authority_of(simulation), households(simulation), fortunes(simulation)
    talk, crowding, rates, moves, crimes = (
        Talk(simulation),
        Crowding(authority),
        Rates(simulation),
        Days(simulation),
        Crimes(authority),
    )
    for minute in range(1, days * MINUTES_PER_DAY + 1):
        for _ in range(simulation.ticks_per_minute):
            simulation.step()
            talk.listen()
        crowding.count()
        if minute % SAMPLE_MINUTES == 0:
            rates.sample()
            report("Simulating, in minutes", minute, days * MINUTES_PER_DAY)
        if minute % MINUTES_PER_DAY == 0:
            talk.end_day()
            moves.read()
            crimes.read(rates)
    return {
        "seed": simulation.seed,
        "days": days,
        "households": homes,
        "movement": moves.figures() | crowding.figures(),
        "crime": crimes.figures(rates),
        "talk": talk.figures(),
        "rates": rates.figures(crimes.by_tier),
        "start": began,
        "end": fortunes(simulation),
        "limits": simulation.limits,
        "hash": simulation.hash,
    }
