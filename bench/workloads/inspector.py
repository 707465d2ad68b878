"""What an open inspector costs: twin servers take turns at the same ticks, and one has all of the page's feeds."""

import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from ...client import LocalServer, Operator
from ...coordinator.host import Progress
from ...state.errors import RunError
from ..timing import Figure

_TURN_TICKS = 60  # a whole number of every feed's period
_TPS = 10


def cost_of_inspecting(seed: int, head_start: int, ticks: int, report: Progress) -> list[Figure]:
    """The head start lets minds fill and rumours spread."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="reachsim-")))
        plain, watched = (_paused_server(stack, seed, folder / name) for name in ("one", "other"))
        for done, operator in enumerate((plain, watched)):
            report("A head start for the inspector", done, 2)
            operator.skip(ticks=head_start)
        fact = max(watched.query("facts"), key=lambda row: row["beliefs"])
        fullest = Counter(row["id"] for row in watched.query("table", component="belief")).most_common(1)[0][0]
        plain_ms, watched_ms = Counter[str](), Counter[str]()
        for done in range(0, ticks, _TURN_TICKS):
            report("Inspecting", done, ticks)
            plain, watched = watched, plain  # since one process can be faster than its twin for as long as it lives
            plain.subscribe()
            plain_ms.update(_turn(plain))
            watched.subscribe("vitals", "crowd", "mind", "spread", target=fullest, fact=fact["fact"])
            while not ((event := watched.next_event())["topic"] == "spread" and event.get("full")):
                pass  # the first of each is whole, and is sent only on opening
            watched_ms.update(_turn(watched))
            if behind := watched.query("timing")[0]["tick"] - plain.query("timing")[0]["tick"]:
                (plain if behind > 0 else watched).skip(ticks=abs(behind))
        if plain.query("status")[0]["hash"] != watched.query("status")[0]["hash"]:
            raise RunError("being inspected has changed a world")
    plain_ticks, watched_ticks = plain_ms.pop("ticks"), watched_ms.pop("ticks")
    tick_ms, watched_tick_ms = plain_ms.total() / plain_ticks, watched_ms.total() / watched_ticks
    return [
        Figure("served_tick_ms", f"Mean tick on a server, at {_TPS} a second", tick_ms, " ms"),
        Figure("inspected_believers", "Believers in the rumour that the inspector follows", fact["beliefs"]),
        Figure("inspector_ms", "The inspector's feeds, a tick", watched_ms["feeds"] / watched_ticks, " ms"),
        Figure("inspector_percent", "An open inspector adds", 100 * (watched_tick_ms / tick_ms - 1), "%", 10),
    ]


def _paused_server(stack: ExitStack, seed: int, folder: Path) -> Operator:
    options = "--seed", seed, "--workers", 2, "--focus", 1, "--tps", _TPS, "--game", folder
    server = stack.enter_context(LocalServer(*options, "--log-file", folder.with_suffix(".log")))
    return stack.enter_context(Operator(server.address, server.operator_token, timeout=600))


def _turn(operator: Operator) -> Counter[str]:
    """Milliseconds by phase, and under `ticks`, how many there were."""
    (before,) = operator.query("timing")
    operator.set_speed("normal", hold=True)
    time.sleep((_TURN_TICKS + 1) / _TPS)
    (after,) = operator.query("timing")
    operator.set_speed("paused", hold=True)
    return Counter(after["phases_ms"], ticks=after["ticks"]) - Counter(before["phases_ms"], ticks=before["ticks"])
