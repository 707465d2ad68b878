"""What can be read of a world, whether it is running or saved."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from copy import copy
from types import ModuleType
from typing import Any, NamedTuple, Self

from ..compat.aliases import PANELS, VesselState
from ..coordinator.authority import Authority
from ..coordinator.feature_hooks import FeatureWorld, logging_failure
from ..coordinator.persistence.save_diff import Difference, differences
from ..coordinator.tiers.anchors import start_spot
from ..state.characters import Absentee, Control
from ..state.clock import MINUTES_PER_DAY, clock_text
from ..state.errors import BadInputError
from ..state.features.inputs import position
from ..state.spots import Position, position_of, spot_at, z_of
from ..state.tables.components import Component
from ..state.tables.records import Array
from ..world.map.regions import region_at
from .briefs import brief_of
from .days import DayTeller, Episode
from .maps import Map
from .minds import Minds
from .overlays import OverlayState, overlays_of
from .table_reader import LIVE, Reader, TierChoice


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


class View(ABC):
    """What can be read of a world, whether it is running or saved."""

    @property
    @abstractmethod
    def _authority(self) -> Authority: ...

    @abstractmethod
    def _open_authority(self) -> Authority:
        """The same, for whoever needs the store and a state that is whole."""

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def seed(self) -> int:
        return self._authority.context.seed

    @property
    def title(self) -> str:
        """The pack's `name`."""
        return self._authority.context.pack.name

    @property
    def tick(self) -> int:
        return self._authority.tick

    @property
    def clock(self) -> str:
        """Such as `day 1, 07:45`."""
        return self.clock_at(self.tick)

    def clock_at(self, tick: int) -> str:
        return clock_text(self._authority.runner.minute_at(tick))

    def ticks_until(self, when: str) -> int:
        """Until it is next a clock time, such as `18:30`, or the start of a day phase."""
        pack, per_minute = self._authority.context.pack, self.ticks_per_minute
        if (minute := pack.minute_at(when)) is None:
            raise BadInputError(f"{when!r} is neither a time such as 18:30 nor one of {', '.join(pack.time.phases)}")
        minutes = (minute - self._authority.runner.minute_at(self.tick) - 1) % MINUTES_PER_DAY + 1
        return minutes * per_minute - self.tick % per_minute

    @property
    def ticks_per_minute(self) -> int:
        return self._authority.runner.ticks_per_minute

    @property
    def hash(self) -> str:
        """Of all state. Equal seeds, packs, rules and inputs give equal hashes on every tick."""
        return f"{self._authority.hash:016x}"

    def hash_from_scratch(self) -> str:
        """The same, recomputed from every row rather than kept up by diffs."""
        return f"{self._open_authority().hash_from_scratch():016x}"

    @property
    def tiers(self) -> Tiers:
        authority = self._authority
        npcs = int((authority.characters.active.column(Control)["controller"] == 0).sum())
        return Tiers(
            npcs,
            len(authority.characters.background),
            authority.characters.ledger.saved,
            authority.characters.ledger.over_budget,
        )

    @property
    def transitions(self) -> Transitions:
        """Totals since the game began."""
        return Transitions(*(getattr(self._authority.characters.ledger, name) for name in Transitions._fields))

    @property
    def activities(self) -> list[str]:
        """The names that `activity` columns count into. -1 is walking, or standing idle."""
        return list(self._authority.context.pack.activities)

    @property
    def components(self) -> dict[str, list[str]]:
        """The columns of each component that the game has, by the names that `table` takes."""
        return {name: [column.name for column in one.columns] for name, one in self._authority.book.by_name.items()}

    def table(self, component: str | type[Component], tiers: TierChoice = LIVE) -> Array:
        """A copy of a component's rows as a NumPy structured array, in order of `id`, each with its owner's `tier`."""
        return Reader(self._open_authority()).table(component, tiers)

    def character(self, who: int) -> dict[str, Any]:
        """Everything about one character in any tier, as plain data with names in place of numbers."""
        return Reader(self._open_authority()).character(int(who))

    def map(self, at: Position | tuple[int, ...] | None = None) -> Map:
        """The floor of the region that holds `at`, or the one where the game began, as it is now."""
        region = region_at(spot := start_spot(self._authority.context) if at is None else spot_at(*position(at)))
        if region not in self._authority.context.loaded_map.regions:
            raise BadInputError(f"nothing has been built at {tuple(at or ())}")
        ground = self._open_authority().ground
        corners = [corner for z in ground.landscape.floors(region) for corner in ground.landscape.corners_on(region, z)]
        return Map(copy(ground.landscape), region, self.seed, z_of(spot), ground.kept(corners))

    @property
    def overlays(self) -> list[OverlayState]:
        """All damage, shocks and annexes so far, in order."""
        return overlays_of(self._authority)

    @property
    def vessels(self) -> dict[str, VesselState]:
        """Where each is, if the game has the vessels feature."""
        return {row.pop("vessel"): VesselState(**row) for row in self.panels().get(PANELS["vessels"], [])}

    @property
    def features(self) -> dict[str, ModuleType]:
        """The game's features, each as its module: `world.features["farming"].Harvest` is a class of a pack's own."""
        return dict(self._authority.book.features.modules)

    def panels(self) -> dict[str, list[dict[str, Any]]]:
        """What the features show the inspector of the world, by title."""
        found, world = dict[str, list[dict[str, Any]]](), FeatureWorld(self._authority)
        for feature in self._authority.book.features:
            with logging_failure(feature):
                found |= {title: panel(world) for title, panel in feature.panels.items()}
        return found

    @property
    def gates(self) -> dict[str, tuple[Position, Position]]:
        """The two ends of each."""
        pairs = zip(self._authority.context.pack.gates, self._authority.ground.gates.pairs.tolist(), strict=False)
        return {key: (position_of(one), position_of(other)) for key, (one, other) in pairs}

    @property
    def loaded_chunks(self) -> int:
        """Of generated maps."""
        return len(self._authority.tables.chunks)

    def minds(self) -> Minds:
        """For asking who believes what, and why."""
        return Minds(self._open_authority())

    def day(self, who: int, day: int) -> list[Episode]:
        """What someone did on one of the last eight days, counting from 1, and why: each with a sentence."""
        return DayTeller(self._open_authority(), int(who)).episodes(day)

    def brief(self, npc: int, listener: int) -> dict[str, Any]:
        """All that a language model may use to speak as `npc` to `listener`, as plain data. Its `text` is the prompt.

        What they do not know, or would not say, is not in it, and their lies stand in place of the truth.
        """
        return brief_of(self._open_authority(), int(npc), int(listener))

    def place_name(self, place: int) -> str:
        """As it stands in a sentence, such as "the Blue Anchor" or "12 Mill Street"."""
        return self._authority.place_names.of(int(place)).phrase

    @property
    def cast(self) -> dict[str, int]:
        """The id of each part in the pack that someone plays."""
        return {key: member.resident for key, member in self._authority.context.pack.cast.items() if member.resident}

    @property
    def playable(self) -> dict[str, int]:
        """The parts that a player may take."""
        return {key: who for key, who in self.cast.items() if self._authority.context.pack.cast[key].playable}

    @property
    def starts(self) -> list[str]:
        """The ways in which a new character can begin. The first is the default."""
        return list(self._authority.context.pack.starts)

    @property
    def appearance(self) -> dict[str, list[str]]:
        """The traits that a new character can choose, and the values of each."""
        return {trait: list(values) for trait, values in self._authority.context.pack.appearance.items()}

    @property
    def players(self) -> dict[int, bool]:
        """The players' characters, and for each whether someone is at the controls."""
        found: dict[int, bool] = {}
        for table in self._authority.characters.active, self._authority.characters.background:
            controls = table.column(Control)
            slots = controls["owned"].nonzero()[0]
            found |= dict(zip(table.ids[slots].tolist(), (controls["controller"][slots] != 0).tolist(), strict=True))
        frozen = self._authority.tables.absentees
        found |= dict.fromkeys(frozen.ids[frozen.column(Absentee)["owned"] != 0].tolist(), False)
        return dict(sorted(found.items()))

    def differences(self, other: "View") -> Iterable[Difference]:
        """Every cell in which the two differ: `a` is this one's value, and `b` the other's."""
        return differences(self._open_authority(), other._open_authority())


def authority_of(view: View) -> Authority:
    """For the engine's own tools. It is not part of the public face."""
    return view._open_authority()
