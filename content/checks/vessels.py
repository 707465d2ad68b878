"""What the schema cannot see in a pack's gates and vessels."""

from collections import Counter
from collections.abc import Iterator

from ..lookup.gate_ends import End, ends_of
from ..lookup.sites import NoSuchSiteError, Sites, places_of
from ..lookup.walkable_areas import Surveys, squared
from ..reading.findings import Finding, not_a_time, suggest, under
from ..schema.drawn_maps import Passage, PlaceKind
from ..schema.generated_maps import Districts
from ..schema.pack import Pack
from ..schema.vessels import MAX_BERTHS, Vessel


def transport_errors(pack: Pack) -> Iterator[Finding]:
    sites, berths = Sites(pack), Counter[object]()
    for end in ends_of(pack):
        berths[end.at, end.district] += 1
        yield from under(end.path, _end(pack, sites, end, berths[end.at, end.district]))
    for key, names in pack.gates.items():
        if len({name if name in pack.generated else _location(sites, name) or name for name in names}) == 1:
            yield ("gates", key), "both ends are on one map; a gate joins two"
    for key, vessel in pack.vessels.items():
        yield from under(("vessels", key), _vessel(pack, vessel))


def beyond_the_edge(districts: Districts, district: tuple[int, int]) -> Iterator[Finding]:
    if districts.rings is not None and max(map(abs, district)) > districts.rings:
        yield ("district",), f"it is beyond the edge of a map with `rings: {districts.rings}`"


def _location(sites: Sites, name: str) -> str | None:
    try:
        return sites.find(name).location
    except NoSuchSiteError:
        return None


def _end(pack: Pack, sites: Sites, end: End, count: int) -> Iterator[Finding]:
    """`count` is how many ends so far are in the same place."""
    if districts := pack.generated.get(end.at):
        yield from beyond_the_edge(districts, end.district)
        if not districts.terminal:
            yield (), f"{end.at} has no `terminal` for it to stand in; give it one"
        if count > MAX_BERTHS:
            yield (), f"a terminal holds {MAX_BERTHS} gates and docks, and this one is full"
        return
    try:
        site = sites.find(end.at)
    except NoSuchSiteError as error:
        yield (), f"there is no generated map named {end.at!r}{suggest(end.at, pack.generated)}, and {error}"
        return
    survey = sites.survey(site.location, site.z)
    if survey.middle_of(site.zone) not in survey.passages(Passage.GATE):
        yield (), f"{end.at!r} is not on a tile with `passage: gate`; draw one there"
    elif count > 1:
        yield (), f"another gate or vessel uses {end.at!r}; give each a tile of its own"


def _vessel(pack: Pack, vessel: Vessel) -> Iterator[Finding]:
    gangways = Surveys(squared(vessel), pack.palette)[vessel.z].passages(Passage.GATE)
    if len(gangways) != 1:
        yield ("tiles",), f"it needs one tile with `passage: gate` for its gangway, and has {len(gangways)}"
    if vessel.idle:
        if any(call.departs for call in vessel.calls) and not all(call.departs for call in vessel.calls):
            yield ("calls",), "give every call a time in `departs`, or none"
    elif len(vessel.calls) < 2:
        yield ("calls",), "it has nowhere to depart for; add a call, or say `idle: true`"
    for number, call in enumerate(vessel.calls):
        if not call.departs and not vessel.idle:
            yield ("calls", number), "it is docked here with no departure; give `departs` a time, or say `idle: true`"
        for place, time in enumerate(call.departs):
            if pack.minute_at(time) is None:
                yield ("calls", number, "departs", place), not_a_time(time, pack.time.phases)
    has_saloon = any(place.kind == PlaceKind.SOCIAL for _, _, place in places_of(vessel))
    if vessel.passengers_per_mille and len(vessel.calls) > 1 and not has_saloon:
        yield ("places",), "its passengers need a place of `kind: social`; add one, or say `passengers_per_mille: 0`"
