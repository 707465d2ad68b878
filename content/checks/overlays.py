"""What the schema cannot see in a pack's damage, shocks and annexes."""

from collections import Counter
from collections.abc import Iterator

from ...state.terrain import DamageStage
from ..lookup.walkable_areas import width_of
from ..reading.findings import Finding, under, unknown
from ..schema.overlays import ANNEX_METRES, VACANT_LOTS, Damage, Shock, ShockKind
from ..schema.pack import Pack
from .gates import beyond_the_edge
from .generated_maps import tile_errors


def overlay_errors(pack: Pack) -> Iterator[Finding]:
    seen: set[str] = set()
    for section in "damage", "shocks", "annexes":
        for key in sorted(seen.intersection(getattr(pack, section))):
            yield (section, key), "damage, shocks and annexes are called up by key, and this one is taken; rename one"
        seen.update(getattr(pack, section))
    for key, damage in pack.damage.items():
        yield from under(("damage", key), _damage(pack, damage))
    for key, shock in pack.shocks.items():
        yield from under(("shocks", key), _shock(pack, shock))
    taken = Counter[tuple[int, int] | None]()
    for key, annex in pack.annexes.items():
        taken[annex.district] += 1
        width, height = (max(map(side, annex.levels.values())) for side in (width_of, lambda floor: len(floor.tiles)))
        if max(width, height) > ANNEX_METRES:
            limit = f"a vacant lot holds {ANNEX_METRES}×{ANNEX_METRES} m at most"
            yield ("annexes", key, "tiles"), f"it is {width}×{height} m, and {limit}"
        if annex.z:
            yield ("annexes", key, "z"), "an annex stands on the ground; put its other floors under `floors`"
        if annex.district and pack.districts:
            yield from under(("annexes", key), beyond_the_edge(pack.districts, annex.district))
            if taken[annex.district] > VACANT_LOTS:
                yield ("annexes", key, "district"), f"a district has {VACANT_LOTS} vacant lots, and they are taken"


def _damage(pack: Pack, damage: Damage) -> Iterator[Finding]:
    yield from unknown(("fact",), damage.fact, pack.facts, "fact")
    if damage.fact in pack.facts and not pack.facts[damage.fact].values:
        yield ("fact",), "the fact for this must have values"
    for stage in DamageStage:
        for part in "floor", "wall", "above":
            name = getattr(getattr(damage, stage.name.lower()), part)
            yield from tile_errors(pack, (stage.name.lower(), part), name)
            if stage == DamageStage.SCAR and name in pack.palette and pack.palette[name].walkable == (part == "wall"):
                yield ("scar", part), "a scar stays for good, so its walls must be solid and its floors walkable"


def _shock(pack: Pack, shock: Shock) -> Iterator[Finding]:
    for key in shock.roles:
        yield from unknown(("roles", key), key, pack.roles, "role")
    for key in shock.factions:
        yield from unknown(("factions", key), key, pack.factions, "faction")
    if sum(shock.factions.values()) > 1000:
        yield ("factions",), "they are per mille, and add up to over 1000"
    if shock.kind == ShockKind.POLITICAL and not shock.factions:
        yield (), "it would change nobody; give it `factions`"
    if shock.kind == ShockKind.ECONOMIC and not any(shock.roles.values()) and shock.means_percent == 100:
        yield (), "it would change nobody; give it `roles` or `means_percent`"
