"""Small worlds for tests, and ways to look at them."""

import io
import json
import os
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from textwrap import dedent

import pytest
import yaml

from reachsim.api import Body, Move, Simulation
from reachsim.cli.main import main

SMALL = {"active": 20, "background": 150, "saved": 300}
DAY = 14_400
HOUR = 600
COMMAND = str(Path(sys.executable).with_name("reachsim"))
SHIPPED = yaml.safe_load((Path(__file__).parents[1] / "game/packs/default/pack.yaml").read_bytes())
STORY = "cast", "facts", "news", "factions", "damage", "shocks"
LATER = SHIPPED["features"]  # what the shipped pack has over `base`
LIVES = LATER[LATER.index("households") :]
PALETTE = {
    "#": {"walkable": False, "kind": "wall", "los_blocking": True},
    ".": {"walkable": True},
    "+": {"walkable": True, "kind": "door"},
    "~": {"walkable": True, "movement_cost": 4},
    "b": {"walkable": True, "kind": "object", "furniture": "bed"},
    "d": {"walkable": True, "kind": "object", "furniture": "desk"},
    ">": {"walkable": True, "passage": "stairs"},
    "^": {"walkable": True, "passage": "lift"},
    "O": {"walkable": True, "passage": "gate"},
    "_": {"walkable": False, "kind": "void"},
    "=": {"walkable": False, "kind": "wall"},
    "s": {"walkable": True, "kind": "object", "furniture": "seat"},
}


def write_yaml(file, data):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(yaml.safe_dump(data, allow_unicode=True, sort_keys=False), encoding="utf-8")
    return file


def place(kind, x, y, width, height, residents=0):
    return {"kind": kind, "x": x, "y": y, "width": width, "height": height, "residents": residents}


def location(drawing, **places):
    return {"palette": PALETTE, "tiles": drawing.split(), "places": places}


def floor(drawing, **places):
    return {"tiles": drawing.split(), "places": places}


def drawn_pack(folder, drawing, places=None, **changes):
    """A pack whose whole world is one drawing, with no story, and only the features and looks of `base`."""
    world = {"extends": "default", "districts": None, "locations": {"here": location(drawing, **(places or {}))}}
    if "without_features" not in changes:
        world["appearance"] = dict.fromkeys(SHIPPED["appearance"])
    story = {name: dict.fromkeys(SHIPPED[name]) | changes.pop(name, {}) for name in STORY}
    world |= {
        "starts": {"local": None, "heir": None} | changes.pop("starts", {}),
        "palette": {"notice": {"teaches": None}},
        "without_features": LATER,
    }
    return write_yaml(folder / "pack.yaml", world | story | changes).parent


def calm_pack(folder, **changes):
    """The shipped town, with nothing laid over it and no vessel."""
    calm = {
        "extends": "default",
        "vessels": {"shuttle": None},
        "districts": {"crises": 0} | changes.pop("districts", {}),
    }
    return write_yaml(folder / "pack.yaml", calm | changes).parent


def one_role(*steps, start="7:45"):
    """Pack changes that put everyone on one schedule of (from, at, do), to the minute."""
    schedule = [dict(zip(("from", "at", "do"), step, strict=True)) for step in steps]
    roles = dict.fromkeys(["machinist", "fitter", "watchkeeper", "pensioner"])
    return {
        "time": {"start": start},
        "schedules": {"only": schedule},
        "starts": {"newcomer": {"role": "clerk"}, "local": None, "heir": None},
        "roles": roles | {"clerk": {"schedule": "only"}},
    }


def tuned(**sections):
    """Tuning for people who are punctual, calm and never surprised, unless a test says otherwise."""
    calm = {"people": {"punctuality_minutes": 0, "temperament_spread": 0}, "mood": {"surprises_per_day": 0}}
    calm |= {"motives": {"seek_friend_per_mille": 0}, "gossip": {"misremember_per_mille": 0}}
    calm |= {"lying": {"falter_percent": 0}}
    return {"tuning": {name: calm.get(name, {}) | sections.get(name, {}) for name in calm | sections}}


def join(simulation, x, y):
    """Join in the drawn location, at once."""
    who = simulation.join((x, y, 0, 1))
    assert simulation.step() == []
    return who


def tile_of(simulation, who):
    at = simulation.character(who)["body"]["at"]
    return at["x"], at["y"]


def position_of(simulation, who):
    return tuple(simulation.character(who)["body"]["at"].values())


def believers(simulation, fact):
    return {holding.npc: holding for holding in simulation.minds().holders(fact)}


def walk(simulation, who, directions):
    for direction in directions.split():
        simulation.submit(Move(who, direction))
        simulation.step(3)


def bodies(simulation):
    return simulation.table(Body, "active")


def empty_world(pack, **options):
    return Simulation(pack=pack, active=0, background=0, saved=0, **options)


def reachsim(*arguments, env=None, cwd=None, refused=False):
    """What simulates gets a process of its own. What only reads, or is to be refused, shares this one."""
    line = [COMMAND, *map(str, arguments)]
    if arguments[0] in ("run", "bench", "loadtest") and not refused:
        return subprocess.run(line, capture_output=True, text=True, env=os.environ | (env or {}), cwd=cwd, check=False)
    streams = [io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2)]
    with (
        chdir(cwd or "."),
        redirect_stdout(streams[0]),
        redirect_stderr(streams[1]),
        pytest.raises(SystemExit) as ending,
    ):
        main(line[1:])
    return subprocess.CompletedProcess(
        line, ending.value.code, *(stream.buffer.getvalue().decode() for stream in streams)
    )


def reachsim_json(*arguments, **options):
    done = reachsim(*arguments, "--json", **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def flags(options):
    return [part for name, value in options.items() for part in (f"--{name}", str(value))]


STREET = """
extends: base
time: {start: 9:00}
schedules: {idle: [{from: 8:00, at: home, do: rest}]}
roles: {local: {schedule: idle}}
starts: {visitor: {role: local, at: corner}}
activities: {rest: {chats_per_hour: 0}}
locations:
  street:
    tiles: [FFFFFFFFFF, FFFFFFFFFF]
    places:
      flat: {kind: home, x: 0, y: 0, width: 2, height: 2}
      shop: {kind: social, x: 7, y: 0, width: 3, height: 2}
    zones: {kerb: {x: 4, y: 0, height: 2}}
    spawns: {corner: [2, 0]}
"""


def street_pack(folder, text="", rules=None):
    """A pack that extends a short street, where people stay at home and keep quiet."""
    (folder / "street").mkdir(parents=True, exist_ok=True)
    (folder / "street/pack.yaml").write_text(STREET)
    if rules:
        (folder / "rules.py").write_text("from reachsim.api import *\n" + dedent(rules))
    own = "extends: street\n" + "rules: rules.py\n" * bool(rules) + dedent(text)
    (folder / "pack.yaml").write_text(own, encoding="utf-8")
    return folder


def lines_after(simulation, observer, *inputs, ticks=25):
    simulation.submit(*inputs)
    lines = []
    for _ in range(ticks):
        assert simulation.step() == []
        lines += [line["text"] for line in observer.look().get("lines", [])]
    return lines
