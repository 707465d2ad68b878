"""`reachsim play`."""

import threading
import webbrowser
from typing import Annotated
from urllib.parse import quote

from typer import Option

from ...gateway.link import Listening
from ...server.settings import Settings
from ...workers.starting import start_ahead
from .. import options
from ..hosting import World, absolute, host_game, operator_token, voice_at
from ..output import say_json, say_rows


def play(
    browser: Annotated[bool, Option(help="Whether to open the page.")] = True,
    port: options.Port = 0,
    http_port: options.HttpPort = 7461,
    tps: options.Tps = 10,
    labels: options.Labels = None,
    voice: options.Voice = None,
    voice_model: options.VoiceModel = None,
    voice_timeout: options.VoiceTimeout = 10,
    ready_file: options.ReadyFile = None,
    parent_pid: options.ParentPid = None,
    log_file: options.LogFile = None,
    saves_dir: options.SavesDir = None,
    seed: options.Seed = None,
    pack: options.Pack = None,
    workers: options.Workers = None,
    active: options.Active = None,
    background: options.Background = None,
    saved: options.Frozen = None,
    focus: options.HostedFocus = None,
    game: options.Game = None,
    load: options.Load = None,
    upgrade: options.Upgrade = False,
    without_rule: options.WithoutRule = None,
    json: Annotated[bool, Option("--json", help="Print the addresses, or an error, as one JSON object.")] = False,
) -> None:
    """Play in the browser, and look inside the running world."""
    token, model = operator_token(), voice_at(voice, voice_model, voice_timeout)

    def announce(ready: dict[str, int]) -> None:
        page = f"http://127.0.0.1:{ready['http_port']}/"
        inspector = f"{page}inspector#token={quote(token)}"
        if json:
            say_json(ready | {"url": page, "inspector_url": inspector})
        else:
            say_rows([("Play", page), ("Inspect", inspector), ("Stop", "Ctrl-C, which saves")])
        if browser:
            # Without the token, which other users could read in the browser's arguments. Some browsers do not return.
            threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()

    start_ahead(workers := options.worker_count(workers))
    running = {
        "pack": pack,
        "upgrade": upgrade,
        "without_rules": without_rule or (),
        "workers": workers,
    }
    population = {"active": active, "background": background, "saved": saved, "focus": focus}
    host_game(
        Listening("127.0.0.1", port, http_port, token, labels=absolute(labels)),
        Settings(tps, single_player=True, begins_at_menu=True, voice=model),
        World(seed, game, load, saves_dir, running, population),
        announce,
        ready_file=ready_file,
        parent_pid=parent_pid,
        log_file=log_file,
    )
