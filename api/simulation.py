"""A simulation that a program can embed."""

import logging
import tempfile
import weakref
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self

from ..content.loader import tuning_records, unused_tuning
from ..coordinator.anchors import start_spot
from ..coordinator.authority import Authority
from ..coordinator.coordinator import Coordinator
from ..coordinator.dispatch import Dispatcher
from ..coordinator.fleet import InlineFleet
from ..coordinator.genesis import Population, begin_game
from ..coordinator.inputs import MAX_SEED, Input, Join, Refusal, whole
from ..coordinator.processes import ProcessFleet
from ..rules.book import BUILT_IN_RULES
from ..state.characters import Control, Tier
from ..state.clock import LAST_TICK, clock_text
from ..state.components import Component
from ..state.errors import BadInputError, RunError
from ..state.kernels import load_all
from ..state.records import Array
from ..state.rulebook import Rulebook
from ..state.rules import Rule, Work
from ..state.spots import Position, spot_at
from ..storage.store import Store
from ..workers.launch import refuse_in_worker
from ..world.regions import region_at
from .maps import Map, PathText, open_pack
from .reading import LIVE, Reader

MAX_WORKERS = 64
_UNFLUSHED_RECORDS = 4096

Progress = Callable[[str, int, int], None]


class Tiers(NamedTuple):
    """How many NPCs are in each tier. The foci are not counted."""

    active: int
    background: int
    saved: int
    over_budget: int  # of the Active, how many the foci force beyond the budget


class Transitions(NamedTuple):
    promoted: int
    demoted: int
    frozen: int
    thawed: int
    generated: int


class Simulation:
    """A world that moves on only when told to. Close it, or use it in a `with` block.

    `active` and `background` are the tiers' budgets, `saved` is the frozen population at the start, and `focus` is
    a number of built-in wandering characters. With `workers=0` everything runs in this process. `progress` is called
    with (what, done, total) while it starts.
    """

    def __init__(
        self,
        *,
        seed: int = 1,
        pack: PathText | None = None,
        workers: int = 0,
        active: int = 80,
        background: int = 2000,
        saved: int = 10_000,
        focus: int = 0,
        rules: Iterable[Rule] = BUILT_IN_RULES,
        progress: Progress = lambda what, done, total: None,
    ) -> None:
        refuse_in_worker()
        seed, people = whole("seed", seed, 0, MAX_SEED), Population(active, background, saved, focus)
        workers, book, loaded = whole("workers", workers, 0, MAX_WORKERS), Rulebook(rules), open_pack(pack)
        tuning_records(loaded.pack, book.tunings, loaded.origins)
        for warning in unused_tuning(loaded.pack, book.tunings, loaded.origins):
            logging.getLogger("reachsim").warning("%s", warning)
        with ExitStack() as stack:
            dispatcher = Dispatcher(ProcessFleet(book) if workers else InlineFleet(book), book.digest(), 5.0)
            stack.callback(dispatcher.fleet.close)
            dispatcher.resize(workers or 1)
            load_all(book.entries(coordinator=True), partial(progress, "Compiling rules"))
            store = Store(
                Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="reachsim-"))) / "world.db", durable=False
            )
            stack.callback(store.close)
            self._authority = Authority(book, loaded.pack, seed, store)
            begin_game(self._authority, loaded.origins, people, partial(progress, "Generating people"))
            self._coordinator = Coordinator(self._authority, dispatcher)
            dispatcher.wait_for_all()
            self._close = weakref.finalize(self, stack.pop_all().close)
        self._reader = Reader(self._authority)
        self._inputs: list[Input] = []
        self._last_joined, self._sound = self._authority.ledger.last_joined, True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._close()

    def join(self, at: Position | tuple[int, ...] | None = None, *, wanders: bool = False) -> int:
        """Have a character join on the next tick, as near to `at` as there is room. Returns their id."""
        self._inputs.append(Join(self._last_joined + 1, at, wanders))  # type: ignore[arg-type]
        self._last_joined += 1
        return self._last_joined

    def submit(self, *inputs: Input) -> None:
        """Queue inputs for the next tick. They take effect in the order submitted."""
        if strays := [item for item in inputs if not isinstance(item, Input) or isinstance(item, Join)]:
            raise BadInputError(f"{strays[0]!r} is not an input")
        self._inputs += inputs

    def step(self, ticks: int = 1) -> list[Refusal]:
        """Simulate. Returns the inputs that the world did not allow."""
        refusals = []
        for _ in range(whole("ticks", ticks, 0, LAST_TICK)):
            self._require_running()
            inputs, self._inputs, self._sound = self._inputs, [], False
            refusals += self._coordinator.step(inputs)
            self._sound = True
            if self._authority.store.unflushed > _UNFLUSHED_RECORDS:
                self._authority.store.flush(self.tick, lambda _: None)
        return refusals

    @property
    def tick(self) -> int:
        return self._authority.tick

    @property
    def clock(self) -> str:
        """Such as `day 1, 07:45`."""
        return clock_text(self._authority.runner.minute)

    @property
    def ticks_per_minute(self) -> int:
        return self._authority.runner.ticks_per_minute

    @property
    def hash(self) -> str:
        """Of all state. Equal seeds, packs, rules and inputs give equal hashes on every tick."""
        return f"{self._authority.hash:016x}"

    def hash_from_scratch(self) -> str:
        """The same, recomputed from every row rather than kept up by diffs."""
        self._require_running()
        return f"{self._authority.hash_from_scratch():016x}"

    @property
    def tiers(self) -> Tiers:
        authority = self._authority
        npcs = int((authority.active.column(Control)["controller"] == 0).sum())
        return Tiers(npcs, len(authority.background), authority.ledger.saved, authority.ledger.over_budget)

    @property
    def transitions(self) -> Transitions:
        """Totals since the game began."""
        return Transitions(*(getattr(self._authority.ledger, name) for name in Transitions._fields))

    @property
    def work(self) -> dict[str, int]:
        """What the rules have done since this object was made: moves, sightings and so on."""
        return dict(zip(Work.dtype.names or (), self._coordinator.work.tolist(), strict=True))

    @property
    def worker_restarts(self) -> int:
        return self._coordinator.dispatcher.restarts

    @property
    def activities(self) -> list[str]:
        """The names that `activity` columns count into. -1 is walking, or standing idle."""
        return list(self._authority.stage.pack.activities)

    def table(self, component: str | type[Component], tiers: Iterable[Tier] = LIVE) -> Array:
        """A copy of a component's rows as a NumPy structured array, in order of `id`, each with its owner's `tier`."""
        self._require_running()
        return self._reader.table(component, tiers)

    def character(self, who: int) -> dict[str, Any]:
        """Everything about one character in any tier, as plain data with names in place of numbers."""
        self._require_running()
        return self._reader.character(int(who))

    def map(self, at: Position | tuple[int, ...] | None = None) -> Map:
        """The region that holds `at`, or the one where the game began."""
        region = region_at(start_spot(self._authority) if at is None else spot_at(*Position(*map(int, at))))
        if region not in self._authority.stage.geography.regions:
            raise BadInputError(f"nothing has been built at {tuple(at or ())}")
        return Map(self._authority.stage.geography, region)

    def _require_running(self) -> None:
        if not self._close.alive:
            raise RunError("this simulation is closed")
        if not self._sound:
            raise RunError(f"this simulation stopped half-way through tick {self.tick}")
