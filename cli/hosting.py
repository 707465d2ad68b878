"""What `serve` and `play` share: from their options to a running server."""

import gc
import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from secrets import token_urlsafe
from tempfile import NamedTemporaryFile
from typing import Any, NamedTuple

import orjson

from ..gateway.link import Listening
from ..server.settings import Settings
from ..state.errors import BadInputError, ReachsimError
from ..storage.files import rename
from ..voice.model import Model
from .commands.cluster import open_cluster
from .logs import LogFormat, logging_to
from .output import complain, progress
from .secrets import OPERATOR_TOKEN, VOICE_KEY, secret
from .stopping import interrupt_on_signals, stop_between_ticks, stop_with

log = logging.getLogger("reachsim")


class World(NamedTuple):
    """The game to open, and how to open or make others."""

    seed: int | None
    game: Path | None
    load: Path | None
    saves_dir: Path | None
    running: dict[str, Any]  # `Simulation`'s arguments for any game
    population: dict[str, int | None]  # and for a new one


def host_game(
    listening: Listening,
    settings: Settings,
    world: World,
    announce: Callable[[dict[str, int]], None],
    *,
    ready_file: Path | None,
    parent_pid: int | None,
    log_file: Path | None,
    log_format: LogFormat = LogFormat.TEXT,
    listen_workers: str | None = None,
    keys: Path | None = None,
) -> None:
    """Returns once the server has been told to stop, and has saved."""
    from ..api import Simulation
    from ..coordinator.persistence.saves import seed_of
    from ..gateway.labels import read_labels
    from ..server.games import Games, new_game_offer
    from ..server.gateway_link import GatewayLink
    from ..server.server import Server
    from ..state.compiling.kernels import ON_DEMAND, load_all
    from ..storage.game import games_folder, new_game_folder

    if not 1 <= settings.tps <= 1000:
        raise BadInputError(f"--tps must be from 1 to 1,000, not {settings.tps}")
    if listening.labels:
        read_labels(Path(listening.labels))
    seed, load, saves = world.seed, world.load, (world.saves_dir or games_folder()).absolute()
    folder = world.game or new_game_folder(seed_of(load) if load else 1 if seed is None else seed, saves)

    def open_game(folder: Path, save: Path | None, seed: int | None, level: dict[str, Any] | None = None) -> Simulation:
        return hosted(game=folder, load=save) if seed is None else made(game=folder, seed=seed, level=level)

    with ExitStack() as stack:
        stack.enter_context(logging_to(log_file, log_format))
        stack.enter_context(_logging_failure(log_file))
        if parent_pid is not None:
            stop_with(parent_pid)
        gateway = stack.enter_context(closing(GatewayLink(listening)))  # first, so that a taken port costs no wait
        cluster = stack.enter_context(open_cluster(listen_workers, keys))
        hosted = partial(Simulation, **world.running, cluster=cluster)
        made = partial(hosted, **world.population)
        if ready_file:
            _write_private(ready_file, b"")  # likewise
            ready_file.unlink()
            stack.callback(_remove, ready_file)
        interrupt_on_signals()
        with progress(log.info if log_format is LogFormat.JSON else complain) as report:
            simulation = made(seed=seed, game=folder, load=load, progress=report)
            if settings.single_player:
                settings = settings._replace(new_game=new_game_offer(world.running["pack"]))
            on_trial = settings.begins_at_menu and not (world.game or load)
            games = Games(simulation, saves, open_game, on_trial=on_trial, opaque_ids=settings.opaque_ids)
            stack.enter_context(closing(games))
            load_all(ON_DEMAND)
        gc.freeze()  # the compiler's objects are many, and a full collection of them takes a dozen ticks
        stopping = stop_between_ticks()
        gateway.pulse()
        ready = {"port": gateway.listening.port, "http_port": gateway.listening.http_port, "tick": simulation.tick}
        ready |= {"workers_port": cluster.port} if cluster else {}
        where = listening.host, ready["port"], ready["http_port"]
        log.info("serving %s on %s, ports %d and %d", simulation.game, *where)
        if ready_file:
            _write_private(ready_file, orjson.dumps(ready | {"operator_token": listening.operator_token}) + b"\n")
        announce(ready)
        del simulation
        Server(gateway, games, settings).run(stopping)
        log.info("stopping at tick %d", games.simulation.tick)


def operator_token(file: Path | None = None) -> str:
    return secret(file, OPERATOR_TOKEN) or token_urlsafe(24)


def voice_at(url: str | None, model: str | None, timeout_s: float) -> Model | None:
    key = secret(None, VOICE_KEY)
    return Model(url, model, key, timeout_s) if url else None


def absolute(path: Path | None) -> str | None:
    return str(path.absolute()) if path else None


@contextmanager
def _logging_failure(log_file: Path | None) -> Iterator[None]:
    """A game that has started the server may have no way to read its stderr."""
    try:
        yield
    except ReachsimError as error:
        if log_file:
            log.error("%s", error)
        raise


def _remove(file: Path) -> None:
    with suppress(FileNotFoundError, PermissionError):  # Windows refuses while the launcher has it open
        file.unlink()


def _write_private(file: Path, content: bytes) -> None:
    """Whole or not at all, and for this user's eyes only."""
    if file.is_dir() or not file.parent.is_dir():
        raise BadInputError(f"{file} cannot be written: it must be a file in a folder that exists")
    with NamedTemporaryFile(dir=file.parent, prefix=".", delete=False) as draft:
        draft.write(content)
    rename(Path(draft.name), file)
