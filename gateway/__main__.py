"""The gateway process. It lives for as long as its standard input is open, so it cannot outlive its server."""

import asyncio
import json
import logging
import os
import signal
from contextlib import ExitStack
from typing import BinaryIO

from ..state.errors import BadInputError
from ..state.housekeeping import take_lifeline
from .hub import Hub
from .link import Listening
from .listeners import listen


async def _serve(listening: Listening, address: str, identity: str, lifeline: BinaryIO) -> None:
    hub = Hub(listening, address, identity)
    with ExitStack() as cleanup:
        try:
            print(json.dumps(await listen(hub, cleanup)), flush=True)
        except BadInputError as error:
            print(json.dumps({"error": str(error)}), flush=True)
        else:
            relay = asyncio.create_task(hub.relay())
            await asyncio.wait(
                [relay, asyncio.create_task(asyncio.to_thread(lifeline.read))], return_when="FIRST_COMPLETED"
            )
            await hub.close()
    os._exit(0)  # without waiting on any client


def main() -> None:
    for name in signal.SIGINT, signal.SIGTERM:
        signal.signal(name, signal.SIG_IGN)  # the server decides when to stop
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL)  # or any stranger could fill the log
    lifeline = take_lifeline()
    listening, address, identity = json.loads(lifeline.readline())
    asyncio.run(_serve(Listening(*listening), address, identity, lifeline))


if __name__ == "__main__":
    main()
