"""A lane with a shop, an inn and a watch-house, for crimes and their investigation."""

from manor import CRIMES, manor_pack, spot, until
from towns import LIVES, SHIPPED, place

from reachsim.api import Direct, Simulation
from reachsim.game.staging import Stage

LANE = """
    ####################
    #....#..#....#..#..#
    #....#..#....#..#..#
    #...c#..#....#..#..#
    ##+####+##+####+#+##
    ....................
    ....................
"""
PLACES = {
    "shop": place("home", 1, 1, 4, 3),
    "den": place("home", 6, 1, 2, 3),
    "inn": place("home", 9, 1, 4, 3),
    "post": place("home", 14, 1, 2, 3),
    "attic": place("home", 17, 1, 2, 3),
}
DOORSTEPS = {"shop": (4, 4), "den": (13, 4), "inn": (21, 4), "post": (29, 4), "attic": (35, 4), "lane": (20, 12)}
KINDS = [*CRIMES.values(), "dropped", "cleared", "quarrel", "explosion"]
SHARP_EYES = {"mistake_percent": 0, "attention_percent": 100, "notice_percent": 100}
FRIENDLY, LOVING = {"affinity": 500}, {"affinity": 9000}


def lane_pack(folder, cast, tuning=None, residents=0, **changes):
    keen = {"sight": {"cone_degrees": 360}, "witnessing": SHARP_EYES, "questions": {"blame_percent": 0}}
    keen |= {"storyteller": {"trouble_percent": 0}, "staging": {"wait_minutes": 0}}
    sections = {name: keen.get(name, {}) | (tuning or {}).get(name, {}) for name in keen | (tuning or {})}
    facts = {key: SHIPPED["facts"][key] for key in KINDS} | changes.pop("facts", {})
    people = {key: {"name": key.title()} | member for key, member in cast.items()}
    places = PLACES | {"inn": PLACES["inn"] | {"residents": residents}}
    return manor_pack(
        folder, LANE, places, tuning=sections, cast=people, facts=facts, without_features=LIVES, **changes
    )


class Lane:
    """It has the cast's ids and the places' as attributes."""

    def __init__(self, folder, cast, *, active=100, workers=0, **changes):
        self.world = Simulation(pack=lane_pack(folder, cast, **changes), active=active, workers=workers)
        self.world.step(30)
        vars(self).update(self.world.cast)
        homes = {key: self.world.character(who)["person"]["home"] for key, who in self.world.cast.items()}
        vars(self).update({cast[key]["home"]: home for key, home in homes.items()})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.world.close()

    def visitor(self, where, **options):
        who = self.world.join(spot(*DOORSTEPS[where]), **options)
        assert self.world.step(2) == []
        return Visitor(self.world, who)

    def stage(self, kind, actor, target, place, wearing=""):
        """Returns the occurrence, once the actor has gone home."""
        before = len(self.happened(kind))
        self.world.submit(Stage(kind, actor, target, place, wearing))
        until(self.world, lambda: self.world.tick % 10 == 0 and len(self.happened(kind)) > before)
        self.world.step(200)
        return self.happened(kind)[-1]

    def bring(self, who, where):
        x, y = DOORSTEPS[where]
        self.world.submit(Direct(who, spot(x, y + 2), minutes=600))
        assert self.world.step(150) == []

    def clock(self, tick):
        return self.world.clock_at(tick)[-5:]

    def happened(self, kind):
        return self.world.minds().history(kind=kind)

    def held(self, npc, occurrence):
        """What they believe of each part."""
        claims = self.world.minds().claims(occurrence, npc=npc)
        return {claim.part: claim for claim in claims if claim.source != "lie" and claim.state != "stale"}


class Visitor:
    def __init__(self, world, who):
        self.world, self.id, self.observer, self.seen = world, who, world.observer(who), {}
        self.look()

    def look(self):
        snapshot = self.observer.look()
        self.seen |= snapshot
        return snapshot

    def do(self, item, ticks=25):
        """The lines that they read meanwhile."""
        self.world.submit(item)
        lines = []
        for _ in range(ticks):
            refusals = self.world.step()
            assert not refusals, refusals
            lines += self.look().get("lines", [])
        return lines

    def refusal(self, item):
        self.world.submit(item)
        (refusal,) = self.world.step(4)
        return refusal.code, refusal.reason


def said(lines, key):
    return [line.get("about", {}) for line in lines if line["key"] == key]


def looks_of(world, who):
    bits, traits = world.character(who)["person"]["looks"], enumerate(world.appearance.items())
    return {trait: values[(bits >> 7 * number & 127) % len(values)] for number, (trait, values) in traits}
