"""One character, as `inspect --npc` shows them."""

from collections.abc import Iterator
from typing import Any

from ..api import Save
from .minds import belief_rows

_ROWS_SHOWN = 12


def portrait(world: Save, who: int) -> dict[str, Any]:
    character = world.character(who)
    person, plan, tier = character["person"], character["plan"], character["presence"]["tier"]
    doing = (
        f"{plan['activity'] or 'stand idle'} at place {plan['place']}" if plan["place"] else "whatever their inputs say"
    )
    if plan["place"] and plan["place"] != character["whereabouts"]["place"]:
        doing = f"on the way to {doing}"
    doing = "nothing: they have departed" if tier == "departed" else doing
    reasons = [plan["reason"], character["intent"]["reason"] if tier == "active" else None]
    return {
        "tick": world.tick,
        "hash": world.hash,
        "npc": who,
        "name": world.minds().name(who) if person["given_name"] else None,
        "tier": tier,
        "doing": doing,
        "reasons": [reason for reason in reasons if isinstance(reason, dict)],
        "components": character,
    }


def portrait_rows(world: Save, who: int) -> Iterator[tuple[str, str]]:
    shown = portrait(world, who)
    role = shown["components"]["person"]["role"]
    yield str(shown["npc"]), ", ".join(filter(None, (shown["name"] or "a character who joined", role)))
    yield "Tier", shown["tier"]
    yield "Doing", shown["doing"]
    yield from (("Because", f"{reason['reason']} (rule {reason['rule']})") for reason in shown["reasons"])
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
