"""Embed a simulation: join it, walk up the street, and see what your character has come to know."""

from reachsim.api import Move, Simulation

with Simulation(seed=1, background=500, saved=0) as town:
    me = town.join()
    for _ in range(120):
        town.submit(Move(me, "n"))
        town.step()

    print(f"{town.clock}: {town.tiers.active} people are Active around you.")
    for belief in town.character(me)["belief"]:
        person = town.character(belief["subject"])["person"]
        at, doing = belief["at"], belief["activity"] or "walk"
        print(f"You saw {person['given_name']} the {person['role']} {doing} at ({at['x']}, {at['y']}).")
