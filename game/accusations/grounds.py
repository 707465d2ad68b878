"""What a player has to put to someone. Each ground takes knowing the details, and all come from their own mind."""

from typing import Any

from reachsim.api import (
    Body,
    Claim,
    Confidence,
    FactBelief,
    Me,
    Part,
    Sighting,
    Source,
    World,
    compare_looks,
    is_believed,
    row_seen_as,
)
from reachsim.game.occurrences import RecognitionTuning
from reachsim.game.questions import Testimony

_DETAILS = Confidence.KNOWS_DETAILS.value


def grounds_against(world: World, who: int, other: int, occurrence: int | None) -> int:
    """`other` is in sight, and this is the id that they show."""
    testimony: Any = world.read(Testimony, who)
    sightings: Any = world.read(Sighting, who)
    facts: Any = world.read(FactBelief, who)
    claims: Any = world.read(Claim, who)
    disputed = (testimony["teller"] == other) & (testimony["person"] != 0) & (testimony["disputed"] > _DETAILS)
    belied = (sightings["teller"] == other) & (sightings["subject"] != 0) & (sightings["belied"] != 0)
    is_contradicted = disputed.any() or belied.any() or _is_belied(facts, ["fact", "about"], other)
    is_contradicted = is_contradicted or _is_belied(claims, ["occurrence", "part"], other)
    firm = [
        one
        for one in claims
        if is_believed(one) and one.confidence >= _DETAILS and occurrence in (None, one.occurrence)
    ]
    is_named = any(one.part == Part.ACTOR and one.value == other for one in firm)
    looks, least = _looks_of(world, other), world.lookup(RecognitionTuning).least_traits
    matches = (compare_looks(one.value, looks) for one in firm if one.part == Part.DESCRIPTION)
    return int(is_contradicted) + is_named + any(agree >= least and not differ for agree, differ in matches)


def _is_belied(rows: Any, matter: list[str], teller: int) -> bool:
    """Whether they still know the details of what gave the lie to something that `teller` said."""
    own = rows[(rows["source"] != Source.TOLD_BY) & (rows["teller"] == 0) & (rows["confidence"] >= _DETAILS)]
    told = rows[(rows[matter[0]] != 0) & (rows["teller"] == teller) & (rows["belied"] != 0)]
    return bool({*own[matter].tolist()} & {*told[matter].tolist()})


def _looks_of(world: World, other: int) -> int:
    """0 for someone who is not in sight, whom no input can be aimed at."""
    bodies = world.rows(Body)
    row = row_seen_as(world.rows(Me), bodies, other)
    return int(bodies[row].looks) if row >= 0 else 0
