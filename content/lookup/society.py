"""What a seed makes of a pack: its economy, its crises, and its mix of roles and factions."""

from collections.abc import Iterable
from typing import NamedTuple

from ...state.rng import Dice
from ..schema.generated_maps import Economy
from ..schema.pack import Pack


class Society(NamedTuple):
    economy: str | None
    crises: list[str]
    roles: dict[str, int]  # shares, like the next two
    buildings: dict[str, int]
    modifiers: dict[str, int]
    factions: dict[str, int]  # per mille


def society_of(pack: Pack, seed: int) -> Society:
    """Each roll goes by name, so a role or a faction that a pack gains later moves no other."""
    districts = pack.districts
    key = _drawn(Dice(seed, 0, "economy"), {key: one.share for key, one in pack.economies.items()}, 1)
    economy, variety = pack.economies[key[0]] if key else Economy(), districts.variety_percent if districts else 0

    def scaled(section: str, shares: Iterable[tuple[str, int]], spread: int) -> dict[str, int]:
        """In hundredths. Whatever has a share keeps one, unless the economy takes it away."""
        percents, result = getattr(economy, section), {}
        for name, share in shares:
            luck = Dice(seed, 0, f"{section}.{name}").between(100 - spread, 100 + spread)
            result[name] = -(-share * percents.get(name, 100) * luck // 100)
        return result

    dice = Dice(seed, districts.scenario if districts else 0, "crises")
    count = dice.between(*districts.crises) if districts else 0
    roles = scaled("roles", ((name, role.share) for name, role in pack.roles.items()), variety)
    factions = scaled("factions", ((name, one.per_mille) for name, one in pack.factions.items()), variety)
    whole = max(100_000, sum(factions.values()))
    return Society(
        key[0] if key else None,
        _drawn(dice, {name: crisis.share for name, crisis in pack.crises.items()}, count),
        roles if key or variety else {name: role.share for name, role in pack.roles.items()},
        scaled("buildings", ((name, one.share) for name, one in pack.buildings.items()), 0),
        scaled("modifiers", ((name, one.share) for name, one in pack.modifiers.items()), 0),
        {name: share * 1000 // whole for name, share in factions.items()},
    )


def _drawn(dice: Dice, shares: dict[str, int], count: int) -> list[str]:
    chosen: list[str] = []
    while len(chosen) < count and any(shares.values()):
        chosen.append(name := list(shares)[dice.weighted(list(shares.values()))])
        shares[name] = 0
    return chosen
