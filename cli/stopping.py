"""How a long command is told to stop: by a signal, or by the end of the program that launched it."""

import signal
import threading
import time
from contextlib import suppress

from ..state.errors import BadInputError

_ENDINGS = [name for name in signal.Signals if name.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]


def interrupt_on_signals() -> None:
    for name in _ENDINGS:
        signal.signal(name, signal.default_int_handler)


def end_on_signals() -> None:
    """For when there is nothing left to save, and an interruption would only print a traceback."""
    for name in set(_ENDINGS) - {signal.SIGINT}:
        if signal.getsignal(name) is signal.default_int_handler:
            signal.signal(name, signal.SIG_DFL)


def stop_between_ticks() -> threading.Event:
    """The first Ctrl-C lets the tick finish, and a second does not wait."""
    stopping = threading.Event()

    def stop(*_: object) -> None:
        stopping.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    for name in _ENDINGS:
        signal.signal(name, stop)
    return stopping


def stop_with(pid: int) -> None:
    import psutil

    try:
        parent = psutil.Process(pid)
    except (psutil.Error, ValueError, OverflowError):
        raise BadInputError(f"there is no process {pid}") from None

    def watch() -> None:
        with suppress(psutil.Error):
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
        signal.raise_signal(signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()
