"""A worker process. It lives for as long as its standard input is open, so it cannot outlive its coordinator."""

import json
import os
import signal
import sys
import threading

from ..state.collector import collect_seldom


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the coordinator decides what Ctrl-C means
    instructions = sys.stdin.readline()
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if instructions:
        collect_seldom()
        from .process import start  # slow to import, so the watch on the parent starts first

        start(json.loads(instructions))


if __name__ == "__main__":
    main()
