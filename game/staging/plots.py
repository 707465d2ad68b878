"""A plot is carried out by the people in it: they walk there, and it is witnessed like anything else."""

import logging
from enum import IntEnum
from typing import Annotated, Any

import numpy as np

from reachsim.api import (
    WALKING,
    Amount,
    Atlas,
    BadInputError,
    Body,
    Catalog,
    Component,
    Control,
    Controller,
    Directive,
    FactNumber,
    Gear,
    Id,
    Input,
    Int8,
    Int64,
    Item,
    ItemNumber,
    Now,
    Pack,
    Person,
    Presence,
    RefusedError,
    Report,
    Tick,
    Tier,
    Tuning,
    Whereabouts,
    Within,
    World,
    check_name,
    count_of,
    has_region,
    is_street,
    number_in,
    place_of,
    reason,
    region_of,
    stow,
    ticks_in,
    within,
)
from reachsim.game.combat import slay
from reachsim.game.disguise import CLOTHES, dress, undress
from reachsim.game.witnesses import provoke

ORDERED = reason("staging", "an operator staged it", stored_as="staged")
MOST_PLOTS = 64

_GETAWAY_MINUTES, _LINGER_MINUTES, _CLOSE_TILES = 6, 2, 4

log = logging.getLogger("reachsim")


class Step(IntEnum):
    MEETING = 0
    WAITING = 1  # for their moment
    DONE = 2
    LEAVING = 3


class StagingTuning(Tuning, section="staging"):
    wait_minutes: Amount


class Plot(Component, table="staging_plots", stored_as="staging_plot"):
    """Its id is the actor's."""

    actor: Id
    target: Id
    place: Id
    cause: Int64
    due: Tick  # when this step is given up, or over
    kind: FactNumber
    first_worn: ItemNumber
    second_worn: ItemNumber
    step: Int8 = Step.MEETING


class Stage(Input):
    """Have `actor` meet `target` at a `place` within `minutes`, and there do a `kind` of occurrence to them.

    A theft takes what is worth most, and a killing kills. `wearing` names up to two garments, with a comma between.
    """

    kind: str
    actor: Id
    target: Id
    place: Annotated[int, Within(1, (1 << 53) - 1)]
    wearing: str = ""
    minutes: Annotated[int, Within(1, 1440)] = 120

    def check(self, pack: Pack) -> None:
        check_name("kind of occurrence", self.kind, [key for key, fact in pack.facts.items() if fact.occurrence])
        for garment in self.garments:
            check_name("garment", garment, [key for key in CLOTHES.of(pack) if key in pack.items])
        if len(self.garments) > 2 or self.actor == self.target:
            raise BadInputError("a plot takes two people, and two garments at most")

    @property
    def garments(self) -> list[str]:
        return [part.strip() for part in self.wearing.split(",") if part.strip()]

    def apply(self, world: World) -> None:
        stage(world, self, ORDERED)


def stage(world: World, order: Stage, cause: int) -> None:
    """For a storyteller, which gives a `reason` of its own. It raises `RefusedError` if it cannot be done."""
    atlas, plots = world.lookup(Atlas), world.rows(Plot)
    is_built = has_region(atlas, region_of(order.place)) and order.place in np.asarray(atlas.places)["id"]
    if not is_built or is_street(order.place):
        raise RefusedError("unknown_place", f"{order.place} is no home, workplace or meeting place")
    if not world.lookup(Catalog).facts[kind := number_in(world.pack.facts, order.kind)].occurs:
        raise RefusedError("unheeded", "no rule lets anyone witness an occurrence")
    if len(plots) >= MOST_PLOTS:
        raise RefusedError("full", f"{MOST_PLOTS} plots are under way")
    for who in order.actor, order.target:
        if world.read(Control, who).controller != Controller.NOBODY or who in plots["actor"] or who in plots["target"]:
            raise RefusedError("taken", f"{who} is a focus, or is in another plot")
    due = world.tick + ticks_in(world.lookup(Now), order.minutes)
    for who in order.actor, order.target:
        _send(world, who, place_of(atlas, order.place).entrance, due)
    with world.edit(Plot, order.actor) as plot:
        plot.actor, plot.target, plot.place, plot.cause, plot.due = order.actor, order.target, order.place, cause, due
        plot.kind = kind
        plot.first_worn, plot.second_worn = [*(number_in(world.pack.items, key) for key in order.garments), 0, 0][:2]


def advance_plots(world: World) -> None:
    if world.tick % (per_minute := world.pack.time.ticks_per_minute):
        return
    for plot in world.rows(Plot):
        if not world.exists(plot.actor):
            world.delete(Plot, plot.actor)
        elif plot.step == Step.MEETING and world.exists(plot.target) and _have_met(world, plot):
            until = _go_on(world, plot, Step.WAITING, world.lookup(StagingTuning).wait_minutes)
            for who in plot.actor, plot.target:
                _send(world, who, place_of(world.lookup(Atlas), plot.place).entrance, until + 2 * per_minute)
        elif (
            world.tick >= plot.due
            and plot.step == Step.WAITING
            and world.exists(plot.target)
            and _have_met(world, plot)
        ):
            _carry_out(world, plot)
            _go_on(world, plot, Step.DONE, _LINGER_MINUTES)
        elif world.tick >= plot.due and plot.step == Step.DONE:
            home = place_of(world.lookup(Atlas), world.read(Person, plot.actor).home).entrance
            _send(world, plot.actor, home, _go_on(world, plot, Step.LEAVING, _GETAWAY_MINUTES))
        elif world.tick >= plot.due:
            if plot.step <= Step.WAITING:
                log.warning("a plot is given up: %d and %d did not meet in time", plot.actor, plot.target)
            for garment in filter(None, (plot.first_worn, plot.second_worn)):
                undress(world, plot.actor, garment)
            world.delete(Plot, plot.actor)


def _have_met(world: World, plot: Plot) -> bool:
    pair = plot.actor, plot.target
    if any(world.read(Whereabouts, who).place != plot.place for who in pair):
        return False
    on_tiles = all(world.read(Presence, who).tier == Tier.ACTIVE for who in pair)
    one, other = (world.read(Body, who).at for who in pair)
    return not on_tiles or within(one, other, _CLOSE_TILES)


def _carry_out(world: World, plot: Plot) -> None:
    carried: Any
    for garment in filter(None, (plot.first_worn, plot.second_worn)):
        with world.edit(Item, plot.actor) as carried:
            stow(carried, garment, not count_of(carried, garment))
        dress(world, plot.actor, garment)
    kind, news = list(world.pack.facts)[plot.kind - 1], world.pack.news
    thing = _rob(world, plot.actor, plot.target) if kind == news.theft else 0
    if kind == news.killing:
        slay(world, plot.target)
    provoke(world, plot.actor, plot.target, plot.cause, _LINGER_MINUTES)
    _send(world, plot.target, 0, world.tick)
    _send(
        world,
        plot.actor,
        place_of(world.lookup(Atlas), plot.place).entrance,
        world.tick + ticks_in(world.lookup(Now), _GETAWAY_MINUTES),
    )
    parties = {"actor": plot.actor, "target": plot.target, "cause": plot.cause, "staged": 1}
    world.send(Report, plot.actor, of_kind=plot.kind, thing=thing, tick=world.tick, **parties)


def _rob(world: World, thief: int, victim: int) -> int:
    """Returns what was taken, or 0."""
    own: Any
    theirs: Any
    items = world.lookup(Gear).items
    with world.edit(Item, thief) as own:
        held: Any = world.read(Item, victim)
        item = max((one.item for one in held if one.item), key=lambda item: items[item].worth, default=0)
        if not item or not stow(own, item, 1):
            return 0
    with world.edit(Item, victim) as theirs:
        stow(theirs, item, -1)
    return int(item)


def _go_on(world: World, plot: Plot, step: Step, minutes: int) -> int:
    with world.edit(Plot, plot.actor) as stored:
        stored.step, stored.due = step, world.tick + ticks_in(world.lookup(Now), minutes)
        return stored.due


def _send(world: World, who: int, spot: int, until: int) -> None:
    with world.edit(Directive, who) as order:
        order.at, order.until, order.activity = spot, until, WALKING
    with world.edit(Presence, who) as presence:
        presence.interacted = world.tick  # which keeps them in a live tier


def plot_panel(world: World) -> list[dict[str, Any]]:
    return [
        {"kind": list(world.pack.facts)[one.kind - 1], "actor": one.actor, "target": one.target, "place": one.place}
        | {"step": Step(one.step).name.lower()}
        for one in world.rows(Plot)
    ]
