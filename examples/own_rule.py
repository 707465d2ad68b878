"""Add a mechanic: people earn while they work and spend while they are out, and an empty purse sours them."""

from reachsim.api import (
    BUILT_IN_RULES,
    Atlas,
    Component,
    Int32,
    Mood,
    PlaceKind,
    Simulation,
    Tuning,
    When,
    Whereabouts,
    Write,
    place_of,
    rule,
)


class Purse(Component):
    coins: Int32 = 100


class Prices(Tuning, section="prices"):
    wage: Int32 = 2
    outing: Int32 = 3


@rule(When.MINUTE)
def money(purse: Write[Purse], mood: Write[Mood], where: Whereabouts, atlas: Atlas, prices: Prices) -> None:
    kind = place_of(atlas, where.place).kind
    if kind == PlaceKind.WORK:
        purse.coins += prices.wage
    elif kind == PlaceKind.SOCIAL and purse.coins >= prices.outing:
        purse.coins -= prices.outing
    elif kind == PlaceKind.SOCIAL:
        mood.value = max(-10_000, mood.value - 60)


if __name__ == "__main__":  # the workers import this file for its rule
    with Simulation(rules=[*BUILT_IN_RULES, money], workers=2, background=500, saved=0) as town:
        town.step(1300)
        coins, moods = town.table(Purse)["coins"], town.table(Mood)["value"]
        broke = coins < 3
        print(f"{town.clock}: the richest has {coins.max()} coins, and {broke.sum()} people have run out.")
        print(f"Their mood is {moods[broke].mean():+.0f}, and everyone else's {moods[~broke].mean():+.0f}.")
