"""One scripted game that touches every feature. Whatever must not change the hashes is tested against it.

As a program it prints the hash of each tick: story.py WORKERS TICKS [SAVE]...
"""

import os
import subprocess
import sys
from functools import cache
from itertools import pairwise
from pathlib import Path

from reachsim.api import (
    Act,
    BackUp,
    Climb,
    Cross,
    Depart,
    Direct,
    Face,
    Incite,
    Leave,
    Move,
    Overlay,
    PlantFact,
    Release,
    Restore,
    Sail,
    SetBudgets,
    Simulation,
    StageEvent,
    Stance,
    Tag,
    Take,
    Walk,
)
from reachsim.game.accusations import Accuse
from reachsim.game.disguise import TakeOff, Wear
from reachsim.game.evidence import Drop
from reachsim.game.questions import Question
from reachsim.game.staging import Stage
from reachsim.game.trouble import Quarrel

PACK = Path(__file__).with_name("story.yaml")
OPTIONS = {"seed": 7, "pack": PACK, "active": 12, "background": 60, "saved": 40, "focus": 1}
PLAYER, LOCAL, RUNNER, RIDER, CLIMBER, ROGUE, TICKS = 2, 4, 5, 6, 7, 8, 400


def play_tick(simulation):
    submit_inputs(simulation)
    simulation.step()
    return simulation.hash


def submit_inputs(simulation):
    """They depend on the tick alone, so the story can be taken up at any point."""
    tick = simulation.tick
    if tick == 2:
        simulation.join((258, 256))
    if 3 <= tick < 150:
        simulation.submit((Face if tick % 9 == 0 else Move)(PLAYER, tick // 20 % 8))
    if tick == 6:
        simulation.submit(Tag(PLAYER, 10_001_900, "active-quest", 12))
    if tick == 4:
        simulation.submit(PlantFact(simulation.cast["lodger"], "works-closing", "spring"))
    if tick == 8:
        simulation.submit(StageEvent("cellar-game", (258, 250), loudness=60), Depart(simulation.cast["auditor"]))
    if tick == 12:
        simulation.submit(SetBudgets(active=3, background=20))
    if tick == 22:
        simulation.submit(SetBudgets(active=25, background=130))
    if tick == 30:
        simulation.join((500, 256), wanders=True)  # at the edge, so that another district is built
    if tick in (14, 120):
        simulation.submit(Take(simulation.cast["landlady"]))
    if tick in (16, 124):
        who = simulation.cast["landlady"]
        simulation.submit(*[Walk(who, (x, y)) for x, y, _ in simulation.observer(who).look()["visible"][-2:-1]])
    if tick in (70, 200):
        simulation.submit(Release(simulation.cast["landlady"], for_good=tick == 200))
    if tick == 34:
        simulation.join((250, 256), start="local", name="Ada")
        simulation.submit(Direct(simulation.spawn((244, 256), name="Runner"), (251, 254), "rest", 8))
    if tick in (60, 70, 80, 90):
        simulation.submit(Act(LOCAL, ["talk", "lie", "ask", "tell"][tick // 10 - 6], RUNNER, fact="cellar-game"))
    if tick in (10, 26):
        simulation.submit(Overlay("fire", (290, 270)), Overlay("slump" if tick == 10 else "resettlement", (256, 256)))
    if tick == 18:
        simulation.submit(Overlay("hut", (256, 256)), Sail("shuttle"))
    if tick == 100:
        simulation.join(simulation.vessels["shuttle"].dock)
    if tick in (104, 130, 290):
        simulation.submit(Cross(RIDER))
    if tick == 180:
        simulation.join(stairs(simulation))
    if tick in (184, 210):
        simulation.submit(Climb(CLIMBER, 1 if tick == 184 else -1))
    if tick in (218, 220):  # more than an inbox holds, so that saves of it are made with letters in the queue
        simulation.submit(*[PlantFact(RUNNER, "forged-deeds"), StageEvent("cellar-game", (251, 254))] * 20)
    if tick in (310, 380):
        simulation.submit(Release(RIDER) if tick == 310 else Take(RIDER))
    if tick == 160:
        simulation.submit(Leave(PLAYER))
    submit_crimes(simulation, tick)
    submit_inquiries(simulation, tick)


def submit_crimes(simulation, tick):
    if tick == 20:
        simulation.submit(Incite(simulation.cast["lodger"], simulation.cast["landlady"]))
    if tick == 50:
        simulation.submit(BackUp(LOCAL))
    if tick == 220:
        simulation.join((251, 256), start="rogue", appearance={"hair": "red"})
    if tick in (222, 300):
        simulation.submit(Stance(ROGUE, "crawl" if tick == 222 else "sprint"))
    if 225 < tick < 290 and tick % 10 == 0:
        simulation.submit(Act(ROGUE, "steal" if tick == 230 else "shoot", LOCAL))
    if tick == 340:
        simulation.submit(Restore(RUNNER))
    if tick in (220, 245, 270, 295):
        x, y = stairs(simulation)
        simulation.submit(Act(CLIMBER, "take" if tick == 295 else "pick", at=(x + 2, y)))


def submit_inquiries(simulation, tick):
    if tick == 0:  # two who are at one place already
        people = simulation.table("whereabouts")
        actor, target = next(
            (one, other) for one, other in pairwise(people) if one["place"] == other["place"] and one["place"] % 10_000
        )
        simulation.submit(Stage("theft", actor["id"], target["id"], actor["place"], "mask"))
    if tick in (64, 74, 84):
        simulation.submit(Question(LOCAL, RUNNER, {64: "news", 74: "alibi", 84: "saw"}[tick], time="8:00"))
    if tick in (67, 77):
        simulation.submit(Accuse(LOCAL, RUNNER, LOCAL if tick == 67 else RUNNER, kind="burglary"))
    if tick == 87:
        simulation.submit(Quarrel(LOCAL, RUNNER))
    if tick == 296:
        simulation.submit(Drop(ROGUE, "goggles"))
    if tick in (224, 292):
        simulation.submit((Wear if tick == 224 else TakeOff)(ROGUE, "mask"))


def stairs(simulation):
    hut = next(overlay.at for overlay in simulation.overlays if overlay.kind == "hut")
    return hut.x + 2, hut.y + 2


def in_another_process(workers, ticks, *saves, **env):
    line = [sys.executable, __file__, str(workers), str(ticks), *map(str, saves)]
    return subprocess.run(line, env=os.environ | env, capture_output=True, text=True, check=True).stdout.split()


def play_until(simulation, tick):
    while simulation.tick < tick:
        play_tick(simulation)
    return simulation.hash


@cache
def expected():
    """The hash at each tick, from 0."""
    return hashes(TICKS)


def hashes(ticks, **options):
    with Simulation(**(options if options.get("load") else OPTIONS | options)) as simulation:
        return [simulation.hash, *(play_tick(simulation) for _ in range(ticks))]


if __name__ == "__main__":
    workers, ticks, *saves = sys.argv[1:]
    for save in saves or [None]:
        print(*hashes(int(ticks), workers=int(workers), load=save))
