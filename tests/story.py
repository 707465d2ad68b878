"""One scripted game that touches every feature. Whatever must not change the hashes is tested against it.

As a program it prints the hash of each tick: story.py WORKERS TICKS.
"""

import sys

from reachsim.api import Face, Leave, Move, SetBudgets, Simulation, Tag

OPTIONS = {"seed": 7, "active": 12, "background": 60, "saved": 40, "focus": 1}
PLAYER, TRAVELLER = 2, 3


def play_tick(simulation):
    """The inputs depend on the tick alone, so the story can be taken up at any point."""
    tick = simulation.tick
    if tick == 2:
        simulation.join((258, 256))
    if 3 <= tick < 150:
        simulation.submit((Face if tick % 9 == 0 else Move)(PLAYER, tick // 20 % 8))
    if tick == 6:
        simulation.submit(Tag(PLAYER, 10_001_900, "active-quest", 12))
    if tick == 12:
        simulation.submit(SetBudgets(active=3, background=20))
    if tick == 22:
        simulation.submit(SetBudgets(active=25, background=130))
    if tick == 30:
        simulation.join((500, 256), wanders=True)  # at the edge, so that another district is built
    if tick == 160:
        simulation.submit(Leave(PLAYER))
    simulation.step()
    return simulation.hash


def hashes(ticks, **options):
    with Simulation(**OPTIONS | options) as simulation:
        return [simulation.hash, *(play_tick(simulation) for _ in range(ticks))]


if __name__ == "__main__":
    print(*hashes(int(sys.argv[2]), workers=int(sys.argv[1])))
