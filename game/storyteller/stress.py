"""What each focus has lately lived through and lost, as one number."""

from reachsim.api import (
    Amount,
    Component,
    Control,
    Controller,
    Crowd,
    Everyone,
    Int32,
    Now,
    Percent,
    Phase,
    Positive,
    Presence,
    Rows,
    Setting,
    Tuning,
    When,
    Write,
    Writer,
    makes_out,
    rule,
    ticks_in,
)
from reachsim.game.occurrences import JustHappened

_MOST = 10_000


class StorytellerTuning(Tuning, section="storyteller"):
    review_minutes: Positive
    quiet_minutes: Amount
    trouble_percent: Percent
    calm_below: Amount
    relief_per_hour: Amount
    witness_percent: Amount
    victim_percent: Amount
    death_stress: Amount


class Stress(Component, writer=Writer.RESOLVE, stored_as="storyteller_stress"):
    value: Int32


@rule(When.WORLD, order=Phase.REPORT + 30)
def feel_stress(
    crowd: Crowd,
    controls: Everyone[Control],
    presences: Everyone[Presence],
    stresses: Write[Everyone[Stress]],
    latest: Rows[JustHappened],
    setting: Setting,
    tuning: StorytellerTuning,
    now: Now,
) -> None:
    relief = tuning.relief_per_hour * (now.tick % ticks_in(now, 60) == 0)
    for row in range(len(controls)):
        if controls[row].controller == Controller.NOBODY:
            continue
        who, change = crowd.everyone[row].id, tuning.death_stress * (presences[row].restored == now.tick - 1) - relief
        for new in latest:
            if new.occurrence == 0:
                break
            kind = setting.catalog.facts[new.kind]
            is_seen = not kind.private and makes_out(setting.atlas, setting.gear.senses, crowd.bodies[row], new.at, 100)
            percent = (
                tuning.victim_percent if who == new.target else tuning.witness_percent * (is_seen or who == new.actor)
            )
            change += kind.salience * percent // 100
        stresses[row].value = max(0, min(_MOST, stresses[row].value + change))
