"""`reachsim keys` and `reachsim worker`."""

import logging
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ...state.errors import BadInputError
from .. import options
from ..logs import LogFormat, logging_to
from ..output import notes, say, say_json
from ..stopping import stop_between_ticks

if TYPE_CHECKING:
    from ...api import Cluster

log = logging.getLogger("reachsim")


def keys(
    folder: Annotated[Path, Argument(help="Where the coordinator keeps its keys.", show_default=False)],
    names: Annotated[list[str], Argument(help="A name for each new key, such as its host's.", show_default=False)],
    json: options.Json = False,
) -> None:
    """Make keys for workers on other hosts."""
    from ...workers.keys import COORDINATOR, make_keys

    made = make_keys(folder, names)
    if json:
        say_json({"made": made})
    else:
        for file in made:
            say(f"{file}: {'stays here' if file.stem == COORDINATOR else 'move it to the host of that worker'}")


def worker(
    connect: Annotated[str, Option(metavar="HOST:PORT", help="The coordinator's --listen-workers.")],
    key: Annotated[Path, Option(metavar="FILE", help="This worker's file from `reachsim keys`.")],
    pack: options.CodePack = None,
    patience: Annotated[float, Option(min=0, metavar="SECONDS", help="Without a coordinator; 0 is for ever.")] = 60,
    ray: Annotated[int | None, Option(min=1, max=256, metavar="N", help="Have Ray place and restart so many.")] = None,
    log_file: options.LogFile = None,
    log_format: options.Logs = LogFormat.TEXT,
) -> None:
    """Work for a coordinator on another host."""
    from ...api.remote_worker import work, work_on_ray

    with logging_to(log_file, log_format):
        if ray:
            work_on_ray(ray, connect, key, pack, patience, stop_between_ticks)
        else:
            work(connect, key, pack=pack, patience_s=patience, stopping=stop_between_ticks(), progress=notes(log.info))


def open_cluster(address: str | None, keys: Path | None) -> AbstractContextManager["Cluster | None"]:
    from ...api import Cluster

    if bool(address) != bool(keys):
        raise BadInputError("--listen-workers and --keys go together; `reachsim keys` makes the keys")
    return Cluster(address, keys) if address and keys else nullcontext()
