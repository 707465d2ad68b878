"""A player's side of each of their character's relationships."""

from typing import Any

from reachsim.api import Rows
from reachsim.game.people import Bond, Regard, Tie


def sheet(bonds: Rows[Bond]) -> dict[str, Any]:
    return {"relationships": [_entry(bond) for bond in sorted(bonds, key=lambda bond: bond.other) if bond.other]}


def _entry(bond: Bond) -> dict[str, Any]:
    feelings: dict[str, Any] = {"affinity": bond.affinity, "trust": bond.trust, "fear": bond.fear, "talks": bond.talks}
    feelings |= {"tie": Tie(bond.tie).name.lower()} if bond.tie else {}
    return {"entity_id": bond.other, **feelings, "regard": Regard(bond.regard).name.lower()}
