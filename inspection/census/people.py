"""Households, bonds and money, of everyone in every tier."""

from typing import Any

import numpy as np

from ...api.view import View
from ...state.characters import Tier
from ...state.tables.records import Array

ADULT_AGE = 18
_LIVING = Tier.ACTIVE, Tier.BACKGROUND, Tier.SAVED


def table_with(world: View, name: str, *columns: str, tiers: Any = _LIVING) -> Array | None:
    """None, if the game has no such component."""
    return world.table(name, tiers) if {*columns} <= {*world.components.get(name, ())} else None


def households(world: View) -> dict[str, Any] | None:
    if (people := table_with(world, "person", "home")) is None or not len(people := people[people["home"] != 0]):
        return None
    sizes, bonds = np.unique(people["home"], return_counts=True)[1], table_with(world, "bond", "other")
    namesakes = np.unique(people[["home", "given_name", "family_name"]], return_counts=True)[1]
    ids, counts = np.unique([] if bonds is None else bonds["id"], return_counts=True)
    return {
        "people": len(people),
        "mean_size": float(sizes.mean()),
        "largest": int(sizes.max()),
        "sharing_a_full_name": int(namesakes[namesakes > 1].sum()),
        "share_with_three_bonds": float(np.isin(people["id"], ids[counts >= 3]).mean()),
    }


def fortunes(world: View) -> dict[str, Any] | None:
    """Of adults in the live tiers. Money that is `unaccounted` for is of all tiers, and is in letters on their way."""
    live = Tier.ACTIVE, Tier.BACKGROUND
    people, jobs = table_with(world, "person", "home", tiers=live), table_with(world, "job", "employed", tiers=live)
    if people is None or jobs is None or not (adults := people["home"] != 0).any():
        return None
    if (lives := table_with(world, "households_biography", "age", tiers=live)) is not None:
        adults &= lives["age"] >= ADULT_AGE
    means, workers = people["means"][adults], jobs["employed"][adults & (jobs["workplace"] != 0)]
    found = {
        "people": sum(world.tiers[:3]),
        "departed": len(world.table("me", Tier.DEPARTED)),
        "median_means": float(np.median(means)),
        "share_in_debt": float((means < 0).mean()),
        "share_in_work": float(workers.mean()) if len(workers) else None,
    }
    if (needs := table_with(world, "needs_need", "due", tiers=live)) is not None:
        first = needs[np.unique(needs["id"], return_index=True)[1]]
        found["share_a_day_behind_with_first_need"] = float(
            (world.tick - first["due"] > 1440 * world.ticks_per_minute).mean()
        )
    if (books := table_with(world, "money_books", "opening", tiers=Tier)) is not None:
        total = int(world.table("person", Tier)["means"].sum())
        found |= {"money": total, "sources": int(books["sources"].sum()), "sinks": int(books["sinks"].sum())}
        found["unaccounted"] = total - int((books["opening"] + books["sources"] - books["sinks"]).sum())
    return found
