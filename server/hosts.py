"""The host's connection: what it has said of its bodies since the last tick, and what it is told after each."""

from itertools import groupby
from typing import Any, cast

import orjson

from .. import api
from ..api.host_view import HostView
from ..api.view import authority_of
from ..coordinator.inputs.types import MAX_RELOCATIONS, NOT_GIVEN
from ..protocol.frames import ProtocolError
from ..protocol.limits import LEVEL_BYTES
from ..protocol.replies import Bodies
from ..protocol.requests import Drive, Level
from ..state.characters import Control
from ..state.features.inputs import Input
from .sessions import Host

_REPORTS = {"arrived": "arrive", "failed": "give_up"}  # the inputs of the feature that gives people goals


class HostLink:
    """Of all that it says of one body between two ticks, the latest counts. So it may speak on every frame."""

    def __init__(self, session: Host) -> None:
        self.session, self._seq = session, 0
        self._view: tuple[api.Simulation, HostView] | None = None
        self._bodies: dict[int, tuple[int, list[int]]] = {}  # each with its space, or -1
        self._reports: dict[int, str] = {}
        self._handed_back: dict[int, None] = {}
        self._submitted: list[Input] = []
        self._level: dict[str, Any] = {}
        self._level_bytes = 0

    def add(self, request: Drive, simulation: api.Simulation) -> None:
        reports = {who: action for key, action in _REPORTS.items() for who in getattr(request, key)}
        if not simulation.inputs.keys() >= {*reports.values()}:
            raise ProtocolError("not_allowed", "nobody has a goal in a game without the feature `movement`")
        if max(len(self._bodies), len(self._reports), len(self._handed_back)) > MAX_RELOCATIONS // 2:
            raise ProtocolError("busy", f"over {MAX_RELOCATIONS // 2:,} bodies wait for the next tick")
        self._seq, space = request.seq, -1 if request.space is None else request.space
        for row in request.bodies:
            self._bodies[row[0]] = space, row if len(row) == 5 else [*row, NOT_GIVEN, NOT_GIVEN][:5]
            self._handed_back.pop(row[0], None)
        self._reports |= reports
        self._handed_back |= dict.fromkeys(request.hand_back)

    def add_level(self, request: Level) -> dict[str, Any] | None:
        """Returns the whole of it, once its last part has come."""
        level, size = _joined(self._level, request.location), self._level_bytes + len(orjson.dumps(request.location))
        self._level, self._level_bytes = (level, size) if request.more and size <= LEVEL_BYTES else ({}, 0)
        if size > LEVEL_BYTES:
            raise ProtocolError("bad_message", f"a level may hold {LEVEL_BYTES:,} bytes")
        return None if request.more else level

    def forget(self) -> None:
        """It was meant for a world that a load has replaced."""
        self._bodies, self._reports, self._handed_back = {}, {}, {}

    def before_tick(self, simulation: api.Simulation) -> None:
        by_space = groupby(sorted(self._bodies.values(), key=lambda body: body[0]), lambda body: body[0])
        inputs: list[Input] = [
            api.RelocateAll([row for _, row in bodies], None if space < 0 else space) for space, bodies in by_space
        ]
        kinds: dict[str, Any] = simulation.inputs if self._reports else {}
        inputs += [kinds[action](who) for who, action in self._reports.items()]
        self._submitted = inputs + [api.HandBack(who) for who in self._handed_back]
        self.forget()
        if self._submitted:
            simulation.submit(*self._submitted)

    def after_tick(self, refusals: list[api.Refusal]) -> None:
        for refusal in refusals:
            item: Any = refusal.input
            if isinstance(item, api.RelocateAll) or any(item is own for own in self._submitted):
                who = int(item.array[0, 0]) if isinstance(item, api.RelocateAll) else item.character
                self.session.send(
                    {
                        "type": "refused",
                        "seq": self._seq,
                        "code": refusal.code,
                        "message": refusal.reason,
                        "entity_id": who,
                    }
                )

    def show(self, simulation: api.Simulation) -> None:
        if not self._view or self._view[0] is not simulation:
            self._view = simulation, simulation.host_view()
        self.session.send(cast(Bodies, {"type": "bodies"} | self._view[1].update()))


def hand_back_all(simulation: api.Simulation) -> None:
    """With no host to move them, they would stand still for good."""
    active = authority_of(simulation).characters.active
    if driven := sorted(active.ids[active.column(Control)["driven"] != 0].tolist()):
        simulation.submit(*map(api.HandBack, driven))


def _joined(first: Any, second: Any) -> Any:
    if isinstance(first, dict) and isinstance(second, dict):
        return first | {key: _joined(first.get(key), value) for key, value in second.items()}
    return first + second if isinstance(first, list) and isinstance(second, list) else second
