"""The gateway process. It lives for as long as its link is open, so it cannot outlive its server."""

import asyncio
import json
import logging
import os
import signal
import sys
from contextlib import ExitStack

from aiohttp.http import HttpProcessingError

from ..state.child_processes import ignore_interrupts
from ..state.errors import BadInputError
from .hub import Hub
from .link import LOOPBACK, READ_BYTES, Listening
from .listeners import Listeners
from .tally import Tally


class _Failures(logging.Handler):
    """asyncio and aiohttp log what a task or a request has raised, and carry on. This passes it to the server's log."""

    def __init__(self, tally: Tally) -> None:
        super().__init__(logging.WARNING)
        self._tally = tally

    def emit(self, record: logging.LogRecord) -> None:
        cause = record.exc_info[1] if record.exc_info else None
        if isinstance(cause, HttpProcessingError):
            self._tally.note("bad_http", "a request to the HTTP port was malformed")
        elif cause is None:
            self._tally.note("warning", f"{record.name} warns in the gateway: {record.getMessage()[:500]}")
        elif not isinstance(cause, ConnectionError):  # a client may hang up at any moment
            self._tally.note("failure", f"a task in the gateway has failed: {self.format(record)}")


def _report(**line: object) -> None:
    """To the `Supervisor`."""
    print(json.dumps(line), flush=True)


async def _serve(listening: Listening, link_port: int, first_client: int, tally: Tally) -> None:
    reader, writer = await asyncio.open_connection(LOOPBACK, link_port, limit=READ_BYTES)
    hub = Hub(listening, writer, first_client, tally)
    with ExitStack() as cleanup:
        listeners = Listeners(hub, cleanup)
        async with asyncio.TaskGroup() as tasks:  # if one of these fails, so does the process, and it is started again
            endless = tasks.create_task(listeners.run()), tasks.create_task(_flush_often(tally))
            _report(ports=listeners.ports, link=writer.get_extra_info("sockname")[1])
            await hub.relay(reader)
            for task in endless:
                task.cancel()
        await hub.close()
    tally.flush(0)
    os._exit(0)  # without waiting on any client


async def _flush_often(tally: Tally) -> None:
    while True:
        await asyncio.sleep(1)
        tally.flush()


def main() -> None:
    ignore_interrupts()
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # the server decides when to stop
    tally = Tally(lambda text: _report(log=text))
    logging.getLogger().addHandler(_Failures(tally))
    logging.captureWarnings(True)
    listening, link_port, first_client = json.loads(sys.stdin.readline())
    try:
        asyncio.run(_serve(Listening(*listening), link_port, first_client, tally))
    except BadInputError as error:
        _report(error=str(error))


if __name__ == "__main__":
    main()
