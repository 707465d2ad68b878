"""Plays a pack three times over, in step: in one process, on workers, and from one save to the next.

What each rule writes is compared on every tick, so the rule that is named is the first to differ, and not one that
only read its results. Budgets swing to force every change of tier, and a player tries every verb.
"""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ...content.loader import LoadedPack
from ...coordinator.host import Host, Progress
from ...coordinator.inputs.types import Act, Join, Move, SetBudgets
from ...coordinator.new_game import Population
from ...coordinator.persistence.recorder import Retention
from ...coordinator.persistence.save_diff import differences
from ...coordinator.persistence.saves import start_save
from ...protocol.replies import VerbInReach
from ...state.errors import RuleError
from ...state.features.inputs import Input
from ...state.rng import Dice
from ...state.rules.declaration import When
from ...state.rules.tracing import Trace
from ...state.spots import Direction
from ..packs import rulebook
from ..player_view import Observer

WORKERS, RELOAD_TICKS = 3, 70
_PEOPLE, _SEED, _PLAYER, _SWING_TICKS = Population(active=30, background=200, saved=100, focus=0), 1, 1, 100
_WAYS = f"on {WORKERS} workers than in one process", "after saving and loading, or on a second run"
_ADVICE = "it may keep nothing outside components, roll only with `dice`, and treat each character's row alone"


class Divergence(NamedTuple):
    rule: str | None
    message: str


def first_divergence(loaded: LoadedPack, ticks: int, progress: Progress) -> Divergence | None:
    with ExitStack() as stack:
        file = Path(stack.enter_context(TemporaryDirectory(prefix="reachsim-"))) / "check.sav"

        def host(workers: int) -> Host:
            book = rulebook(None, loaded)
            book.trace = Trace()
            started = stack.enter_context(closing(Host(book, None, Retention(), 30.0)))
            started.start(workers, progress)
            return started

        try:
            hosts = [host(workers) for workers in (0, WORKERS, 0)]
            for each in hosts:
                each.begin(loaded.pack, _SEED, _PEOPLE, lambda done, total: None)
                each.dispatcher.wait_for_all()
            for inputs in islice(_play(hosts[0]), ticks):
                if found := _compare(hosts):
                    return found
                if hosts[0].authority.tick % RELOAD_TICKS == 1:
                    start_save(hosts[-1].authority, file).result()
                    hosts.pop().close()
                    hosts.append(host(0))
                    hosts[-1].load(file)
                for each in hosts:
                    each.submit(inputs)
                    each.step()
                progress("Comparing", hosts[0].authority.tick, ticks)
            return _compare(hosts)
        except RuleError as error:
            return Divergence(error.rule, str(error))


def _play(host: Host) -> Iterator[list[Input]]:
    """Each tick's inputs."""
    authority, dice = host.authority, Dice(_SEED, _PLAYER, "check")
    yield [Join(_PLAYER, start=next(iter(authority.context.pack.starts), None))]
    observer, offers = Observer(lambda: authority, _PLAYER), list[VerbInReach]()
    while True:
        inputs: list[Input] = []
        swings, into = divmod(authority.tick, _SWING_TICKS)
        if into in (0, _SWING_TICKS // 4) and swings:
            inputs.append(SetBudgets(_PEOPLE.active, _PEOPLE.background + 50 * swings) if into else SetBudgets(0, 0))
        if _PLAYER in authority.characters.active and authority.tick % 4 == 0:
            offers = observer.look().get("verbs", offers)
            if offers and dice.between(0, 1):
                offer = offers[dice.between(0, len(offers) - 1)]
                aim = partial(Act, _PLAYER, offer["verb"])
                inputs.append(
                    aim(offer["targets"][0]) if offer["targets"] else aim(at=observer.tile(*offer["tiles"][0]))
                )
            else:
                inputs.append(Move(_PLAYER, Direction(Dice(_SEED, authority.tick // 24, "heading").between(0, 7))))
        yield inputs


def _compare(hosts: list[Host]) -> Divergence | None:
    first, *others = (dict((host.book.trace or Trace()).take()) for host in hosts)
    reference = hosts[0].authority
    for host, trace, way in zip(hosts[1:], others, _WAYS, strict=True):
        cells = (
            "; ".join(map(str, islice(differences(reference, host.authority), 2)))
            if host.authority.hash != reference.hash
            else ""
        )
        for when in When:
            for rule in reference.book.at(when):
                if first.get(key := f"{when.name} {rule.name}", 0) != trace.get(key, 0):
                    found = f"rule {rule.name} comes out differently {way}, at tick {reference.tick:,}"
                    return Divergence(rule.name, f"{found}{f' ({cells})' * bool(cells)}; {_ADVICE}")
        if host.authority.hash != reference.hash:
            return Divergence(
                None, f"tick {reference.tick:,} comes out differently {way}, though no rule does: {cells}"
            )
    return None
