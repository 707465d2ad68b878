"""A small pack with a story, for the pages and the inspector's feeds, and `reachsim play` to host it."""

import json
import os
import subprocess
import time
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.parse import unquote

from towns import COMMAND

from reachsim.client import Operator

MARKUP = "<img src=x onerror=boom()>"
PACK = f"""
extends: base
name: The Inn {MARKUP}
time: {{start: 9:00}}
schedules:
  keeping: [{{from: 8:00, at: home, do: stand}}]
  drinking: [{{from: 8:00, at: social, do: gossip}}, {{from: night, at: home, do: sleep}}]
activities: {{stand: {{}}, gossip: {{chats_per_hour: 30}}}}
roles:
  keeper: {{schedule: keeping, share: 0}}
  regular: {{schedule: drinking}}
starts: {{guest: {{role: keeper, at: door, knows: {{cellar: wine}}}}}}
cast:
  ines: {{name: Inês {MARKUP}, home: lodge, role: keeper, knows: {{cellar: bones}}}}
facts:
  cellar: {{text: "The cellar is full of {{value}}", values: [wine, bones], salience: 0}}
  row: {{text: "{{about}} fell out with {{value}}", values: []}}
  flood: {{text: "A flood is coming {MARKUP}", salience: 100}}
dialogue:
  warning: {{who: ines, claims: {{cellar: bones}}, says: Stay out of the cellar.}}
monologue:
  unease: {{knows: {{cellar: bones}}, says: I shall not sleep tonight.}}
tuning: {{gossip: {{misremember_per_mille: 0}}, motives: {{seek_friend_per_mille: 0}}}}
locations:
  inn:
    tiles: [FFFFFFFFWWWWWWWWFFFFFF, FFFFFFFFWWWWWWWWFFFFFF, FFFFFFFFWWWWWWWWFFFFFF, FFFFFFFFFFFFFFFFFFFFFF]
    places:
      lodge: {{kind: home, x: 6, y: 0, width: 1, height: 1}}
      rooms: {{kind: home, x: 16, y: 0, width: 6, height: 1, residents: 12}}
      taproom: {{kind: social, x: 16, y: 1, width: 6, height: 2}}
    spawns: {{door: [0, 1]}}
    floors:
      -1: {{tiles: [WWWW, WFFW, WWWW]}}
"""


def inn_pack(folder):
    (folder / "inn").mkdir(exist_ok=True)
    (folder / "inn/pack.yaml").write_text(PACK, encoding="utf-8")
    return folder / "inn"


@contextmanager
def playing(folder, *arguments, opener="true"):
    """`opener` is the command that stands for the user's browser."""
    ours = "--pack", inn_pack(folder), "--saves-dir", folder / "saves", "--log-file", folder / "log", "--workers", 0
    line = [COMMAND, "play", "--json", "--http-port", 0, "--parent-pid", os.getpid(), *ours, *arguments]
    with subprocess.Popen(list(map(str, line)), stdout=subprocess.PIPE, env=os.environ | {"BROWSER": opener}) as child:
        try:
            server = SimpleNamespace(**json.loads(child.stdout.readline()), process=child)
            server.address, token = ("127.0.0.1", server.port), unquote(server.inspector_url.partition("=")[2])
            server.operator = lambda: Operator(server.address, token)
            yield server
        finally:
            child.terminate()


def eventually(condition):
    deadline = time.monotonic() + 30
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.05)
    return found


def body_of(host, who):
    return next(part["row"] for part in host.query("character", target=who) if part["component"] == "body")
