"""One character, as `inspect --npc` shows them."""

from collections.abc import Iterator
from typing import Any

from ..api import Save
from ..content.schema.fields import WEEKDAYS
from ..state.characters import FIRST_CAST
from .commands.minds import belief_rows

_ROWS_SHOWN = 12
_HOUSEHOLD = "partner", "child", "parent", "sibling", "housemate"


def portrait(world: Save, who: int) -> dict[str, Any]:
    character = world.character(who)
    tier = character["presence"]["tier"]
    person, plan, intent = (character.get(name, {}) for name in ("person", "plan", "intent"))
    reasons = [plan.get("reason"), intent.get("reason") if tier == "active" else None]
    return {
        "tick": world.tick,
        "hash": world.hash,
        "npc": who,
        "name": world.minds().name(who) if person.get("given_name") else None,
        "tier": tier,
        "doing": _doing(world, character),
        "motives": _motives(world, character),
        "reasons": [reason for reason in reasons if isinstance(reason, dict)],
        "components": character,
    }


def _doing(world: Save, character: dict[str, Any]) -> str | None:
    """None, in a game whose characters have no plans."""
    plan = character.get("plan", {})
    if character["presence"]["tier"] == "departed":
        return "nothing: they have departed"
    if not plan.keys() >= {"place", "activity"}:
        return None
    if not plan["place"]:
        return "whatever their inputs say"
    doing = f"{plan['activity'] or 'stand idle'} at {world.place_name(plan['place'])}"
    return doing if plan["place"] == character["whereabouts"]["place"] else f"on the way to {doing}"


def _motives(world: Save, character: dict[str, Any]) -> list[dict[str, Any]]:
    """The arbiter's winner, and then the losers."""
    chosen = character.get("agenda", {}).get("source")
    motives = [one for one in character.get("motive", []) if isinstance(one.get("reason"), dict) and "urgency" in one]
    return [
        {"won": one["source"] == chosen, "urgency": one["urgency"], "activity": one["activity"], **one["reason"]}
        | {"place": one["place"] or None, "where": world.place_name(one["place"]) if one["place"] else None}
        for one in sorted(motives, key=lambda one: (one["source"] != chosen, -one["urgency"]))
    ]


def day_rows(world: Save, who: int, day: int) -> Iterator[tuple[str, str]]:
    episodes, character, minds = world.day(who, day), world.character(who), world.minds()
    person, life = character.get("person", {}), character.get("biography", {})
    about = [
        minds.label(who),
        life.get("age"),
        person.get("role"),
        person.get("home") and f"of {world.place_name(person['home'])}",
    ]
    yield f"Day {day}", f"{WEEKDAYS[(day - 1) % 7].title()}: {', '.join(str(part) for part in about if part)}"
    if kin := [one for one in character.get("bond", []) if one.get("tie") in _HOUSEHOLD]:
        yield "", "; ".join(f"{one['tie']} {minds.label(one['other'])}" for one in kin)
    yield from ((world.clock_at(one.tick)[-5:], one.text) for one in episodes)
    if not episodes:
        yield "", "Nothing is recorded: they were frozen all day, or a player had them."


def portrait_rows(world: Save, who: int) -> Iterator[tuple[str, str]]:
    shown = portrait(world, who)
    role = shown["components"].get("person", {}).get("role")
    unnamed = "a character who joined" if who < FIRST_CAST else "a character with no name"
    yield str(shown["npc"]), ", ".join(filter(None, (shown["name"] or unnamed, role)))
    yield "Tier", shown["tier"]
    if shown["doing"]:
        yield "Doing", shown["doing"]
    yield from (("Because", f"{reason['reason']} (rule {reason['rule']})") for reason in shown["reasons"])
    for one in shown["motives"]:
        doing = f"{one['activity'] or 'stand idle'} at {one['where'] or 'no fixed place'}"
        yield (
            "Won" if one["won"] else "Lost",
            f"urgency {one['urgency']}, {doing}: {one['reason']} (rule {one['rule']})",
        )
    yield from belief_rows(world.minds(), who)
    yield "", ""
    for name, value in shown["components"].items():
        rows = [value] if isinstance(value, dict) else value
        for number, row in enumerate(rows[:_ROWS_SHOWN]):
            yield "" if number else name, ", ".join(f"{column} {_text(cell)}" for column, cell in row.items())
        if len(rows) > _ROWS_SHOWN:
            yield "", f"and {len(rows) - _ROWS_SHOWN} more, which --json lists"


def _text(cell: Any) -> str:
    if isinstance(cell, dict):
        return f'"{cell["reason"]}"' if "reason" in cell else f"({cell['x']}, {cell['y']}, {cell['z']})"
    return "-" if cell is None else str(cell)
