"""Plant a rumour with one person, and plot how many believe it over a game-day."""

from reachsim.api import PlantFact, Simulation

FACT = "gone:10000001"

with Simulation(seed=1, active=0, background=600, saved=0) as town:
    town.submit(PlantFact(town.cast["landlady"], FACT))
    for _ in range(12):
        town.step(1200)
        believers = len(town.minds().holders(FACT))
        print(f"{town.clock}  {'#' * (believers // 10):60} {believers}")

    minds = town.minds()
    last = minds.holders(FACT)[-1]
    print(f"\n{minds.sentence(FACT, last.value)}, says {minds.name(last.npc)}, who had it from")
    print(", who had it from ".join(minds.name(hop.npc) for hop in last.chain[1:]))
    minds.export(FACT, "rumour.graphml")
