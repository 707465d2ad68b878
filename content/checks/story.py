"""What the schema cannot see in a pack's story: whether the people, facts and sites that it names exist."""

from collections.abc import Iterator

from ...state.characters import FIRST_DISTRICT, REGION_SIZE
from ...state.rules.tuning import Naming
from ..lookup.script import group_names
from ..lookup.sites import NoSuchSiteError, Site, Sites, location_region, places_of
from ..reading.findings import Finding, suggest, under, unknown
from ..reading.yaml_files import KeyPath
from ..schema.drawn_maps import DrawnPlace, PlaceKind
from ..schema.fields import ANY_VALUE, SiteName
from ..schema.pack import Pack
from ..schema.story import MAX_CUES, THEM, Action, Cue, Dialogue, Event, Gate, Member
from .drawn_maps import is_rectangular

_MEMBER = Naming.MEMBER.value
_OF_TWO_PEOPLE = "confrontation", "closeness", "assault", "killing"
_GOES_WITH = {
    "show": {"location", "at", "value", "loudness"},
    "plant": {"who", "value"},
    "send": {"location", "to", "activity", "minutes"},
    "spawn": {"location", "at"},
    "remove": set(),
    "overlay": {"location", "at", "who"},
    "incite": {"who"},
}


class StoryChecks:
    def __init__(self, pack: Pack) -> None:
        self._pack, self._sites, self._groups = pack, Sites(pack), dict.fromkeys(group_names(pack))

    def errors(self) -> Iterator[Finding]:
        pack = self._pack
        yield from self._factions()
        yield from self._facts()
        yield from self._starts()
        for key, member in pack.cast.items():
            yield from under(("cast", key), self._member(key, member))
        yield from self._parts()
        for key, line in pack.dialogue.items():
            yield from under(("dialogue", key), self._dialogue(line))
        for path, cue in pack.cues.items():
            yield from under(path, self._cue(cue))
        if len(pack.cues) > MAX_CUES:
            yield ("events",), f"there are {len(pack.cues)} events and monologue lines; the limit is {MAX_CUES}"

    def _factions(self) -> Iterator[Finding]:
        factions = self._pack.factions
        for key, faction in factions.items():
            for other in faction.regard:
                yield from unknown(("factions", key, "regard", other), other, factions, "faction")
        if (total := sum(faction.per_mille for faction in factions.values())) > 1000:
            yield ("factions",), f"their `per_mille` add up to {total}; lower them to 1000 or less"

    def _facts(self) -> Iterator[Finding]:
        pack = self._pack
        for key, fact in pack.facts.items():
            path = "facts", key
            if ":" in key or key == "whereabouts":
                yield path, "a fact's key cannot be `whereabouts`, or hold the colon that introduces a subject"
            if len(set(fact.values)) < len(fact.values):
                yield (*path, "values"), "a value is listed twice; remove one"
            yield from unknown((*path, "about"), fact.about, pack.cast, _MEMBER)
            yield from self._people((*path, "known_by"), fact.known_by)
            if fact.lead and not fact.values:
                yield (*path, "lead"), "a lead needs `values`, of which new characters believe the last"
        for what, name in pack.news:
            yield from unknown(("news", what), name, pack.facts, "fact")
            if name in pack.facts and bool(pack.facts[name].values) != (what not in _OF_TWO_PEOPLE):
                wanted = "`values: []`, since its value is a person" if pack.facts[name].values else "values"
                yield ("news", what), f"the fact for this must have {wanted}"

    def _starts(self) -> Iterator[Finding]:
        pack = self._pack
        for key, start in pack.starts.items():
            path = "starts", key
            if key in pack.cast:
                yield path, "a member of the cast has this key too, and players choose either by key; rename one"
            yield from unknown((*path, "role"), start.role, pack.roles, "role")
            yield from unknown((*path, "faction"), start.faction, pack.factions, "faction")
            yield from unknown((*path, "location"), start.location, pack.locations, "location")
            yield from self._claims((*path, "knows"), start.knows, held=True)
            yield from self._site((*path, "at"), start.at, start.location)

    def _member(self, key: str, member: Member) -> Iterator[Finding]:
        pack = self._pack
        if key == THEM:
            yield (), "in events, `them` is whoever set one off; choose another key"
        if [member.home, member.nearest, member.resident].count(None) != 2:
            yield (), "give one of `home`, `nearest` and `resident`"
        elif not member.home and (member.work or member.haunt):
            yield (), "only someone with a `home` can be given `work` or a `haunt`"
        yield from unknown(("role",), member.role, pack.roles, "role")
        yield from unknown(("faction",), member.faction, pack.factions, "faction")
        yield from unknown(("location",), member.location, pack.locations, "location")
        yield from self._claims(("knows",), member.knows, held=True)
        for other in member.relationships:
            yield from unknown(("relationships", other), other, pack.cast, _MEMBER)
        for trait, value in member.appearance.items():
            yield from unknown(("appearance", trait), trait, pack.appearance, "trait")
            yield from unknown(("appearance", trait), value, pack.appearance.get(trait, [value]), trait)
        home = self._found(member.home, member.location)
        for what in "home", "work", "haunt":
            name, location = getattr(member, what), member.location or (home.location if home else None)
            if not (site := self._found(name, location)):
                yield from self._site((what,), name, location)
            elif not isinstance(site.zone, DrawnPlace) or (what == "home" and site.zone.kind != PlaceKind.HOME):
                yield (what,), f"{name!r} must be under `places`" + ", with `kind: home`" * (what == "home")
            elif home and site.z != home.z and self._sites.wing(site) != self._sites.wing(home):
                yield (what,), f"{name!r} is on another floor than their home, and no stairs or lift lead there"

    def _parts(self) -> Iterator[Finding]:
        pack, taken = self._pack, dict[tuple[str, int], str]()
        housed = {
            location_region(pack, key): sum(place.residents for _, _, place in places_of(location))
            for key, location in pack.locations.items()
        }
        for key, member in pack.cast.items():
            for how in "nearest", "resident":
                if (who := getattr(member, how)) and (first := taken.setdefault((how, who), key)) != key:
                    yield ("cast", key, how), f"{first} is this resident already; choose another"
            region, index = divmod(member.resident or 0, REGION_SIZE)
            count = pack.districts.residents if pack.districts and region >= FIRST_DISTRICT else housed.get(region, 0)
            if member.resident and not 1 <= index <= count:
                yield ("cast", key, "resident"), "no resident has this id; `nearest: 1` chooses one without it"

    def _dialogue(self, line: Dialogue) -> Iterator[Finding]:
        yield from self._gate(line)
        yield from unknown(("asked",), line.asked, self._pack.facts, "fact")
        yield from self._claims(("claims",), line.claims)
        if len(line.claims) > 1:
            yield ("claims",), "a line makes one claim; remove the others"

    def _cue(self, cue: Cue) -> Iterator[Finding]:
        yield from self._gate(cue)
        yield from unknown(("location",), cue.location, self._pack.locations, "location")
        yield from self._site(("enters",), cue.enters, cue.location)
        yield from self._site(("leaves",), cue.leaves, cue.location)
        time = cue.time if isinstance(cue, Event) else None
        if cue.enters and cue.leaves:
            yield (), "give `enters` or `leaves`, not both"
        if time and (cue.who or cue.knows or cue.unaware or cue.enters or cue.leaves):
            yield ("time",), "an event with a `time` is set off by nobody; remove its other conditions"
        if not isinstance(cue, Event):
            return
        if not (time or cue.knows or cue.enters or cue.leaves):
            yield (), "nothing sets it off; give `time`, `knows`, `enters` or `leaves`"
        if cue.day and not time:
            yield ("day",), "give a `time` too"
        for number, action in enumerate(cue.do):
            yield from under(("do", number), self._action(action, cue))

    def _action(self, action: Action, event: Event) -> Iterator[Finding]:
        pack = self._pack
        if len(action.verbs) != 1:
            yield (), f"give exactly one of {', '.join(_GOES_WITH)}"
            return
        (verb,), location = action.verbs, action.location or event.location
        yield from unknown(("location",), action.location, pack.locations, "location")
        if (sent := pack.cast.get(action.send or "")) and (home := self._found(sent.home, sent.location)):
            goal = self._found(action.to, location) if location in (None, *pack.locations) else None
            if goal and not self._joined(home, goal):
                yield ("to",), f"{action.send} lives in another location or on another floor, and no way leads here"
        for stray in sorted(action.model_fields_set - _GOES_WITH[verb] - {verb}):
            yield (stray,), f"`{verb}` takes {', '.join(sorted(_GOES_WITH[verb])) or 'nothing more'}, not `{stray}`"
        for needed in _GOES_WITH[verb] & {"at", "to"}:
            if getattr(action, needed) is None and verb not in ("spawn", "overlay"):
                yield (), f"say where, with `{needed}`"
            yield from self._site((needed,), getattr(action, needed), location)
        if fact := action.show or action.plant:
            yield from self._claims((verb,), {fact: action.value or ANY_VALUE}, held=True)
        yield from unknown(("spawn",), action.spawn, pack.starts, "start")
        yield from unknown(("activity",), action.activity, pack.activities, "activity")
        yield from unknown(("overlay",), action.overlay, pack.overlays, Naming.OVERLAY.value)
        personal = action.plant or action.incite or (action.overlay and action.at is None)
        for who in filter(
            None, (action.send or action.remove or action.incite, action.who or THEM if personal else None)
        ):
            yield from unknown((verb,), who, [*pack.cast, THEM], _MEMBER)
            if who == THEM and event.time:
                yield (verb,), "an event with a `time` is set off by nobody; name one of the cast"

    def _joined(self, one: Site, other: Site) -> bool:
        """Where there are gates or docks, only playing can tell."""
        if one.location != other.location:
            return bool(self._pack.gates or self._pack.moving)
        return one.z == other.z or self._sites.wing(one) == self._sites.wing(other)

    def _gate(self, gate: Gate) -> Iterator[Finding]:
        yield from self._people(("who",), gate.who)
        yield from self._claims(("knows",), gate.knows)
        yield from self._claims(("unaware",), gate.unaware)

    def _people(self, path: KeyPath, names: list[str]) -> Iterator[Finding]:
        for number, name in enumerate(names):
            yield from unknown((*path, number), name, self._groups, Naming.PEOPLE.value)

    def _claims(self, path: KeyPath, claims: dict[str, str], *, held: bool = False) -> Iterator[Finding]:
        for key, value in claims.items():
            yield from unknown((*path, key), key, self._pack.facts, "fact")
            if (fact := self._pack.facts.get(key)) is None:
                continue
            if value != ANY_VALUE and value not in (choices := fact.values or self._pack.cast):
                yield (*path, key), f"{key} has no value {value!r}{suggest(value, choices)}"
            elif held and value == ANY_VALUE and not fact.values:
                yield (*path, key), "this fact's value is a person; name one of the cast"

    def _site(self, path: KeyPath, name: SiteName | None, location: str | None) -> Iterator[Finding]:
        if name is None or location not in (None, *self._pack.locations):
            return
        try:
            site = self._sites.find(name, location)
        except NoSuchSiteError as error:
            yield path, str(error)
            return
        floor = self._pack.locations[site.location].levels[site.z]
        if not isinstance(name, str) and is_rectangular(floor) and not self._sites.spot(site):
            yield path, f"nobody can stand at {name}; choose a walkable tile on the map"

    def _found(self, name: SiteName | None, location: str | None) -> Site | None:
        try:
            return self._sites.find(name, location) if name else None
        except NoSuchSiteError:
            return None
