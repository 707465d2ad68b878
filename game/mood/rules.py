"""Mood follows what people do and the day's small surprises, and drifts back to their temperament."""

from reachsim.api import (
    MINUTES_PER_DAY,
    Amount,
    Catalog,
    Me,
    Now,
    Percent,
    Person,
    Phase,
    Positive,
    Presence,
    Signed,
    Tuning,
    When,
    Whereabouts,
    Write,
    between,
    dice,
    minutes_away,
    purpose,
    rule,
    share_of,
)
from reachsim.game.people import Mood, Plan, arrived, cheer

_SETTLE, _DOING, _SURPRISE, _SIZE = purpose("settle"), purpose("doing"), purpose("surprise"), purpose("surprise size")


class MoodTuning(Tuning, section="mood"):
    settle_minutes: Positive
    surprises_per_day: Amount
    surprise_size: Amount
    lost_shift: Signed
    good_shift: Signed
    dismissal: Signed
    hired: Signed
    company_percent: Percent
    contagion_percent: Percent


@rule(When.MINUTE, order=Phase.LIVE + 50)
def mood(
    me: Me,
    person: Person,
    feeling: Write[Mood],
    plan: Plan,
    where: Whereabouts,
    catalog: Catalog,
    tuning: MoodTuning,
    now: Now,
) -> None:
    change = share_of(now, me.id, _SETTLE, person.temperament - feeling.value, tuning.settle_minutes)
    asleep = False
    if arrived(plan, where):
        activity = catalog.activities[plan.activity]
        change += share_of(now, me.id, _DOING, activity.mood_per_hour, 60)
        asleep = activity.asleep == 1
    if not asleep and dice(now, me.id, _SURPRISE) % MINUTES_PER_DAY < tuning.surprises_per_day:
        change += between(dice(now, me.id, _SIZE), -tuning.surprise_size, tuning.surprise_size)
    cheer(feeling, change)


@rule(When.THAW, order=Phase.PREPARE + 30)
def mood_after_absence(person: Person, feeling: Write[Mood], presence: Presence, tuning: MoodTuning, now: Now) -> None:
    away = minutes_away(presence, now)
    cheer(feeling, (person.temperament - feeling.value) * away // (away + tuning.settle_minutes))
