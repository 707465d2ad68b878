"""The packs that the fixtures are played in, and the release's own."""

import shutil
from pathlib import Path

from manor import FITTINGS
from towns import PALETTE, location, place, reachsim_json, write_yaml

from reachsim import api

CHECKOUT = Path(api.__file__).parents[1]  # of the release that is running, which need not be this one
GOODS = [f"good-{number}" for number in range(8)]
TALES = [f"tale-{number}" for number in range(60)]
_ESTATE = """
    c.C.L...>...O...
    ................
    ................
    ................
    ................
    ................
    ................
    .........OO.....
"""


def _fitted(drawing, **places):
    return location(drawing, **places) | {"palette": PALETTE | FITTINGS}


def _on_base(**sections):
    """Everyone rests at home all day."""
    return {
        "extends": "base",
        "schedules": {"day": [{"from": "0:00", "at": "home", "do": "rest"}]},
        "roles": {"local": {"schedule": "day"}},
        "starts": {"visitor": {"role": "local"}},
    } | sections


def _hall():
    return location(" ".join(["." * 12] * 12), hall=place("home", 0, 0, 12, 12, residents=120))


def _estate():
    """A chest, a locked one, a locked door, stairs, a gate and a quay."""
    estate = _fitted(_ESTATE, lodge=place("home", 14, 6, 2, 2))
    upstairs = {1: {"tiles": ["." * 8 + ">" + "." * 7]}}
    estate["palette"] = {glyph: tile for glyph, tile in estate["palette"].items() if glyph in "cCL.>O"}
    estate["palette"]["L"] = {"walkable": True, "kind": "door", "key": "brass"}
    return estate | {"floors": upstairs, "spawns": {"arch": [12, 0], "quay": [10, 7], "wharf": [9, 7], "porch": [1, 1]}}


def _boat(*docks):
    calls = [{"at": at, "departs": [time], "minutes": 30} for at, time in zip(docks, ("20:00", "22:00"), strict=True)]
    return location("O... ....", deck=place("social", 1, 0, 3, 2)) | {"calls": calls, "passengers_per_mille": 0}


def _manor():
    yard = location("O.OO ....", shed=place("home", 1, 1, 2, 1))
    yard["spawns"] = {"wicket": [0, 0], "jetty": [2, 0], "slip": [3, 0]}
    moor = location("...... ......", croft=place("home", 0, 0, 6, 2, residents=6))
    stages = {
        stage: {"minutes": 600, "floor": "puddle"} for stage in ("active", "aftermath", "stabilised", "reconstruction")
    }
    return _on_base(
        rules="rules.py",
        locations={"estate": _estate(), "yard": yard, "moor": moor},
        gates={"arch": ["arch", "wicket"]},
        vessels={"ferry": _boat("quay", "jetty"), "barge": _boat("wharf", "slip")},
        palette={"puddle": {"walkable": True, "movement_cost": 2}},
        damage={"spill": {"radius_tiles": 2, "scar": {"floor": "puddle"}} | stages},
        activities={"rest": {"chats_per_hour": 0}},
        items={"brass": {}, "bread": {"worth": 2}, "savings": {"worth": 150}},
        facts={"plot": {"values": ["dawn", "dusk"]}, "omen": {}, "bell": {}},
        cast={"cook": {"home": "shed", "playable": True}, "groom": {"home": "shed", "knows": ["plot"]}},
        starts={"visitor": {"role": "local", "at": "porch", "items": ["brass", "bread"], "knows": ["plot"]}},
    )


def _town():
    """The shipped town, with the estate, and a hall whose crowd fills a mind."""
    return {
        "extends": "default",
        "rules": "rules.py",
        "locations": {"estate": _estate(), "hall": _hall()},
        "items": {"brass": {}},
        "facts": {tale: {"salience": 90} for tale in TALES},
        "activities": {"rest": {"chats_per_hour": 30}},
        "starts": {
            "porter": {"role": "clerk", "items": ["brass", "bread"]},
            "gunner": {"role": "clerk", "items": "pistol", "skills": {"shooting": 100}, "power": 2},
        },
    }


def _gossips():
    facts = {tale: {"known_per_mille": 1000, "salience": 100} for tale in TALES[:3]}
    return _on_base(locations={"hall": _hall()}, facts=facts)


def _storehouse():
    room = location(" ".join(["c" * 13, "." * 13] * 5), room=place("home", 0, 1, 13, 1))
    room["palette"] = PALETTE | {"c": {"walkable": True, "kind": "object", "holds": []}}
    starts = {"visitor": {"role": "local", "items": GOODS}}
    return _on_base(locations={"room": room}, items={good: {} for good in GOODS}, starts=starts)


def write_packs(folder):
    for name, pack in {"manor": _manor(), "town": _town(), "gossips": _gossips(), "storehouse": _storehouse()}.items():
        write_yaml(folder / name / "pack.yaml", pack)
        if "rules" in pack:
            shutil.copy(Path(__file__).with_name("own_mechanic.py"), folder / name / "rules.py")
    for pack in CHECKOUT.glob("examples/*/pack.yaml"):
        shutil.copytree(pack.parent, folder / pack.parent.name, ignore=shutil.ignore_patterns("__pycache__"))
    reachsim_json("new", folder / "starter")
    (folder / "starter/pack.schema.json").unlink()  # it is for editors, and large
