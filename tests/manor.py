"""Drawn worlds with locks, chests and a watch, where people stand still and keep quiet unless a test says otherwise."""

from towns import PALETTE, SHIPPED, drawn_pack, location, one_role, tuned

from reachsim.api import Aim, Condition, Simulation

CRIMES = {news: SHIPPED["news"][news] for news in ("theft", "loss", "burglary", "assault", "killing", "arrest")}
FITTINGS = {
    "+": {"walkable": True, "kind": "door", "los_blocking": True},
    "L": {"walkable": True, "kind": "door", "door_access": ["guard"], "key": "brass", "lock_difficulty": 60},
    "c": {"walkable": True, "kind": "object", "visual_base": "chest", "holds": ["savings", "bread", "bread"]},
    "C": {"walkable": True, "kind": "object", "visual_base": "chest", "holds": ["savings"], "key": "brass"},
    "u": {"walkable": True, "kind": "object", "furniture": "booth"},
    "g": {"walkable": True, "material": "undergrowth"},
    "m": {"walkable": True, "material": "steel"},
    "n": {"walkable": True, "kind": "object", "teaches": "plot"},
}
STARTS = {
    "master": {"skills": dict.fromkeys(["talk", "lying", "lock-picking", "stealing", "fighting", "shooting"], 100)},
    "oaf": {"skills": dict.fromkeys(["talk", "lying", "lock-picking", "stealing", "fighting", "shooting"], 0)},
    "porter": {"items": ["brass", "bread"]},
    "cutthroat": {"items": "knife", "skills": {"fighting": 100}},
    "gunner": {"items": "pistol", "skills": {"shooting": 70}},
    "giant": {"power": 3},
    "seer": {"senses": "heat"},
    "sentry": {"senses": "vigilance"},
}
PEACE = {"stealth": {"glance_per_mille": 0}, "nerve": {"report_per_mille": 0, "feud_per_mille": 0}}


def spot(x, y, z=0):
    return x, y, z, 1


def manor_pack(folder, drawing, places=None, *, floors=None, tuning=None, **changes):
    here = location(drawing, **(places or {})) | {"palette": PALETTE | FITTINGS, "floors": floors or {}}
    sections = {name: PEACE.get(name, {}) | (tuning or {}).get(name, {}) for name in PEACE | (tuning or {})}
    pack = one_role(("0:00", "home", "stand")) | tuned(**sections)
    pack["roles"]["guard"] = {"schedule": "only", "share": 0, "guards": True, "items": "truncheon"}
    pack["starts"] |= {key: {"role": "clerk"} | gifts for key, gifts in STARTS.items()}
    pack |= {"locations": {"here": here}, "news": CRIMES, "items": {"brass": {}}}
    pack["facts"] = {key: {} for key in CRIMES.values()} | {"plot": {"values": ["dawn", "dusk"], "salience": 0}}
    pack["activities"] = {"stand": {}, "chat": {"chats_per_hour": 30}, "mingle": {"chats_per_hour": 0}}
    merged = {name: pack.get(name, {}) | part if isinstance(part, dict) else part for name, part in changes.items()}
    return drawn_pack(folder, ".", **pack | merged)


def manor(folder, drawing, places=None, *, active=100, seed=1, **changes):
    return Simulation(pack=manor_pack(folder, drawing, places, **changes), active=active, seed=seed)


def hall(width, height):
    return " ".join(["." * width] * height)


def row_of(world, component, who):
    table = world.table(component)
    return table[table["id"] == who][0]


def aim_of(world, who):
    return Aim(row_of(world, "alarm", who)["aim"])


def condition_of(world, who):
    return Condition(row_of(world, "health", who)["condition"])


def until(world, condition, ticks=3000):
    for _ in range(ticks):
        if condition():
            return
        world.step()
    raise AssertionError("it never came about")
