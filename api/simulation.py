"""A simulation that a program can embed."""

import logging
import weakref
from collections.abc import Iterable, Mapping
from concurrent.futures import Future
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from ..content.loader import LoadedPack
from ..coordinator.authority import Authority
from ..coordinator.cluster.dispatch import MOST_GUESTS, Shard
from ..coordinator.cluster.remote_workers import Cluster
from ..coordinator.host import Host, Progress
from ..coordinator.inputs.new_names import check_new_name
from ..coordinator.inputs.types import MAX_SEED, Arriving, Join, Refusal, SetBudgets, Spawn, given_name, input_kinds
from ..coordinator.new_game import Population
from ..coordinator.persistence.recorder import Retention
from ..coordinator.persistence.saves import pack_of, seed_of, start_save
from ..coordinator.persistence.upgrade import is_current
from ..coordinator.stopwatch import Stopwatch
from ..state.clock import LAST_TICK
from ..state.errors import BadInputError, RunError
from ..state.features.inputs import Input, input_as_data, whole
from ..state.rules.declaration import Work
from ..state.rules.rulebook import Rulebook
from ..state.spots import Position
from ..storage.game import QUICKSAVE, Game, has_begun, new_game_folder
from ..workers.launch import refuse_in_worker
from .checks.rule_mistakes import fractions_in
from .host_view import HostView
from .packs import PathText, Rules, open_pack, rules_of, rules_of_game, switched_off
from .player_view import Observer
from .view import View

MAX_WORKERS = 64
REFERENCE = {"active": 80, "background": 2000, "saved": 10_000, "focus": 0}

log = logging.getLogger("reachsim")


class Simulation(View):
    """A world that moves on only when told to. Close it, or use it in a `with` block.

    It comes from `load` if that is given, else from the `game` folder if that holds a game, and else is new. For a
    new one, `active` and `background` are the tiers' budgets, `saved` is the frozen population, and `focus` is a
    number of built-in wandering characters. `game=True` makes a folder in the user's data folder; with no `game`,
    nothing is kept. With `workers=0` everything runs in this process, unless workers from other hosts have joined the
    `cluster`. `progress` gets (what, done, total). A `level`, which is a drawn location as plain data, takes the place
    of all the maps of `pack`, and that is `town` by default.

    The pack's own rules run after `rules`, which are the built-in ones by default. A saved game keeps its pack's data,
    and takes only the code from `pack`, unless `upgrade` carries it, and whatever is loaded later, onto that.
    The rules named in `without_rules` do not run until this is closed, and their components are kept.
    """

    def __init__(
        self,
        *,
        seed: int | None = None,
        pack: PathText | None = None,
        level: Mapping[str, Any] | None = None,
        active: int | None = None,
        background: int | None = None,
        saved: int | None = None,
        focus: int | None = None,
        rules: Rules = None,
        without_rules: Iterable[str] = (),
        upgrade: bool = False,
        workers: int = 0,
        worker_timeout_s: float = 5.0,
        cluster: Cluster | None = None,
        game: PathText | bool | None = None,
        load: PathText | None = None,
        retention: Retention = Retention(),  # noqa: B008 (it is frozen)
        paranoid: bool = False,
        progress: Progress = lambda what, done, total: None,
    ) -> None:
        refuse_in_worker()
        counts = {"active": active, "background": background, "saved": saved, "focus": focus}
        given = {name: count for name, count in counts.items() if count is not None}
        people = Population(**REFERENCE | given)
        new_seed = 1 if seed is None else whole("seed", seed, 0, MAX_SEED)
        whole("workers", workers, 0, MAX_WORKERS)
        if not 0 < worker_timeout_s < 1e6:
            raise BadInputError(f"the workers' timeout must be a positive number of seconds, not {worker_timeout_s}")
        folder = None if game is None or isinstance(game, bool) else Path(game)
        source = Path(load) if load is not None else folder if folder and has_begun(folder) else None
        if source and (new_seed := seed_of(source)) != seed and seed is not None:
            raise BadInputError(f"{source} has seed {new_seed}, not {seed}")
        loaded, book = _opened(source, pack, level, rules, upgrade)
        off = sorted({without_rules} if isinstance(without_rules, str) else set(without_rules))
        book = switched_off(book, off)
        for name in off:
            log.warning("rule %s is switched off for this run", name)
        folder = new_game_folder(new_seed) if game is True else folder

        with ExitStack() as stack:
            self._host = host = Host(book, Game(folder) if folder else None, retention, worker_timeout_s, cluster, off)
            stack.callback(host.close)
            host.paranoid, host.upgrade_to = paranoid, loaded if upgrade else None
            host.start(workers, progress)
            _report_fractions(book, is_stored=source is not None and not upgrade)
            if load is not None:
                host.load(Path(load))
            elif host.game and (branch := host.game.branch):
                host.resume(branch, partial(progress, "Resuming"))
            else:
                host.begin((loaded or open_pack(pack)).pack, new_seed, people, partial(progress, "Generating people"))
            self._report_upgrade()
            self._reconcile(given)
            host.dispatcher.wait_for_all()
            self._close = weakref.finalize(self, stack.pop_all().close)

    def close(self) -> None:
        """A game is left with a checkpoint and an autosave. `RunError` says that one of them could not be written."""
        try:
            self._host.leave()
        finally:
            self._close()

    def join(
        self,
        at: Position | tuple[int, ...] | None = None,
        *,
        wanders: bool = False,
        start: str | None = None,
        name: str | None = None,
        appearance: dict[str, str] | None = None,
        character: int | None = None,
    ) -> int:
        """Have a character join on the next tick, as near to `at` as there is room. Returns their id.

        `start`, a key of the pack's `starts`, gives them a life of their own. Traits that `appearance` leaves out
        are chance. `character` is an id that this game has given out before, for someone who joined after the save
        that has been loaded.
        """
        authority, last = self._open_authority(), self._host.last_joined
        if name is not None and character is None:
            check_new_name(given_name(name), authority.characters.cast_names.values())
        who = last + 1 if character is None else whole("character", character, 1, last)
        self._host.submit([Join(who, at, wanders, start, name, appearance)])  # type: ignore[arg-type]
        return who

    def spawn(
        self, at: Position | tuple[int, ...] | None = None, *, start: str | None = None, name: str | None = None
    ) -> int:
        """Add an NPC on the next tick, from `start` or the pack's first. Returns their id."""
        start = next(iter(self._open_authority().context.pack.starts), None) if start is None else start
        self._host.submit([Spawn(self._host.last_joined + 1, at, start, name)])  # type: ignore[arg-type]
        return self._host.last_joined

    def submit(self, *inputs: Input) -> None:
        """Queue inputs for the next tick, in this order. In a game, they are journalled by the time this returns."""
        self._open_authority()
        if strays := [item for item in inputs if not isinstance(item, Input) or isinstance(item, Arriving)]:
            raise BadInputError(f"{strays[0]!r} is not an input")
        kinds = input_kinds(self._authority.book)
        if foreign := [item for item in inputs if item.stored_name not in kinds]:
            raise BadInputError(f"this game has no feature that takes {foreign[0]!r}")
        # A pack may have its own copy of the feature that an input's class was imported from.
        own = ((item, kinds[item.stored_name]) for item in inputs)
        self._host.submit([item if type(item) is kind else kind(*input_as_data(item)[1:]) for item, kind in own])

    @property
    def inputs(self) -> dict[str, type[Input]]:
        """The classes of the features' inputs, by their names on the wire."""
        return {kind.action: kind for kind in self._authority.book.inputs.values()}

    def observer(self, who: int) -> Observer:
        """Follows what a player's character perceives. Call its `look` after each step."""
        return Observer(self._open_authority, int(who))

    def host_view(self) -> HostView:
        """Follows all bodies, for a game engine that moves or draws them. Call its `update` after each step."""
        return HostView(self._open_authority)

    def step(self, ticks: int = 1) -> list[Refusal]:
        """Simulate. Returns the inputs that the world did not allow."""
        self._open_authority()
        return [refusal for _ in range(whole("ticks", ticks, 0, LAST_TICK)) for refusal in self._host.step()]

    def save(self, file: PathText | None = None) -> Future[Path]:
        """Save this tick in the background: to `file`, or as the game's next numbered save.

        Call `.result()` to wait for it. That raises `RunError` if it failed.
        """
        authority = self._open_authority()
        return start_save(authority, self._game().next_manual_save() if file is None else Path(file))

    def quicksave(self) -> Future[Path]:
        """`save` to the game's quicksave."""
        return self.save(self._game().folder / QUICKSAVE)

    def load(self, file: PathText) -> None:
        """Go on from a save, on a new branch of the game. If the file is refused, nothing changes."""
        if not self._close.alive:
            raise RunError("this simulation is closed")
        self._authority.store.wait()  # it may be a save that is still being written
        ours = self._authority.context.pack
        theirs = ours if self._host.upgrade_to else pack_of(Path(file))
        if any(
            getattr(theirs, key) != getattr(ours, key) for key in ("rules", "without_rules", "features", "own_features")
        ):
            raise BadInputError(
                f"{file} was played with other features or files of rules than this game; upgrade it first"
            )
        self._host.load(Path(file))
        self._report_upgrade()

    def quickload(self) -> None:
        """`load` the game's quicksave."""
        self.load(self._game().folder / QUICKSAVE)

    def set_workers(self, workers: int) -> None:
        """Workers leave at once, and join as soon as they have started. The hashes do not notice."""
        self._open_authority()
        self._host.set_workers(whole("workers", workers, 0, MAX_WORKERS))

    def wait_for_workers(self, workers: int, seconds: float = 600) -> None:
        """Until so many from other hosts are ready. Without this, each joins at whatever tick it is ready by."""
        self._open_authority()
        if not self._host.cluster:
            raise BadInputError("no worker can join a simulation that has no cluster")
        self._host.dispatcher.wait_for_guests(whole("workers", workers, 0, MOST_GUESTS), seconds)

    @property
    def workers(self) -> int:
        """How many worker processes shared the last tick."""
        return len(self.shards)

    @property
    def shards(self) -> list[Shard]:
        """The name of each of those, and its share of the live characters."""
        return self._host.dispatcher.shards

    @property
    def budgets(self) -> dict[str, int]:
        """Of the live tiers, with any change that waits for the next tick."""
        ledger = self._authority.characters.ledger
        budgets = {"active": int(ledger.active_budget), "background": int(ledger.background_budget)}
        for item in self._authority.waiting:
            if isinstance(item, SetBudgets):
                budgets |= {name: budget for name, budget in vars(item).items() if budget is not None}
        return budgets

    @property
    def worker_restarts(self) -> int:
        """How many workers have been lost so far."""
        return self._host.dispatcher.restarts

    @property
    def game(self) -> Path | None:
        """The folder that it is kept in, if any."""
        return self._host.game.folder if self._host.game else None

    @property
    def work(self) -> dict[str, int]:
        """What the rules have done since the start or the last load: moves, sightings and so on."""
        return dict(zip(Work.dtype.names or (), self._host.coordinator.work, strict=True))

    @property
    def limits(self) -> dict[str, int]:
        """How often each limit has been hit since the start or the last load. Those that have not been are left out."""
        return dict(sorted(self._host.coordinator.limits.items()))

    @property
    def _authority(self) -> Authority:
        return self._host.authority

    def _open_authority(self) -> Authority:
        if not self._close.alive:
            raise RunError("this simulation is closed")
        if not self._host.sound:
            raise RunError(f"this simulation stopped half-way through tick {self.tick}")
        return self._host.authority

    def _game(self) -> Game:
        if not self._host.game:
            raise BadInputError("this simulation has no game folder, so a save needs a file name")
        return self._host.game

    def _reconcile(self, given: dict[str, int]) -> None:
        """Budgets can change in a game that has begun. What it was made from cannot."""
        authority, budgets = self._authority, self.budgets
        if changed := {name: given[name] for name, budget in budgets.items() if given.get(name, budget) != budget}:
            self._host.submit([SetBudgets(**changed)])
        for name, count in authority.began_with.items():
            if given.get(name, count) != count:
                log.warning("this game began with %s=%d, and %d applies only to a new one", name, count, given[name])

    def _report_upgrade(self) -> None:
        upgrade, backup, self._host.backup = self._host.upgrade, self._host.backup, None
        if upgrade and upgrade.changes:
            log.warning("upgraded: %s%s", ", ".join(upgrade.changes), f"; the backup is {backup}" * bool(backup))
        for note in upgrade.not_carried if upgrade else ():
            log.warning("not carried: %s", note)


def _opened(
    source: Path | None, pack: PathText | None, level: Mapping[str, Any] | None, rules: Rules, upgrade: bool
) -> tuple[LoadedPack | None, Rulebook]:
    """The pack that is to be played, unless it is the one that `source` keeps, and the rules."""
    if upgrade and pack is None:
        raise BadInputError("to upgrade, name the pack (--pack)")
    if source is None or upgrade:
        return (loaded := open_pack(pack, level)), rules_of(loaded, rules)
    kept = pack_of(source)
    named = open_pack(pack) if pack is not None and (kept.rules or kept.own_features or Path(pack).exists()) else None
    book = rules_of_game(kept, named, rules)
    if pack is not None and not (named and is_current(pack_of(source, named.features), named.pack)):
        log.warning("this game keeps the pack that it began with, which is not what %s holds now; see --upgrade", pack)
    return None, book


def _report_fractions(book: Rulebook, *, is_stored: bool) -> None:
    """A game that has been played with such a rule still opens."""
    if (found := "\n".join(fractions_in(book.rules))) and not is_stored:
        raise BadInputError(found)
    if found:
        log.warning("%s", found)


def stopwatch_of(simulation: Simulation) -> Stopwatch:
    """The last tick's times, for the engine's own tools."""
    return simulation._host.coordinator.stopwatch


def host_of(simulation: Simulation) -> Host:
    """For the server, which journals its players' sequence numbers."""
    simulation._open_authority()
    return simulation._host


def attend_workers(simulation: Simulation) -> None:
    """Lets workers start and leave while nothing ticks."""
    simulation._host.dispatcher.attend()


def wait_until_started(simulation: Simulation) -> None:
    """For the workers that `set_workers` has added."""
    simulation._host.dispatcher.wait_for_all()
