"""How far one planted rumour gets in a district. As a program: python -m rumours FIRST_SEED STOP."""

import sys

from reachsim.api import PlantFact, Simulation

FACT = "works-closing:1"  # about someone, so that only the planted one has it


def reach(seed, **options):
    """The share of the 2,080 live residents who believe it after an hour, and after two days."""
    with Simulation(seed=seed, saved=0, **options) as town:
        town.submit(PlantFact(town.cast["auditor"], FACT))
        shares = []
        for minutes in 60, 2 * 1440 - 60:
            town.step(minutes * town.ticks_per_minute)
            shares.append(len({holding.npc for holding in town.minds().holders(FACT)}) / 2080)
    assert 0 < shares[0] < 0.05 and shares[1] > 0.25, f"seed {seed}: {shares}"
    return shares


if __name__ == "__main__":
    for number in range(*map(int, sys.argv[1:])):
        print(f"seed {number}: {{:.1%}} after an hour, {{:.1%}} after two days".format(*reach(number)), flush=True)
