"""Players' inputs and operators' commands on their way into a tick, and the answers on the way out."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from .. import api
from ..api.simulation import host_of
from ..api.view import authority_of
from ..compat.aliases import REQUESTS
from ..content.reading.findings import check_name
from ..coordinator.inputs.types import Spawn
from ..protocol import requests
from ..protocol.frames import ProtocolError
from ..state.features.inputs import Input, PlayerInput, input_from_arguments, position
from .lobby import Lobby
from .opaque_ids import true_input
from .sessions import Player, Session

Command = requests.Command | requests.ReleasedRequest
_STEERING = api.Move, api.Face, api.Walk, api.Climb, api.Cross, api.Wait, api.Act, api.Interact


class _Order(NamedTuple):
    session: Session
    request: requests.Input | Command
    is_numbered: bool = True  # by the player, who is acknowledged for it


class Orders:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._waiting: list[_Order] = []
        self._submitted: list[tuple[_Order, Input]] = []

    @property
    def needs_tick(self) -> bool:
        """Whatever has been accepted is carried out, even if a pause comes straight after."""
        return bool(self._waiting)

    def add_input(self, player: Player, request: requests.Input, *, paused: bool) -> None:
        if request.seq <= player.last_seq:
            raise ProtocolError("old_seq", f"seq must be above {player.last_seq}")
        player.last_seq = request.seq
        if player.observer is None:
            player.refuse(request.seq, "loaded", "a game was loaded first")
        elif paused:
            player.refuse(request.seq, "paused", "the game is paused")
        else:
            self._waiting.append(_Order(player, request))

    def add_spoken(self, player: Player, request: requests.Input) -> None:
        """One that a voice has chosen for them. Its `seq` is that of what they said."""
        self._waiting.append(_Order(player, request, is_numbered=False))

    def add_command(self, session: Session, request: Command) -> None:
        self._waiting.append(_Order(session, request))

    def drop_all(self) -> None:
        """They were meant for a world that a load has replaced."""
        for session, request, _ in self._waiting:
            session.refuse(request.seq, "loaded", "a game was loaded first")
        self._waiting = []

    def before_tick(self, simulation: api.Simulation) -> None:
        waiting, self._waiting, self._submitted = self._waiting, [], []
        for order in waiting:
            session, request, is_numbered = order
            try:
                if isinstance(request, requests.Input):
                    assert isinstance(session, Player)
                    if self._lobby.sessions.get(session.client) is not session:
                        continue  # never acknowledged, so they can send it again when they are back
                    item = _submit_input(
                        simulation, session, request, {session.character: request.seq} if is_numbered else {}
                    )
                    session.ack = request.seq if is_numbered else session.ack
                else:
                    item = _submit_command(simulation, request)
            except api.BadInputError as problem:
                session.complain(request.seq, "bad_message", str(problem))
            else:
                self._submitted.append((order, item))

    def after_tick(self, tick: int, refusals: list[api.Refusal]) -> None:
        # Equal inputs can meet different fates, so they are told apart by identity.
        unclaimed = {_identity(refusal.input): refusal for refusal in refusals}
        for (session, request, _), item in self._submitted:
            if refusal := unclaimed.pop(_identity(item), None):
                session.refuse(request.seq, refusal.code, refusal.reason)
            elif isinstance(session, Player):
                session.steering_seq = request.seq if isinstance(item, _STEERING) else session.steering_seq
            else:
                session.answer(request, tick, [{"entity_id": item.character}] if isinstance(item, Spawn) else [])
        players = {player.character: player for player in self._lobby.players}
        for refusal in unclaimed.values():  # a step or a walk can fail long after it was accepted
            if isinstance(refusal.input, api.Move | api.Walk) and (player := players.get(refusal.input.character)):
                player.refuse(player.steering_seq, refusal.code, refusal.reason)


def _identity(item: Input) -> int:
    return -item.character if isinstance(item, Spawn) else id(item)


def _submit_input(simulation: api.Simulation, player: Player, request: requests.Input, acks: dict[int, int]) -> Input:
    item = _player_input(player, request, simulation.inputs)
    try:
        if player.ids:
            item = true_input(item, player.ids, authority_of(simulation).context.pack)
        host_of(simulation).submit([item], acks)
    except api.BadInputError as problem:
        raise api.BadInputError(player.censored(str(problem))) from None
    return item


def _player_input(player: Player, request: requests.Input, of_features: dict[str, type[Input]]) -> Input:
    who, observer = player.character, player.observer
    at = observer.tile(request.x, request.y) if observer and request.x is not None and request.y is not None else None
    if (kind := of_features.get(request.action)) and issubclass(kind, PlayerInput):
        return input_from_arguments(kind, (request.args or {}) | {"character": who})
    match request.action:
        case "move" | "face" if request.direction:
            return (api.Move if request.action == "move" else api.Face)(who, request.direction)
        case "walk" if at:
            return api.Walk(who, at)
        case "climb" if request.z is not None:
            return api.Climb(who, request.z)
        case "stance" if request.stance is not None:
            return api.Stance(who, request.stance)
        case "cross":
            return api.Cross(who)
        case "wait":
            return api.Wait(who)
        case "interact":
            return api.Interact(who, request.target, at)
    return api.Act(who, request.action, request.target, at, request.fact, request.value, request.item)


def _submit_command(simulation: api.Simulation, request: Command) -> Input:
    item: Input
    match request:
        case requests.Spawn():
            at = position(request.at) if request.at else None
            return Spawn(simulation.spawn(at, start=request.start, name=request.name))
        case requests.Remove():
            item = api.Depart(request.target)
        case requests.Direct():
            item = api.Direct(request.target, position(request.at), request.activity, request.minutes)
        case requests.Plant():
            item = api.PlantFact(request.target, request.fact, request.value)
        case requests.BackUp():
            item = api.BackUp(request.target)
        case requests.Restore():
            item = api.Restore(request.target)
        case requests.Stage():
            item = api.StageEvent(request.fact, position(request.at), request.value, request.loudness)
        case requests.Overlay():
            at = position(request.at)
            item = api.Overlay(request.kind, at, request.radius, request.intensity, request.direction)
        case requests.FeatureCommand():
            item = _feature_input(simulation, request.action, request.args)
        case requests.ReleasedRequest():
            item = _feature_input(simulation, *REQUESTS[request.type].as_command(request))
        case requests.SetTile():
            item = api.SetTile(position(request.at), request.tile)
        case requests.Budgets():
            item = api.SetBudgets(request.active, request.background)
    simulation.submit(item)
    return item


def _feature_input(simulation: api.Simulation, action: str, arguments: Mapping[str, Any]) -> Input:
    check_name("command", action, simulation.inputs)
    return input_from_arguments(simulation.inputs[action], arguments)
