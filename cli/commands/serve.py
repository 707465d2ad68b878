"""`reachsim serve`."""

import ipaddress
import socket as sockets
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from ...gateway.link import Listening
from ...protocol.limits import CONNECTIONS
from ...server.settings import Settings
from ...state.errors import BadInputError
from ...workers.starting import start_ahead
from .. import options
from ..config import take_defaults
from ..hosting import World, absolute, host_game, operator_token, voice_at
from ..logs import LogFormat
from ..output import say_json
from ..secrets import METRICS_TOKEN, OPERATOR_TOKEN, PASSWORD, secret


def _file(help: str) -> Any:
    return Option(metavar="FILE", help=help)


def serve(
    config: Annotated[
        Path | None,
        Option(metavar="FILE", is_eager=True, callback=take_defaults, help="YAML with any of these options."),
    ] = None,
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: options.Port = 7460,
    http_port: options.HttpPort = 7461,
    socket: Annotated[Path | None, Option(metavar="PATH", help="Listen on a Unix socket too.")] = None,
    tps: options.Tps = 10,
    single_player: Annotated[bool, Option("--single-player", help="One player, who may save and load.")] = False,
    vote: Annotated[bool, Option(help="Whether several players can slow, pause and skip time together.")] = True,
    run_empty: Annotated[bool, Option("--run-empty", help="Keep ticking with no player connected.")] = False,
    opaque_ids: Annotated[bool, Option("--opaque-ids", help="Send each player ids that say nothing.")] = False,
    password_file: Annotated[Path | None, _file(f"Holds the players' password; or set {PASSWORD}.")] = None,
    no_password: Annotated[bool, Option("--no-password", help="Let anyone join, beyond loopback too.")] = False,
    operator_token_file: Annotated[Path | None, _file(f"Holds the operator's token; or set {OPERATOR_TOKEN}.")] = None,
    metrics_token_file: Annotated[Path | None, _file(f"Holds a token for /metrics; or set {METRICS_TOKEN}.")] = None,
    tls_cert: Annotated[Path | None, _file("A PEM certificate chain, for TLS on both ports.")] = None,
    tls_key: Annotated[Path | None, _file("Its private key, if that is in another file.")] = None,
    origin: Annotated[list[str] | None, Option(help="A site whose pages may connect. Can be repeated.")] = None,
    max_connections: Annotated[int, Option(min=1, max=10_000, help="How many clients at once.")] = CONNECTIONS,
    labels: options.Labels = None,
    voice: options.Voice = None,
    voice_model: options.VoiceModel = None,
    voice_timeout: options.VoiceTimeout = 10,
    ready_file: options.ReadyFile = None,
    parent_pid: options.ParentPid = None,
    log_file: options.LogFile = None,
    log_format: options.Logs = LogFormat.TEXT,
    saves_dir: options.SavesDir = None,
    seed: options.Seed = None,
    pack: options.Pack = None,
    workers: options.Workers = None,
    listen_workers: options.ListenWorkers = None,
    keys: options.Keys = None,
    active: options.Active = None,
    min_active: Annotated[int | None, Option(min=0, help="Under overload, shrink that as far as this.")] = None,
    background: options.Background = None,
    saved: options.Frozen = None,
    focus: options.HostedFocus = None,
    game: options.Game = None,
    load: options.Load = None,
    upgrade: options.Upgrade = False,
    without_rule: options.WithoutRule = None,
    checkpoints: options.Checkpoints = 25,
    checkpoint_ticks: options.CheckpointTicks = 600,
    autosave_ticks: options.AutosaveTicks = 3000,
    worker_timeout: options.WorkerTimeout = 5,
    json: Annotated[bool, Option("--json", help="Print an error as JSON too. The ready line always is.")] = False,
) -> None:
    """Host a game for players and tools to connect to. REACHSIM_TPS sets --tps, and so on."""
    if tls_key and not tls_cert:
        raise BadInputError("--tls-key needs --tls-cert")
    address, password = _address(host), secret(password_file, PASSWORD)
    if password and no_password:
        raise BadInputError("there is a password, and --no-password too")
    if not (password or no_password or ipaddress.ip_address(address).is_loopback):
        raise BadInputError(f"others can reach {host}: give --password-file, {PASSWORD} or --no-password")
    listening = Listening(
        address,
        port,
        http_port,
        operator_token(operator_token_file),
        socket=absolute(socket),
        password=password,
        origins=[site.lower().rstrip("/") for site in origin or []],
        certificate=absolute(tls_cert),
        private_key=absolute(tls_key),
        connections=max_connections,
        labels=absolute(labels),
        metrics_token=secret(metrics_token_file, METRICS_TOKEN),
    )
    model = voice_at(voice, voice_model, voice_timeout)
    start_ahead(workers := options.worker_count(workers))  # now that the secrets are out of the environment
    from ...api import Retention

    running = {
        "pack": pack,
        "upgrade": upgrade,
        "without_rules": without_rule or (),
        "workers": workers,
        "worker_timeout_s": worker_timeout,
        "retention": Retention(checkpoints, checkpoint_ticks, autosave_ticks),
    }
    population = {"active": active, "background": background, "saved": saved, "focus": focus}
    host_game(
        listening,
        Settings(tps, single_player, run_empty, vote, min_active, opaque_ids=opaque_ids, voice=model),
        World(seed, game, load, saves_dir, running, population),
        say_json,
        ready_file=ready_file,
        parent_pid=parent_pid,
        log_file=log_file,
        log_format=log_format,
        listen_workers=listen_workers,
        keys=keys,
    )


def _address(host: str) -> str:
    try:
        found = sockets.getaddrinfo(host, 0, type=sockets.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise BadInputError(f"{host!r} is not an address, nor the name of one") from None
    return str(min(found, key=lambda entry: entry[0] != sockets.AF_INET)[4][0])
