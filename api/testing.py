"""Try one rule or feature on a few hand-made characters. Nothing is compiled, so a test takes milliseconds."""

import json
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, wraps
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any, TypeVar, cast

import numpy as np

from ..compat.aliases import LATER_RULES
from ..content.extending import merged
from ..content.loader import LoadedPack
from ..content.reading.findings import check_name
from ..coordinator.authority import Authority
from ..coordinator.cast_ids import with_cast
from ..coordinator.feature_hooks import FeatureWorld, run_hooks
from ..coordinator.inputs.resolve import resolve
from ..coordinator.inputs.types import Refusal
from ..coordinator.limit_counts import LimitCounts
from ..coordinator.mail.delivery import send_all
from ..coordinator.views.memory_updates import update_player_memory
from ..protocol.replies import Observation
from ..state.characters import Body, Control, Controller, Me, Presence, Tier, Whereabouts
from ..state.compiling.kernels import without_compiling
from ..state.errors import BadInputError
from ..state.features.feature import Features
from ..state.features.inputs import Input
from ..state.history import History, Occurrence
from ..state.mail.letter_kinds import LetterKind
from ..state.mail.letters import Letter, Outbox
from ..state.plan_log import PlanLog
from ..state.rosters import rosters_of
from ..state.rules.declaration import Rule, When
from ..state.rules.rulebook import Rulebook
from ..state.spots import Position, shifted, spot_at
from ..state.tables.components import Component
from ..state.tables.layout import Batch
from ..state.tables.records import as_ints, rows_in_bytes
from ..storage.store import Store
from ..workers.active.step import step_active
from ..workers.background.step import step_background
from ..workers.minute_step import step_minute
from ..world.map.regions import place_at
from .packs import PathText, open_pack, rulebook
from .player_view import Observer
from .table_reader import Reader
from .world import World

F = TypeVar("F", bound=Callable[..., Any])
Columns = Mapping[str, int | Position]

_ROOM = {
    "extends": "base",
    "schedules": {"day": [{"from": "0:00", "at": "home", "do": "rest"}]},
    "roles": {"resident": {"schedule": "day"}},
    "locations": {
        "room": {
            "tiles": ["F" * 12] * 6,
            "places": {
                kind: {"kind": kind, "x": 4 * number, "y": 0, "width": 4, "height": 4}
                for number, kind in enumerate(("home", "work", "social"))
            },
        }
    },
}


def _uncompiled(method: F) -> F:
    @wraps(method)
    def run(*arguments: Any, **named: Any) -> Any:
        with without_compiling():
            return method(*arguments, **named)

    return cast(F, run)


class Sandbox:
    """A world of only the characters that are added, in which only the named rules and features run.

    Each of `what` is a rule, or the name of a rule or of a feature. `choose_plan` comes with shipped ones that need it.
    `pack` is a pack's folder with a drawn location, or
    keys of `pack.yaml` to change in the usual one: `base`, with an open room of 24 by 12 tiles that has the places
    `home`, `work` and `social` along its north side. Nobody changes tier, and mail is delivered as in a real game.
    """

    @_uncompiled
    def __init__(self, *what: Rule | str, pack: PathText | Mapping[str, Any] | None = None, seed: int = 1) -> None:
        is_folder = pack is not None and not isinstance(pack, Mapping)
        loaded = open_pack(cast(PathText, pack)) if is_folder else _pack_with(json.dumps(pack or {}))
        if not loaded.pack.locations:
            raise BadInputError("a sandbox needs a pack with a drawn location")
        known = rulebook(None, loaded).rules
        named = [rule for one in what for rule in _rules_named(one, known, loaded.features)]
        names = {rule.stored_name for rule in named}
        named += [rule for rule in known if names.intersection(LATER_RULES.get(rule.stored_name, ()))]
        rules = [rule.interpreted() for rule in sorted(dict.fromkeys(named), key=lambda rule: rule.order)]
        self._authority = authority = Authority(
            Rulebook(rules, loaded.features), with_cast(loaded.pack, seed), seed, Store()
        )
        weakref.finalize(self, authority.store.close)
        self._reader, self._observers = Reader(authority), dict[int, Observer]()
        self._inputs: list[Input] = []
        self.letters: list[Any] = []  # all that the rules have sent
        self.occurrences: list[Any] = []  # all that they have put in the history
        self.limits = LimitCounts()  # how often each has been hit
        authority.world.fit_all(0)
        authority.ground.derive()
        for district in authority.ground.gates.districts():
            authority.ground.open(district)
        authority.ground.gates.join_fixed()
        run_hooks(authority, "on_start")
        run_hooks(authority, "on_load")

    @property
    def tick(self) -> int:
        return self._authority.tick

    @property
    def world(self) -> World:
        """As a feature's inputs and hooks are handed it."""
        return FeatureWorld(self._authority)

    @property
    def features(self) -> dict[str, ModuleType]:
        """The pack's features, each as its module, for the classes of a pack's own inputs and letters."""
        return dict(self._authority.book.features.modules)

    @_uncompiled
    def place(self, name: str) -> int:
        """The id of one of the pack's places."""
        return self._authority.context.sites.find(name).place

    @_uncompiled
    def add(
        self,
        at: str | tuple[int, int] = (0, 0),
        *,
        player: bool = False,
        background: bool = False,
        **components: Columns | list[Columns],
    ) -> int:
        """Add a character on a tile or at a place of the first location, and return their id.

        Each keyword is a component, in lower case, with the columns to set, or a list of those for its rows. The rest
        have their defaults: no birth rule has run. They are Active unless `background`.
        """
        characters, context = self._authority.characters, self._authority.context
        table, who = characters.background if background else characters.active, characters.ledger.last_joined + 1
        first = next(iter(context.pack.locations))
        spot = (
            context.sites.spot(context.sites.find(at))
            if isinstance(at, str)
            else shifted(context.sites.spot_at(first, context.pack.locations[first].z, 0, 0), *at)
        )
        batch, place = (
            Batch(table.layout, as_ints([who]), table.layout.blank(1)),
            place_at(context.loaded_map.atlas, spot),
        )
        body, where, control = batch[Body][0], batch[Whereabouts][0], batch[Control][0]
        batch[Me]["id"], batch[Presence]["tier"] = who, Tier.BACKGROUND if background else Tier.ACTIVE
        body.at, body.place, body.placed = spot, place, 1
        where.place, where.destination, where.origin, where.target = place, place, spot, spot
        control.controller, control.owned = Controller.INPUTS * player, player
        self._fill(batch, components)
        table.insert(batch.ids, batch.words)
        characters.move(batch.ids, 0, where.place)
        characters.ledger.last_joined = who
        characters.world.commit()
        return who

    @_uncompiled
    def set(self, who: int, **components: Columns | list[Columns]) -> None:
        """Change columns by hand, as in `add`."""
        characters, ids = self._authority.characters, as_ints([who])
        table = characters.active if who in characters.active else characters.background
        left = (batch := table.checkout(ids))[Whereabouts][0].place
        self._fill(batch, components)
        table.commit(batch)
        characters.move(ids, left, batch[Whereabouts]["place"])

    @_uncompiled
    def get(self, who: int, component: str | type[Component]) -> Any:
        """A copy of a character's row, or a list of the rows that are in use. `who` is `WORLD` for the world's."""
        kind = self._reader.component(component)
        rows = (self._authority.world if kind.of_world else self._reader.whole(who))[kind].copy()[0]
        return rows if kind.owned_rows is None else [row for row in rows if row[0]]

    @_uncompiled
    def send(self, kind: type[LetterKind], sender: int, recipient: int, **columns: int) -> None:
        """Put a letter in an inbox, for the recipient's next minute."""
        slots = {kind.slots[name]: value for name, value in columns.items()}
        letter = Letter.array(sender=sender, recipient=recipient, kind=kind.kind, **slots)
        send_all(self._authority.characters, self._authority.post, letter.tobytes())

    def sent(self, kind: type[LetterKind]) -> list[tuple[int, int]]:
        """The sender and the recipient of each letter of this kind that the rules have sent."""
        return [(letter.sender, letter.recipient) for letter in self.letters if letter.kind == kind.kind]

    def submit(self, *inputs: Input) -> None:
        """Queue inputs for the next `step`."""
        for item in inputs:
            item.check(self._authority.context.pack)
        self._inputs += inputs

    @_uncompiled
    def step(self, ticks: int = 1) -> list[Refusal]:
        """Run whole ticks: inputs, world rules, and each character's rules. Returns the inputs that were refused."""
        authority, refusals = self._authority, []
        characters, runner, world = authority.characters, authority.runner, authority.world
        for _ in range(ticks):
            runner.begin(runner.tick + 1)
            inputs, self._inputs = self._inputs, []
            refusals += resolve(authority, inputs)
            with self._moving():
                everyone, queued = self._everyone(), authority.post.queue.take_due()
                step_active(runner, characters.active, everyone, world, None, queued)
                step_background(runner, characters.background, everyone, world, queued)
            update_player_memory(characters, authority.post, authority.memory)
        return refusals

    @_uncompiled
    def minutes(self, count: int = 1) -> None:
        """Jump a game-minute at a time, and run only the once-a-minute rules. It is much faster than `step`."""
        authority = self._authority
        characters, runner = authority.characters, authority.runner
        for _ in range(count):
            runner.begin(runner.tick + runner.ticks_per_minute)
            with self._moving():
                everyone = self._everyone()
                for table, when in (
                    (characters.active, When.ACTIVE_MINUTE),
                    (characters.background, When.BACKGROUND_MINUTE),
                ):
                    batch, rows = table.checkout(table.sorted_ids), np.arange(len(table))
                    step_minute(runner, when, batch, everyone, authority.world, rows, Letter.array(0))
                    runner.commit(table, batch, when)

    @_uncompiled
    def run(self, when: When, *, after_minutes: int = 0) -> None:
        """Run the rules of `When.BIRTH` or `When.THAW` for everyone, after jumping the clock on."""
        authority = self._authority
        authority.runner.begin(self.tick + after_minutes * authority.runner.ticks_per_minute)
        with self._moving():
            for table in authority.characters.active, authority.characters.background:
                authority.runner.run(when, batch := table.checkout(table.sorted_ids), None, authority.world)
                authority.runner.commit(table, batch, when)

    @_uncompiled
    def snapshot(self, player: int) -> Observation:
        """What a player is sent now: in full the first time, and then what has changed."""
        if player not in self._observers:
            authority = self._authority
            self._observers[player] = Observer(lambda: authority, player)
        return self._observers[player].look()

    def _everyone(self) -> Batch:
        active = self._authority.characters.active
        return active.checkout(active.sorted_ids, minds=False)

    @contextmanager
    def _moving(self) -> Iterator[None]:
        """Afterwards, the rosters are as the rules have left people, and their mail is delivered."""
        yield
        authority = self._authority
        live = authority.characters.active, authority.characters.background
        places = np.concatenate([table.column(Whereabouts)["place"] for table in live])
        authority.context.rosters = rosters_of(places, np.concatenate([table.ids for table in live]))
        self.limits.add(authority.runner.take_hits(), self.tick)
        self.occurrences += list(rows_in_bytes(authority.runner.take(History), Occurrence))
        authority.runner.take(PlanLog)
        if raw := authority.runner.take(Outbox):
            send_all(authority.characters, authority.post, raw)
            self.letters += list(authority.post.letters)

    def _fill(self, batch: Batch, components: Mapping[str, Columns | list[Columns]]) -> None:
        for name, given in components.items():
            component = self._reader.component(name)
            rows = batch[component][0] if component.owned_rows else batch[component]
            for number, columns in enumerate(given if isinstance(given, list) else [given]):
                for column, value in columns.items():
                    check_name(f"column of {name} named", column, component.dtype.names or ())
                    rows[column][number] = spot_at(*value) if isinstance(value, Position) else value


@cache
def _pack_with(changes: str) -> LoadedPack:
    with TemporaryDirectory(prefix="reachsim-") as folder:
        Path(folder, "pack.yaml").write_text(json.dumps(merged(_ROOM, json.loads(changes))))
        return open_pack(folder)


def _rules_named(what: Rule | str, known: Sequence[Rule], features: Features) -> Sequence[Rule]:
    if isinstance(what, Rule):
        return [what]
    if what in features.modules:
        rules: Sequence[Rule] = features.modules[what].feature.rules
        return rules
    check_name("feature or rule", what, [*features.modules, *(name for rule in known for name in rule.names)])
    return [rule for rule in known if what in rule.names]
