"""Making a scene between two people known, and noting what someone is about to act on."""

from reachsim.api import (
    WITNESSED,
    Catalog,
    Component,
    Id,
    Int8,
    Now,
    OccurrenceId,
    Tick,
    World,
    Writer,
    copy_contents,
    kernel,
    report,
    send,
    ticks_in,
)

from .voice import Voice, make_public


class Provocation(Component, writer=Writer.RESOLVE, stored_as="witnesses_provocation"):
    """Until it runs out, what they do to `target` has this cause in the history."""

    cause: OccurrenceId  # or a `reason`
    target: Id
    until: Tick
    staged: Int8


def provoke(world: World, who: int, target: int, cause: int, minutes: int) -> None:
    """For what an operator or a storyteller has ordered."""
    with world.edit(Provocation, who) as provocation:
        provocation.cause, provocation.target, provocation.staged = cause, target, 1
        provocation.until = world.tick + ticks_in(world.lookup(Now), minutes)


@kernel
def give_cause(provocation: Provocation, cause: int, target: int, now: Now) -> None:
    """For a world rule that is about to `expose` what someone does of their own accord."""
    provocation.cause, provocation.target, provocation.staged = cause, target, 0
    provocation.until = now.tick + now.ticks_per_minute


@kernel
def make_scene(
    voice: Voice, other: int, fact: int, about: int, value: int, loudness: int, cause: int, catalog: Catalog
) -> None:
    """Have both of them see it, and some bystanders. A kind of occurrence is reported as one."""
    if catalog.facts[fact].occurs:
        actor, target = (other, about) if catalog.facts[fact].about_target else (about, value)
        report(voice.outbox, voice.me.id, fact, actor, target, voice.now).cause = cause
    elif fact:
        scene = send(voice.outbox, voice.me.id, other, WITNESSED)
        scene.fact, scene.subject, scene.value, scene.as_of = fact, about, value, voice.now.tick
        copy_contents(scene, send(voice.outbox, voice.me.id, voice.me.id, WITNESSED))
        make_public(voice, scene, WITNESSED, loudness, 0)
