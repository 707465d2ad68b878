"""Sites: the places, zones and spawn points of drawn locations, found by name."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ...state.characters import FIRST_LOCATION, REGION_SIZE
from ...state.spots import spot_at
from ..reading.findings import suggest
from ..schema.drawn_maps import DrawnPlace, Location, Zone
from ..schema.fields import SiteName
from ..schema.pack import Pack
from .walkable_areas import Survey, Surveys, squared


class Site(NamedTuple):
    location: str
    z: int
    zone: Zone  # a `DrawnPlace`, if it is one
    place: int  # its id, or 0


class NoSuchSiteError(Exception):
    pass


def location_region(pack: Pack, key: str) -> int:
    return FIRST_LOCATION + list(pack.locations).index(key)


def places_of(location: Location) -> Iterator[tuple[str, int, DrawnPlace]]:
    """Name, z and place, in the order of their ids."""
    return ((name, z, place) for z, floor in location.levels.items() for name, place in floor.places.items())


def place_named(pack: Pack, name: str) -> int:
    """The id of the first drawn place with this name, or 0."""
    for key, location in pack.locations.items():
        for number, (other, _, _) in enumerate(places_of(location), 1):
            if other == name:
                return location_region(pack, key) * REGION_SIZE + number
    return 0


class Sites:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._surveys: dict[str, Surveys] = {}

    def find(self, name: SiteName, location: str | None = None) -> Site:
        if not isinstance(name, str):
            if not location and len(self._pack.locations) != 1:
                raise NoSuchSiteError("say which `location` this is in")
            key = location or next(iter(self._pack.locations))
            return Site(key, self._pack.locations[key].z, Zone.model_construct(x=name[0], y=name[1]), 0)
        found = [site for site in self._named.get(name, ()) if location in (None, site.location)]
        if not found and name in self._named:
            raise NoSuchSiteError(
                f"{name!r} is in {self._named[name][0].location}, not in {location}; choose one there"
            )
        if not found:
            where = f" in {location}" if location else ""
            raise NoSuchSiteError(
                f"there is no place, zone or spawn point named {name!r}{where}{suggest(name, self._named)}"
            )
        if found[0].location != found[-1].location:
            raise NoSuchSiteError(
                f"{found[0].location} and {found[-1].location} both have a {name!r}; say which `location`"
            )
        return found[0]

    def spot(self, site: Site) -> int:
        """Where to stand in it, or 0 if nobody can."""
        middle = self.survey(site.location, site.z).middle_of(site.zone)
        return self.spot_at(site.location, site.z, *middle) if middle else 0

    def spot_at(self, location: str, z: int, x: int, y: int) -> int:
        """The north-west tile of a metre."""
        return spot_at(2 * x, 2 * y, z, location_region(self._pack, location) - FIRST_LOCATION + 1)

    def survey(self, key: str, z: int) -> Survey:
        return self._surveyed(key)[z]

    def wing(self, site: Site) -> tuple[str, int]:
        """Equal for two sites if a way leads between them within their location."""
        middle = self.survey(site.location, site.z).middle_of(site.zone)
        return site.location, self._surveyed(site.location).wing_at(site.z, middle) if middle else -1

    def _surveyed(self, key: str) -> Surveys:
        if key not in self._surveys:
            self._surveys[key] = Surveys(squared(self._pack.locations[key]), self._pack.palette)
        return self._surveys[key]

    @cached_property
    def _named(self) -> dict[str, list[Site]]:
        named = defaultdict(list)
        for key, location in self._pack.locations.items():
            for number, (name, z, place) in enumerate(places_of(location), 1):
                named[name].append(Site(key, z, place, location_region(self._pack, key) * REGION_SIZE + number))
            for z, floor in location.levels.items():
                for name, zone in (floor.zones | floor.spawn_zones).items():
                    named[name].append(Site(key, z, zone, 0))
        return named
