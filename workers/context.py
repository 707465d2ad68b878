"""What rules run against, in the coordinator as in a worker: the pack as arrays, the map and the rosters."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..content.lookup.catalog import Catalog, build_catalog
from ..content.lookup.clothes_and_shocks import ClothesAndShocks, build_clothes_and_shocks
from ..content.lookup.script import Script, ScriptBuilder
from ..content.lookup.tunings import tuning_records
from ..content.schema.pack import Pack
from ..state.rosters import Rosters, rosters_of
from ..state.rules.rulebook import Rulebook
from ..state.rules.runner import Runner
from ..state.rules.tuning import SightTuning, TierTuning, Tuning
from ..state.tables.records import Array, Record, as_ints
from ..world.gear_lookup import Gear, build_gear
from ..world.generator.filling import Filler
from ..world.map.atlas import Atlas
from ..world.map.loaded_map import LoadedMap
from ..world.map.palette import Palette
from ..world.map.passages import Gates, gates_between
from ..world.map.place_names import PlaceNames
from ..world.map.plans import Region
from ..world.navigation.routes import Router
from ..world.overlays.shocks import Shocks


class Context:
    def __init__(self, book: Rulebook, pack: Pack, seed: int) -> None:
        self.book, self.pack, self.seed = book, pack, seed
        self.loaded_map = LoadedMap(Palette(pack))
        self.place_names = PlaceNames(pack, self.loaded_map.regions.get)
        self.filler, writer = Filler(pack, self.loaded_map.palette), ScriptBuilder(pack)
        self.shared: dict[type, Any] = tuning_records(pack, book.tunings, writer)
        self.tiers: TierTuning = self.shared[TierTuning][0]
        self.sight: SightTuning = self.shared[SightTuning][0]
        self.gear = self.shared[Gear] = build_gear(
            pack, self.loaded_map.palette, writer, self.sight, book.verbs.values()
        )
        self.shared[Script], self.sites = writer.script(), writer.sites
        self.catalog = self.shared[Catalog] = build_catalog(pack, seed, keeps_history=book.keeps_history)
        self.shared |= {
            ClothesAndShocks: build_clothes_and_shocks(pack),
            Gates: gates_between(np.zeros((0, 2), np.int64)),
        }
        self.shared |= {kind: kind.from_pack(pack) for kind in (Shocks, *book.lookups)}
        self.runner = Runner(book, self.shared, seed, pack.minute_at(pack.time.start) or 0, pack.time.ticks_per_minute)
        self.rosters = rosters_of(as_ints([]), as_ints([]))
        self.reshape([], {})

    @property
    def rosters(self) -> Rosters:
        rosters: Rosters = self.shared[Rosters]
        return rosters

    @rosters.setter
    def rosters(self, rosters: Rosters) -> None:
        self.shared[Rosters] = rosters

    def lookup(self, kind: Any) -> Any:
        """What a rule that asks for `kind` is given. A tuning or lookup that no rule asks for is made now."""
        if kind is Pack:
            return self.pack
        if kind not in self.shared:
            is_tuning = issubclass(kind, Tuning)
            self.shared |= (
                tuning_records(self.pack, [kind], ScriptBuilder(self.pack))
                if is_tuning
                else {kind: kind.from_pack(self.pack)}
            )
        return self.shared[kind][0] if issubclass(kind, Record) else self.shared[kind]

    def reshape(self, regions: list[Region], chunks: Mapping[int, Array | None]) -> None:
        if regions:
            self.loaded_map.add(regions)
        self.loaded_map.change(chunks)
        self.shared |= {Atlas: self.loaded_map.atlas, Router: self.loaded_map.router}
