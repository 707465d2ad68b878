"""Work for a coordinator on another host: in this process, or in several that Ray places."""

import gc
import logging
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ..coordinator.cluster.local_workers import compile_in_children
from ..coordinator.host import Progress
from ..state.addresses import host_and_port
from ..state.compiling.kernels import load_all
from ..state.errors import BadInputError, ReachsimError, RunError
from ..state.rules.declaration import ON_COORDINATOR
from ..workers.keys import read_keys
from ..workers.remote import Dialling, work_for
from ..workers.worker import Worker
from .packs import PathText, Rules, open_pack, rulebook, shipped_features

log = logging.getLogger("reachsim")


def work(
    address: str,
    key: PathText,
    *,
    pack: PathText | None = None,
    rules: Rules = None,
    patience_s: float = 60,
    stopping: threading.Event | None = None,
    progress: Progress = lambda what, done, total: None,
) -> None:
    """Be a worker of the cluster at `address` until `stopping` is set.

    The coordinator sends the pack's data but never code, so `pack` and `rules` are for a game with rules of its own.
    Raises `BadInputError` if refused, and `RunError` after `patience_s` without a connection; 0 never gives up.
    """
    host_and_port(address)
    dialling, loaded = Dialling(address, read_keys(Path(key)), patience_s), open_pack(pack)
    book = rulebook(rules, loaded)
    compile_in_children(book, partial(progress, "Compiling the rules, once"))
    load_all(book.entries(~ON_COORDINATOR))
    gc.freeze()  # the compiler's objects are many, and a full collection of them takes a dozen ticks
    work_for(dialling, partial(Worker, book, shipped_features()), stopping or threading.Event())


def work_on_ray(
    workers: int,
    address: str,
    key: Path,
    pack: Path | None,
    patience_s: float,
    on_signals: Callable[[], threading.Event],
) -> None:
    """Ray starts each worker again if its process or its host dies. It is told the key's path, never the key."""
    try:
        import ray
    except ImportError:
        raise BadInputError('--ray needs Ray: pip install "reachsim[ray]"') from None
    host_and_port(address)
    try:
        ray.init(address="auto", logging_level=logging.ERROR)
    except ConnectionError:
        raise RunError("no Ray cluster is running: start one with `ray start --head`, or set RAY_ADDRESS") from None
    stopping = on_signals()  # only now, since Ray has just set handlers of its own
    try:
        if (cores := int(ray.cluster_resources().get("CPU", 0))) < workers:
            log.warning("Ray has %d cores for %d workers; the rest wait for more hosts", cores, workers)
        task = ray.remote(num_cpus=1, max_retries=-1, scheduling_strategy="SPREAD")(_work_as_task)
        paths = str(key.absolute()), str(pack.absolute()) if pack else None
        tasks = [task.remote(address, *paths, patience_s) for _ in range(workers)]
        log.info("Ray is placing %d workers", workers)
        while not stopping.is_set():
            for ended in ray.wait(tasks, timeout=0.2)[0]:
                is_bad_input, message = ray.get(ended)
                raise (BadInputError if is_bad_input else RunError)(message)
    except ray.exceptions.RayError as error:
        raise RunError(f"Ray could not keep a worker running: {error}") from None
    finally:
        ray.shutdown()


def _work_as_task(address: str, key: str, pack: str | None, patience_s: float) -> tuple[bool, str]:
    try:
        work(address, key, pack=pack, patience_s=patience_s)
    except ReachsimError as error:
        return isinstance(error, BadInputError), str(error)
    return False, "a worker has stopped"
