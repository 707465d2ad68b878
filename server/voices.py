"""Free text from players. The model is asked on other threads, and the tick never waits for it.

What they type becomes an ordinary input, and its answer comes in their snapshots as it always does. Only then is the
model shown a brief, and asked to put that answer into the character's words.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ..api import BadInputError, Simulation
from ..api.view import authority_of
from ..client import World
from ..protocol.frames import ProtocolError
from ..protocol.replies import Snapshot
from ..protocol.requests import Input, Say
from ..voice.model import Model
from ..voice.questions import Question, questions_in, understand
from ..voice.wording import names_in, reword
from .lobby import Lobby
from .orders import Orders
from .sessions import Player

_MOST_CALLS = 16  # at once, with those that have been given up on


@dataclass
class _Exchange:
    request: Say
    question: Question  # a greeting, until the model has chosen better
    call: Future[Any] | None
    deadline: float
    answered_by: int = 0  # a tick, once the question has been put
    answer: list[str] = field(default_factory=list)


class Voices:
    def __init__(self, model: Model, lobby: Lobby, orders: Orders) -> None:
        self._model, self._lobby, self._orders = model, lobby, orders
        self._known: dict[Player, World] = {}
        self._exchanges: dict[Player, _Exchange] = {}
        self._calls = threading.BoundedSemaphore(_MOST_CALLS)

    def note(self, player: Player, snapshot: Snapshot) -> None:
        """All that the model is told of a player's side comes from these."""
        self._known.setdefault(player, World()).apply(snapshot)
        if (exchange := self._exchanges.get(player)) and exchange.answered_by and not exchange.call:
            speech = (line for line in snapshot.get("lines", []) if line["kind"] == "speech")
            exchange.answer += [line["text"] for line in speech if line.get("speaker") == exchange.request.target]

    def hear(self, player: Player, request: Say, simulation: Simulation) -> None:
        if player in self._exchanges or player not in self._known:
            raise ProtocolError("busy", "wait for the answer to what you said last")
        can_question = "question" in simulation.inputs
        questions = questions_in(request.text, self._known[player], request.target, simulation.appearance, can_question)
        call = self._begin(partial(understand, self._model, request.text, questions))
        self._exchanges[player] = _Exchange(request, questions[0], call, time.monotonic() + self._model.timeout_s)

    def attend(self, simulation: Simulation) -> None:
        for gone in self._known.keys() - self._lobby.players:
            del self._known[gone]
            self._exchanges.pop(gone, None)
        for player, exchange in list(self._exchanges.items()):
            call = exchange.call
            if call and not call.done() and time.monotonic() < exchange.deadline:
                continue
            found = call.result() if call and call.done() else None
            if not exchange.answered_by:
                self._put(player, exchange, found or exchange.question, simulation)
            elif call or not exchange.answer:
                if call or not 0 <= exchange.answered_by - simulation.tick <= 2 * simulation.ticks_per_minute + 2:
                    self._finish(player, exchange, found)
            else:
                self._word(player, exchange, simulation)

    def _put(self, player: Player, exchange: _Exchange, question: Question, simulation: Simulation) -> None:
        exchange.question, exchange.call = question, None
        exchange.answered_by = simulation.tick + simulation.ticks_per_minute + 2
        player.answer(exchange.request, simulation.tick, [{"topic": question.topic, "text": question.text}])
        self._orders.add_spoken(player, Input(type="input", seq=exchange.request.seq or 1, **question.input))

    def _word(self, player: Player, exchange: _Exchange, simulation: Simulation) -> None:
        target = player.ids.to_true(exchange.request.target) if player.ids else exchange.request.target
        try:
            brief = simulation.brief(target, player.character)
        except BadInputError:  # it was another player who answered
            self._finish(player, exchange, None)
            return
        names, plain = names_in(authority_of(simulation).pack_data), " ".join(exchange.answer)
        exchange.call = self._begin(partial(reword, self._model, brief, exchange.question.text, plain, names))
        exchange.deadline = time.monotonic() + self._model.timeout_s

    def _finish(self, player: Player, exchange: _Exchange, words: str | None) -> None:
        request, plain = self._exchanges.pop(player).request, " ".join(exchange.answer)
        player.send(
            {"type": "voiced", "seq": request.seq, "speaker": request.target, "text": words or plain, "plain": plain}
        )

    def _begin(self, work: Callable[[], Any]) -> Future[Any]:
        """On a daemon thread, so that no model can keep the server from stopping."""
        call = Future[Any]()

        def run() -> None:
            found = None
            try:
                found = work()
            finally:
                call.set_result(found)
                self._calls.release()

        if self._calls.acquire(blocking=False):
            threading.Thread(target=run, daemon=True).start()
        else:
            call.set_result(None)
        return call
