"""What the commands print with `--json` and what the HTTP port serves, as lines like those of `surface`."""

import json
import re
import shlex
import subprocess
from urllib.request import urlopen

from release.surface import shape
from servers import serve
from towns import COMMAND, reachsim

from reachsim.client import Player

_OFFLINE = """
    new fresh
    check fresh
    check broken
    check packs/manor --determinism --ticks 2
    run --pack packs/manor --game played --ticks 12 --record played.csv --events told,overheard,witnessed,greeting,line
    replay played --pack packs/manor
    saves --saves-dir .
    inspect save/game
    inspect save/game --npc {friend} --pack packs/town
    inspect save/game --npc {victim} --lost
    inspect save/game --npc {friend} --versus {watcher}
    inspect save/game --fact tale-1
    inspect missing.sav
    why save/game --npc {friend} --fact tale-59
    diff played played/branches/0001/0000000000.checkpoint
    upgrade played --pack packs/manor
    map packs/starter/hamlet.yaml --sight 16,10 --radius 4 --path 16,10 --to 18,10
    map --seed 1 --audit --png town.png
    keys keys first
"""
_ONLINE = """
    admin status
    admin save
    admin budgets --active 9
    admin kick 1
    loadtest --bots 1 --seconds 1 --max-memory 100000
"""
_ROUTES = "/", "/inspector", "/labels.json", "/healthz", "/readyz", "/metrics"


def _printed(line, folder, *more):
    done = reachsim(*shlex.split(line), *more, "--json", cwd=folder)
    assert done.stdout, f"{line}: {done.stderr}"
    yield f"{line}: exits with {done.returncode}"
    yield from shape(line, json.loads(done.stdout))


def offline_commands(folder, notes):
    """`folder` holds the packs and the fixture `save`."""
    (folder / "broken").mkdir()
    (folder / "broken/pack.yaml").write_text("extends: base\nrole: {}\n")
    for line in _OFFLINE.format(**notes["save"]).strip().splitlines():
        yield from _printed(line.strip(), folder)


def served_commands_and_routes(folder, _):
    with serve(folder, "--pack", folder / "packs/manor") as server, Player(server.address) as player:
        player.outcome(player.face("s"))
        for route in _ROUTES:
            with urlopen(f"http://127.0.0.1:{server.http_port}{route}", timeout=60) as answer:
                yield f"GET {route}: is {answer.headers.get_content_type()}"
                metrics = re.findall(r"^# TYPE (reachsim\S+ \w+)", answer.read().decode(), re.MULTILINE)
                yield from (f"GET {route}: has {metric}" for metric in metrics)
        (folder / "token").write_text(server.operator_token)
        reach = "--server", f"127.0.0.1:{server.address[1]}", "--token-file", "token"
        for line in _ONLINE.strip().splitlines():
            yield from _printed(line.strip(), folder, *reach)
    line = "serve --json --port 0 --http-port 0 --workers 0 --pack packs/manor --saves-dir saves --ready-file ready"
    with subprocess.Popen([COMMAND, *line.split()], cwd=folder, stdout=subprocess.PIPE) as process:
        try:
            yield from shape("serve", json.loads(process.stdout.readline()))
            yield from shape("serve --ready-file", json.loads((folder / "ready").read_bytes()))
        finally:
            process.terminate()


OBSERVED = {one.__name__: one for one in (offline_commands, served_commands_and_routes)}
