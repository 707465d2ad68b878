"""`reachsim serve`."""

import gc
import ipaddress
import logging
import os
import secrets
import socket as sockets
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Annotated, Any

import orjson
from typer import Option

from ..protocol.limits import CONNECTIONS
from ..state.errors import BadInputError
from . import options
from .output import Plain, progress, say_json
from .stopping import interrupt_on_signals, stop_between_ticks, stop_with

PASSWORD_VARIABLE, TOKEN_VARIABLE = "REACHSIM_PASSWORD", "REACHSIM_OPERATOR_TOKEN"
_LONGEST_SECRET = 200

log = logging.getLogger("reachsim")


def _file(help: str) -> Any:
    return Option(metavar="FILE", help=help)


def serve(
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="For TCP clients; 0 picks a free one.")] = 7460,
    http_port: Annotated[int, Option(min=0, max=65535, help="For WebSocket clients and health checks.")] = 7461,
    socket: Annotated[Path | None, Option(metavar="PATH", help="Listen on a Unix socket too.")] = None,
    tps: Annotated[float, Option(help="Ticks a second. Games are made for 10 to 20.")] = 10,
    single_player: Annotated[bool, Option("--single-player", help="One player, who may save and load.")] = False,
    vote: Annotated[bool, Option(help="Whether several players can slow, pause and skip time together.")] = True,
    run_empty: Annotated[bool, Option("--run-empty", help="Keep ticking with no player connected.")] = False,
    password_file: Annotated[Path | None, _file(f"Holds the players' password; or set {PASSWORD_VARIABLE}.")] = None,
    no_password: Annotated[bool, Option("--no-password", help="Let anyone join, beyond loopback too.")] = False,
    tls_cert: Annotated[Path | None, _file("A PEM certificate chain, for TLS on both ports.")] = None,
    tls_key: Annotated[Path | None, _file("Its private key, if that is in another file.")] = None,
    origin: Annotated[list[str] | None, Option(help="A site whose pages may connect. Can be repeated.")] = None,
    max_connections: Annotated[int, Option(min=1, max=10_000, help="How many clients at once.")] = CONNECTIONS,
    ready_file: Annotated[Path | None, _file("Gets the ready line, with the operator's token.")] = None,
    parent_pid: Annotated[int | None, Option(metavar="PID", help="Save and exit when this process ends.")] = None,
    log_file: Annotated[Path | None, _file("Log here, and not to stderr.")] = None,
    saves_dir: Annotated[Path | None, Option(metavar="DIR", help="Holds games.", show_default="the user's")] = None,
    seed: options.Seed = None,
    pack: options.Pack = None,
    workers: options.Workers = None,
    active: options.Active = None,
    background: options.Background = None,
    saved: options.Frozen = None,
    focus: Annotated[int | None, Option(help="Built-in wandering characters.", show_default="0")] = None,
    game: options.Game = None,
    load: options.Load = None,
    upgrade: options.Upgrade = False,
    checkpoints: options.Checkpoints = 25,
    checkpoint_ticks: options.CheckpointTicks = 600,
    autosave_ticks: options.AutosaveTicks = 3000,
    worker_timeout: options.WorkerTimeout = 5,
    json: Annotated[bool, Option("--json", help="Print an error as JSON too. The ready line always is.")] = False,
) -> None:
    """Host a game for players and tools to connect to."""
    from ..api import Retention, Simulation
    from ..coordinator.snapshots import seed_of
    from ..gateway.link import Listening
    from ..server.door import Door
    from ..server.games import Games
    from ..server.server import Server
    from ..server.settings import Settings
    from ..state.kernels import ON_DEMAND, load_all
    from ..storage.game import games_folder, new_game_folder

    if not 1 <= tps <= 1000:
        raise BadInputError(f"--tps must be from 1 to 1,000, not {tps}")
    if tls_key and not tls_cert:
        raise BadInputError("--tls-key needs --tls-cert")
    address, password = _address(host), _password(password_file)
    if password and no_password:
        raise BadInputError("there is a password, and --no-password too")
    if not (password or no_password or ipaddress.ip_address(address).is_loopback):
        raise BadInputError(f"others can reach {host}: give --password-file, {PASSWORD_VARIABLE} or --no-password")
    token = _secret(TOKEN_VARIABLE, os.environ.get(TOKEN_VARIABLE) or secrets.token_urlsafe(24))
    origins = [site.lower().rstrip("/") for site in origin or []]
    socket_file, cert, key = (str(path.absolute()) if path else None for path in (socket, tls_cert, tls_key))
    listening = Listening(address, port, http_port, socket_file, password, token, origins, cert, key, max_connections)
    saves = (saves_dir or games_folder()).absolute()
    folder = game or new_game_folder(seed_of(load) if load else 1 if seed is None else seed, saves)
    hosted = partial(
        Simulation,
        pack=pack,
        upgrade=upgrade,
        workers=options.worker_count(workers),
        worker_timeout_s=worker_timeout,
        retention=Retention(checkpoints, checkpoint_ticks, autosave_ticks),
    )
    made = partial(hosted, active=active, background=background, saved=saved, focus=focus)

    def open_game(folder: Path, save: Path | None, seed: int | None) -> Simulation:
        return hosted(game=folder, load=save) if seed is None else made(game=folder, seed=seed)

    with ExitStack() as stack:
        stack.enter_context(_logging_to(log_file))
        if parent_pid is not None:
            stop_with(parent_pid)
        door = stack.enter_context(closing(Door(listening)))  # first, so that a taken port costs no wait
        if ready_file:
            _write_private(ready_file, b"")  # likewise
            ready_file.unlink()
            stack.callback(ready_file.unlink, missing_ok=True)
        interrupt_on_signals()
        with progress() as report:
            simulation = made(seed=seed, game=folder, load=load, progress=report)
            games = stack.enter_context(closing(Games(simulation, saves, open_game)))
            load_all(ON_DEMAND)
        gc.freeze()  # the compiler's objects are many, and a full collection of them takes a dozen ticks
        stopping = stop_between_ticks()
        door.pulse()
        ready = {"port": door.listening.port, "http_port": door.listening.http_port, "tick": simulation.tick}
        log.info("serving %s on %s, ports %d and %d", simulation.game, address, ready["port"], ready["http_port"])
        if ready_file:
            _write_private(ready_file, orjson.dumps(ready | {"operator_token": token}) + b"\n")
        say_json(ready)
        del simulation
        Server(door, games, Settings(tps, single_player, run_empty, vote)).run(stopping)
        log.info("stopping at tick %d", games.simulation.tick)


def _address(host: str) -> str:
    try:
        found = sockets.getaddrinfo(host, 0, type=sockets.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise BadInputError(f"{host!r} is not an address, nor the name of one") from None
    return str(min(found, key=lambda entry: entry[0] != sockets.AF_INET)[4][0])


def _password(file: Path | None) -> str | None:
    if file is None:
        return _secret(PASSWORD_VARIABLE, given) if (given := os.environ.get(PASSWORD_VARIABLE)) else None
    return _secret(str(file), file.read_text("utf-8-sig", "surrogateescape").strip())


def _secret(source: str, text: str) -> str:
    if not 0 < len(text) <= _LONGEST_SECRET or not text.isprintable():
        raise BadInputError(f"{source} must hold one line of 1 to {_LONGEST_SECRET} characters, in UTF-8")
    return text


def _write_private(file: Path, content: bytes) -> None:
    """Whole or not at all, and for this user's eyes only."""
    if file.is_dir() or not file.parent.is_dir():
        raise BadInputError(f"{file} cannot be written: it must be a file in a folder that exists")
    with NamedTemporaryFile(dir=file.parent, prefix=".", delete=False) as draft:
        draft.write(content)
    Path(draft.name).replace(file)


@contextmanager
def _logging_to(file: Path | None) -> Iterator[None]:
    """A log that can no longer be written, as when the parent has gone, stops nothing."""
    handler = logging.FileHandler(file, encoding="utf-8") if file else logging.StreamHandler(sys.stderr)
    handler.setFormatter(Plain("%(asctime)s %(levelname)s %(message)s"))
    before, log.handlers = log.handlers, [handler]
    log.setLevel(logging.INFO)
    try:
        yield
    except Exception as error:
        if file:
            log.error("%s", error)
        raise
    finally:
        log.handlers = before
        log.setLevel(logging.NOTSET)
        handler.close()
