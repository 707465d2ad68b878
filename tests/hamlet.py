"""Six homes, two cafés, a shop, a works and a watch-house. Nothing befalls anyone there unless a test says so."""

from collections import Counter

from towns import SHIPPED, drawn_pack, place

from reachsim.api import Bond, Person, SetBudgets, Simulation, Tier

HOUR = 120  # ticks
DAY = 24 * HOUR
DRAWING = """
    bb.bb.bb.bb.bb.bb
    ss.ss.ss.ss.ss.ss
    .................
    sss.sss.ss.ddd.dd
    sss.sss.ss.ddd.dd
    sss.sss.ss.ddd.dd
"""
HOMES = {f"home {number}": place("home", 3 * number, 0, 2, 2, residents=4) for number in range(6)}
PLACES = HOMES | {
    "red cafe": place("social", 0, 3, 3, 3),
    "blue cafe": place("social", 4, 3, 3, 3),
    "store": place("social", 8, 3, 2, 3),
    "mill": place("work", 11, 3, 3, 3) | {"building": "workshop"},
    "post": place("work", 15, 3, 2, 3) | {"building": "watch-house"},
}
VENUES = {
    "red cafe": {"serves": ["meal", "coffee", "drink"], "price": 5, "capacity_percent": 100},
    "blue cafe": {"serves": ["meal", "coffee", "drink"], "price": 5, "capacity_percent": 100},
    "store": {"serves": "goods", "price": 10, "capacity_percent": 100},
}
QUIET = {
    "movement": {"step_ticks": 1},
    "people": {"punctuality_minutes": 0, "temperament_spread": 0},
    "mood": {"surprises_per_day": 0},
    "nerve": {"feud_per_mille": 0},
    "storyteller": {"trouble_percent": 0},
    "staging": {"wait_minutes": 0},
    "witnessing": {"mistake_percent": 0, "attention_percent": 100, "notice_percent": 100},
    "trouble": {"rate_percent": 0, "armed_per_mille": 0},
    "needs": {"absent_spend_percent": 100},  # since everything is near, and open
    "money": {"debtor_percent": 0},
    "hiring": {"layoff_per_mille": 0},
    "appointments": {"invite_per_mille": 0},
}
DAYS = {
    "mill hours": [
        {"from": "7:00", "at": "home", "do": "rest"},
        {"from": "9:00", "at": "work", "do": "work", "days": "weekdays"},
        {"from": "16:00", "at": "home", "do": "rest"},
        {"from": "23:00", "at": "home", "do": "sleep"},
    ],
    "on watch": [{"from": "0:00", "at": "work", "do": "work"}],
}
ROLES = dict.fromkeys(["machinist", "fitter"]) | {
    "clerk": {"schedule": "mill hours", "works_in": "workshop"},
    "watchkeeper": {"share": 0, "schedule": "on watch", "rota": False},
    "pensioner": {"share": 0},
}
WATCH = {"constable": {"name": "Constable", "role": "watchkeeper", "home": "home 5", "work": "post"}}
KINDS = {key: fact for key, fact in SHIPPED["facts"].items() if "occurrence" in fact or key in SHIPPED["news"].values()}


def hamlet_pack(folder, tuning=None, **changes):
    sections = {name: QUIET.get(name, {}) | (tuning or {}).get(name, {}) for name in QUIET | (tuning or {})}
    pack = {"time": {"start": "7:30", "ticks_per_minute": 2}, "schedules": DAYS, "roles": ROLES, "venues": VENUES}
    pack |= {"facts": KINDS, "news": SHIPPED["news"], "life_stages": {"child": None, "elder": None}}
    merged = {name: pack.get(name, {}) | part if isinstance(part, dict) else part for name, part in changes.items()}
    return drawn_pack(folder, DRAWING, PLACES, **{"without_features": [], "tuning": sections} | pack | merged)


class Hamlet(Simulation):
    """Everyone is in Background unless `active` says otherwise. The cast's ids are attributes."""

    def __init__(self, folder, *, active=0, seed=1, workers=0, **changes):
        super().__init__(pack=hamlet_pack(folder, **changes), active=active, background=50, seed=seed, workers=workers)
        vars(self).update(self.cast)
        self.places = {name: 1_000_001 + number for number, name in enumerate(PLACES)}

    def means(self, who):
        return self.character(who)["person"]["means"]

    def place_of(self, who):
        return self.character(who)["whereabouts"]["place"]

    def bond(self, who, other):
        bonds = self.table(Bond, Tier)
        return bonds[(bonds["id"] == who) & (bonds["other"] == other)][0]

    def happened(self, kind):
        return self.minds().history(kind=kind)

    def until(self, condition, hours=24):
        for _ in range(hours * 12):
            if found := condition():
                return found
            self.step(10)
        raise AssertionError("it never came about")

    def reasons(self, day=1):
        """How many stays everyone made for each reason."""
        return Counter(one.reason for who in self.table(Person)["id"].tolist() for one in self.day(who, day))

    def freeze(self, hours):
        self.submit(SetBudgets(background=0))
        self.step(hours * HOUR)
        assert self.tiers.background == 0
        self.submit(SetBudgets(background=50))
        self.step(HOUR // 2)
        assert self.tiers.saved == 0
