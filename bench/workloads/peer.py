"""The schedule, job, relationship and mood machines as a Mesa model, with the travel that they need.

It begins from a simulation's state, and rolls the same dice, so the two must stay in the same state.
"""

from bisect import insort
from collections import defaultdict
from types import SimpleNamespace
from typing import Any, NamedTuple

import mesa
import numpy as np

from ...api import Bond, Job, Mood, Person, PlaceKind, Plan, Simulation, Traits, Whereabouts, describe, purpose
from ...api.view import authority_of
from ...knowledge.terms import WITNESSED
from ...state.characters import NEVER, REGION_SIZE
from ...state.clock import MINUTES_PER_DAY
from ...state.mail.letters import Mail
from ...state.rules.tuning import Tuning
from ...state.spots import floors_apart, tiles_along_axes
from ...state.tables.records import plain_rows
from ...state.tables.wrapping_math import MASK
from ...world.map.regions import region_at

EXTREME, WEEK = 10_000, 7 * MINUTES_PER_DAY
GREETING, ANSWER = purpose("greeting"), purpose("answer")
# The stored numbers of the reasons that a schedule gives.
AVOIDING_A_RIVAL = 1283777930
BEDTIME = purpose("bedtime")
HOME_TIME = 1607119684
JOINING_A_FRIEND = 946457670
NOWHERE_TO_GO = 1326690464
OUTING = 1615675157
OUT_OF_WORK = 225187620
SHIFT = 1138754110
SKIPPING = 1946215571
STAYING_IN = 1637722770

COMPARED = {"plan": Plan, "job": Job, "mood": Mood, "where": Whereabouts}
_NAMES = "skip", "stay in", "haunt", "follow", "slack", "rehire", "speak", "partner", "seek", "chemistry"
SKIP, STAY_IN, HAUNT, FOLLOW, SLACK, REHIRE, SPEAK, PARTNER, SEEK, CHEMISTRY = map(purpose, _NAMES)
SETTLE, DOING, SURPRISE, SIZE = map(purpose, ("settle", "doing", "surprise", "surprise size"))
WORK, SOCIAL = PlaceKind.WORK.value, PlaceKind.SOCIAL.value


class Letter(NamedTuple):
    recipient: int
    sender: int
    kind: int
    sent: int
    haunt: int
    mood: int
    faction: int
    looks: int
    home: int
    place: int


def mix(value: int) -> int:
    bits = (value + 0x1E3779B97F4A7C15) & MASK
    bits = ((bits ^ bits >> 30) * 0x3F58476D1CE4E5B9) & MASK
    bits = ((bits ^ bits >> 27) * 0x14D049BB133111EB) & MASK
    return bits ^ bits >> 31


def clamp_feeling(value: int) -> int:
    return max(-EXTREME, min(EXTREME, value))


class Town(mesa.Model):  # type: ignore[misc]
    def __init__(self, simulation: Simulation) -> None:
        super().__init__()
        authority = authority_of(simulation)
        stage, table = authority.context, authority.characters.background
        self.tick, self.minute_at, self.key = simulation.tick, stage.runner.minute_at, mix(stage.seed)
        self.ticks_per_minute, self.basics = simulation.ticks_per_minute, plain_rows(stage.catalog.basics)[0]
        self.roles, self.day_steps, self.activities, self.regards = (
            plain_rows(getattr(stage.catalog, name)) for name in ("roles", "steps", "activities", "regards")
        )
        tunings = {kind.section: plain_rows(rows)[0] for kind, rows in stage.shared.items() if issubclass(kind, Tuning)}
        self.tuning, self.traits = SimpleNamespace(**tunings), stage.shared[Traits]
        self.entrances = dict(np.asarray(stage.loaded_map.atlas.places)[["id", "entrance"]].tolist())
        self.outbox: list[Letter] = []
        self.moves: list[tuple[int, int, int]] = []
        self.chats, self.rosters, self.residents = 0, defaultdict[int, list[int]](list), dict[int, Resident]()
        columns = {name: plain_rows(table.column(kind)) for name, kind in (COMPARED | {"person": Person}).items()}
        for slot, who in enumerate(table.ids.tolist()):
            own = {name: rows[slot] for name, rows in columns.items()}
            self.residents[who] = Resident(self, who, plain_rows(table.column(Bond)[slot]), **own)
            insort(self.rosters[own["where"].place], who)
        self.turns = self.agents.groupby(lambda resident: resident.id % self.ticks_per_minute).groups

    def step(self) -> None:
        self.tick += 1
        self.minute, self.luck = self.minute_at(self.tick), mix(self.key ^ self.tick)
        self.turns[self.tick % self.ticks_per_minute].do("step")
        for who, left, entered in self.moves:
            self.rosters[left].remove(who)
            insort(self.rosters[entered], who)
        for letter in sorted(self.outbox, key=lambda letter: letter[:3]):
            if len(inbox := self.residents[letter.recipient].inbox) < (Mail.owned_rows or 0):
                inbox.append(letter)
        self.outbox, self.moves = [], []


class Resident(mesa.Agent):  # type: ignore[misc]
    def __init__(
        self, town: Town, who: int, bonds: list[Any], person: Any, plan: Any, job: Any, mood: Any, where: Any
    ) -> None:
        super().__init__(town)
        self.town, self.id, self.bonds, self.inbox = town, who, bonds, list[Letter]()
        self.person, self.plan, self.job, self.mood, self.where = person, plan, job, mood, where
        self.step_ends, self.looks = NEVER, describe(person.looks, town.traits)

    def step(self) -> None:
        self.luck, was_at = mix(self.town.luck ^ self.id), self.where.place
        self.keep_schedule()
        self.travel()
        self.work()
        self.talk()
        self.feel()
        self.inbox.clear()
        if self.where.place != was_at:
            self.town.moves.append((self.id, was_at, self.where.place))

    def dice(self, why: int) -> int:
        return mix(self.luck ^ why)

    def happens(self, why: int, per_mille: int) -> bool:
        return self.dice(why) % 1000 < per_mille

    def cheer(self, change: int) -> None:
        self.mood.value = clamp_feeling(self.mood.value + change)

    def send(self, recipient: int, kind: int) -> None:
        about = self.person.haunt, self.mood.value, self.person.faction, self.looks, self.person.home, self.where.place
        self.town.outbox.append(Letter(recipient, self.id, kind, self.town.tick, *about))

    @property
    def activity(self) -> Any:
        """None until they have arrived."""
        return self.town.activities[self.plan.activity] if self.where.place == self.plan.place != 0 else None

    def keep_schedule(self) -> None:
        town, person, plan, tuning = self.town, self.person, self.plan, self.town.tuning.job
        if town.minute < self.step_ends:
            return
        step, minutes_in, minutes_left = self.current_step()
        self.step_ends = town.minute + minutes_left
        if plan.began == town.minute - minutes_in:
            return
        place, why = person.home, BEDTIME if town.activities[step.activity].asleep else HOME_TIME
        if step.place_kind == SOCIAL:
            place, why = self.outing()
        elif step.place_kind == WORK and not self.job.employed:
            why = OUT_OF_WORK
        elif step.place_kind == WORK:
            skips = self.mood.value < tuning.sour_below and self.happens(SKIP, tuning.skip_per_mille)
            place, why = (place, SKIPPING) if skips else (self.job.workplace, SHIFT)
        if place != plan.place:
            plan.since = town.tick - minutes_in * town.ticks_per_minute
        plan.place, plan.reason, plan.began, plan.called_for = place, why, town.minute - minutes_in, step.place_kind
        plan.activity = step.activity if place != person.home or why in (HOME_TIME, BEDTIME) else town.basics.at_home

    def current_step(self) -> tuple[Any, int, int]:
        """With the minutes since it began, and until the next begins."""
        role = self.town.roles[self.person.role]
        minute = self.town.minute - self.person.lateness - role.rota * (self.id % 7) * MINUTES_PER_DAY
        starts = [
            ((minute - day * MINUTES_PER_DAY - step.minute) % WEEK, step)
            for step in self.town.day_steps[role.first_step : role.first_step + role.step_count]
            for day in range(7)
            if step.days >> day & 1
        ]
        ago, step = min(starts, key=lambda start: start[0])
        return step, ago, WEEK - max(start[0] for start in starts)

    def outing(self) -> tuple[int, int]:
        person, tuning = self.person, self.town.tuning.schedule
        if not person.haunt:
            return person.home, NOWHERE_TO_GO
        if self.mood.value < tuning.stay_in_below and self.happens(STAY_IN, tuning.stay_in_per_mille):
            return person.home, STAYING_IN
        friend, rival = (pick(self.bonds, key=lambda bond: bond.affinity) for pick in (max, min))
        is_close = friend.haunt and friend.affinity >= tuning.friend_affinity
        if is_close and self.happens(FOLLOW, tuning.follow_friend_per_mille):
            return friend.haunt, JOINING_A_FRIEND
        usual, other = (person.haunt, person.other_haunt)[:: -1 if self.happens(HAUNT, 250) else 1]
        if rival.haunt == usual and rival.affinity <= tuning.rival_affinity:
            return (other if other != usual else person.home), AVOIDING_A_RIVAL
        return usual, OUTING

    def travel(self) -> None:
        town, plan, where, tuning = self.town, self.plan, self.where, self.town.tuning.movement
        while town.tick >= where.arrives and not where.place == plan.place == where.destination:
            if where.destination == plan.place:
                where.place = plan.place
                return
            where.origin, where.target = where.target, town.entrances[plan.place]
            where.place, where.destination = region_at(where.target) * REGION_SIZE, plan.place
            floors = floors_apart(where.origin, where.target)
            steps = tiles_along_axes(where.origin, where.target) + (10 + floors if floors else 0)
            where.departed = max(where.arrives, plan.since)
            where.arrives = where.departed + max(1, steps * tuning.step_ticks * tuning.detour_percent // 100)

    def work(self) -> None:
        job, plan, tuning = self.job, self.plan, self.town.tuning.job
        if job.shift_began not in (NEVER, plan.began):
            self.judge_shift()
        if plan.called_for != WORK or not job.workplace:
            return
        job.shift_began, is_there = plan.began, self.where.place == job.workplace
        if is_there or plan.place != job.workplace:
            job.minutes_due += 1
            slacks = self.mood.value < tuning.sour_below and self.happens(SLACK, 10 * tuning.slack_percent)
            job.minutes_worked += bool(is_there and self.town.activities[plan.activity].works and not slacks)

    def judge_shift(self) -> None:
        job, tuning, moods, was_employed = self.job, self.town.tuning.job, self.town.tuning.mood, self.job.employed
        if not job.employed:
            if self.happens(REHIRE, tuning.rehire_per_mille):
                job.employed, job.standing = 1, 0
                self.cheer(moods.hired)
        elif 100 * job.minutes_worked < tuning.good_shift_percent * job.minutes_due:
            job.shifts_lost, job.standing = job.shifts_lost + 1, clamp_feeling(job.standing - tuning.standing_loss)
            job.employed = int(job.standing >= tuning.dismissal_below)
            self.cheer(moods.lost_shift if job.employed else moods.dismissal)
        elif job.minutes_worked:
            job.shifts_worked, job.standing = job.shifts_worked + 1, clamp_feeling(job.standing + tuning.standing_gain)
            self.cheer(moods.good_shift)
        job.shift_began, job.minutes_due, job.minutes_worked = NEVER, 0, 0
        if job.employed != was_employed:
            self.send(self.id, WITNESSED)

    def talk(self) -> None:
        town, activity, days = self.town, self.activity, self.town.tuning.relationships.fade_days
        for bond in self.bonds if (town.minute + self.id) % MINUTES_PER_DAY == 0 else ():
            strength = abs(bond.affinity - bond.anchor) * days // (days + 1)
            bond.affinity = bond.anchor + (strength if bond.affinity > bond.anchor else -strength)
            bond.fear = bond.fear * days // (days + 1)
        if activity and activity.asleep:
            return
        for letter in self.inbox:
            if letter.kind == GREETING:
                self.send(letter.sender, ANSWER)
                town.chats += 1
            if letter.kind != WITNESSED:
                self.take_to_heart(letter)
        if activity and self.dice(SPEAK) % 60 < activity.chats_per_hour and (partner := self.partner()) != self.id:
            self.send(partner, GREETING)

    def partner(self) -> int:
        luck, present = self.dice(PARTNER), self.town.rosters[self.where.place]
        if self.happens(SEEK, 10 * self.town.tuning.relationships.seek_friend_percent):
            first = luck % len(self.bonds)
            for bond in self.bonds[first:] + self.bonds[:first]:
                if bond.affinity > 0 and bond.other in present:
                    return int(bond.other)
        return present[luck % len(present)] if present else self.id

    def take_to_heart(self, letter: Letter) -> None:
        town, tuning, moods = self.town, self.town.tuning.relationships, self.town.tuning.mood
        low, high = sorted((self.id, letter.sender))
        warmth = mix(mix(mix(town.key ^ low) ^ high) ^ CHEMISTRY) % (2 * tuning.chemistry + 1) - tuning.chemistry
        warmth += (self.mood.value + letter.mood) * tuning.mood_percent // 200
        warmth += sum(
            one.warmth for one in town.regards if (one.faction, one.other) == (self.person.faction, letter.faction)
        )
        bond = self.bond_with(letter.sender)
        if bond.tie:
            warmth = bond.anchor + (self.mood.value + letter.mood) * tuning.mood_percent // 800
        bond.affinity = clamp_feeling(bond.affinity + (warmth - bond.affinity) * tuning.pace_percent // 100)
        bond.trust = clamp_feeling(bond.trust + tuning.trust_per_talk * (bond.affinity > 0))
        bond.met, bond.talks = letter.sent, bond.talks + 1
        bond.haunt = letter.haunt if letter.haunt // REGION_SIZE == self.person.home // REGION_SIZE else 0
        is_local = letter.home // REGION_SIZE == self.person.home // REGION_SIZE
        bond.looks, bond.home = letter.looks, letter.home % REGION_SIZE * is_local
        bond.colleague |= letter.place == self.job.workplace != 0
        self.cheer((warmth * moods.company_percent + (letter.mood - self.mood.value) * moods.contagion_percent) // 100)

    def bond_with(self, other: int) -> Any:
        if (bond := next((bond for bond in self.bonds if bond.other == other), None)) is None:
            bond = min(
                self.bonds, key=lambda one: (one.other != 0, one.tie, abs(one.affinity) + abs(one.trust) + one.fear)
            )
            vars(bond).update(dict.fromkeys(vars(bond), 0), other=other)
        return bond

    def feel(self) -> None:
        tuning, activity = self.town.tuning.mood, self.activity
        change = (
            self.person.temperament - self.mood.value + self.dice(SETTLE) % tuning.settle_minutes
        ) // tuning.settle_minutes
        if activity:
            change += (activity.mood_per_hour + self.dice(DOING) % 60) // 60
        if not (activity and activity.asleep) and self.dice(SURPRISE) % MINUTES_PER_DAY < tuning.surprises_per_day:
            change += self.dice(SIZE) % (2 * tuning.surprise_size + 1) - tuning.surprise_size
        self.cheer(change)
