"""Eighty NPCs fight in the street, in turns with the reference workload. None of them tires or runs away."""

import gc
from pathlib import Path
from tempfile import TemporaryDirectory

from ...api import Aim, Alarm, Incite, Simulation, Tier
from ...coordinator.host import Progress
from ...world.map.regions import DISTRICT
from ..timing import Figure, milliseconds

BRAWLERS, _TURN_TICKS = 80, 50
_TIRELESS = "extends: default\ntuning: {fighting: {health: 1000000}, nerve: {fight_above: -10000, alarm_minutes: 1440}}"


def cost_of_a_brawl(seed: int, ticks: int, report: Progress) -> list[Figure]:
    with TemporaryDirectory(prefix="reachsim-") as folder:
        (Path(folder) / "pack.yaml").write_text(_TIRELESS)
        brawl = Simulation(seed=seed, workers=2, pack=folder, progress=report)
    with brawl, Simulation(seed=seed, workers=2, focus=1, progress=report) as reference:
        _start_it(brawl)
        reference.step(brawl.tick)
        gc.freeze()
        before, plain_ms, brawl_ms = brawl.work["blows"], 0.0, 0.0
        for done in range(0, ticks, _TURN_TICKS):
            report("A brawl", done, ticks)
            turn = range(min(_TURN_TICKS, ticks - done))
            plain_ms += sum(milliseconds(reference.step) for _ in turn)
            brawl_ms += sum(milliseconds(brawl.step) for _ in turn)
        fighting = int((brawl.table(Alarm, Tier.ACTIVE)["aim"] == Aim.FIGHT).sum())
        blows, active = brawl.work["blows"] - before, brawl.tiers.active
    return [
        Figure("brawl_ratio", f"A brawl of {BRAWLERS}, against the reference tick", brawl_ms / plain_ms, "×", 2),
        Figure("brawl_fighting", f"Still fighting at the end, of {active} Active", fighting),
        Figure("brawl_blows", "Blows a tick", blows / ticks),
    ]


def _start_it(brawl: Simulation) -> None:
    middle = DISTRICT // 2
    brawl.join((middle, middle))
    crowd = [brawl.spawn((middle - 10 + number // 4, middle - 2 + number % 4)) for number in range(BRAWLERS)]
    brawl.step(2)
    brawl.submit(*(Incite(who, crowd[number ^ 1]) for number, who in enumerate(crowd)))
    brawl.step(20)
