"""A worker process. It lives for as long as its standard input is open, so it cannot outlive its coordinator."""

import json
import os
import threading
from typing import BinaryIO

from ..state.child_processes import collect_seldom, ignore_interrupts, take_lifeline


def _exit_with_parent(lifeline: BinaryIO) -> None:
    os.read(lifeline.fileno(), 1)
    os._exit(0)


def main() -> None:
    ignore_interrupts()
    lifeline = take_lifeline()
    instructions = lifeline.readline()
    threading.Thread(target=_exit_with_parent, args=[lifeline], daemon=True).start()
    if instructions:
        collect_seldom()
        from .process import start  # slow to import, so the watch on the parent starts first

        start(json.loads(instructions))


if __name__ == "__main__":
    main()
