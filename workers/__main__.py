"""A worker process. It lives for as long as its standard input is open, so it cannot outlive its coordinator."""

import json
import os
import threading
from queue import SimpleQueue
from typing import BinaryIO

from ..state.child_processes import collect_seldom, ignore_interrupts, take_lifeline


def _follow_parent(lifeline: BinaryIO, instructions: SimpleQueue[bytes]) -> None:
    if line := lifeline.readline():
        instructions.put(line)
        os.read(lifeline.fileno(), 1)
    os._exit(0)


def main() -> None:
    ignore_interrupts()
    instructions = SimpleQueue[bytes]()
    threading.Thread(target=_follow_parent, args=[take_lifeline(), instructions], daemon=True).start()
    collect_seldom()
    from .process import start  # slow to import, so the watch on the parent starts first

    start(json.loads(instructions.get()))


if __name__ == "__main__":
    main()
