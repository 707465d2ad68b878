"""Death costs whatever was learned since the last backup. Each tells the world when it is time, and the world acts."""

from reachsim.api import (
    THOUGHTS,
    WALKING,
    WORLD,
    Catalog,
    Character,
    Component,
    Director,
    Int8,
    LetterKind,
    Limits,
    Now,
    Outbox,
    Phase,
    Rows,
    Thought,
    Tier,
    When,
    WorldMail,
    Write,
    back_up,
    code_of,
    count_hit,
    restore,
    rule,
    think,
)
from reachsim.game.combat import Condition, Health
from reachsim.game.people import Plan, arrived

_BACKED_UP = code_of("backed-up")


class BackingUp(LetterKind, stored_as="backing up"):
    """To the world, from someone who has sat down to be backed up."""


class Died(LetterKind):
    """To the world, from someone who has lain dead for long enough."""


class BackupState(Component, stored_as="upload"):
    under_way: Int8


@rule(When.ACTIVE_TICK | When.BACKGROUND_MINUTE, order=Phase.REPORT + 10, stored_as="mortality")
def request_backup_or_respawn(
    own: Character,
    plan: Plan,
    health: Health,
    backup: Write[BackupState],
    thoughts: Write[Rows[Thought]],
    outbox: Outbox,
    catalog: Catalog,
    now: Now,
    limits: Limits,
) -> None:
    if health.condition == Condition.DEAD and now.tick > health.until:
        Died.send(outbox, own.me.id, WORLD)
    doing = (
        own.body.activity
        if own.presence.tier == Tier.ACTIVE
        else plan.activity
        if arrived(plan, own.where)
        else WALKING
    )
    backs_up = doing != WALKING and catalog.activities[doing].backs_up == 1
    if backs_up and not backup.under_way:
        BackingUp.send(outbox, own.me.id, WORLD)
        count_hit(limits, THOUGHTS, not think(thoughts, _BACKED_UP, now))
    backup.under_way = backs_up


@rule(When.WORLD, order=Phase.REPORT + 10, stored_as="revival")
def respawn(inbox: Rows[WorldMail], director: Director) -> None:
    for mail in inbox:
        if mail.sender == 0:
            break
        if mail.kind == BackingUp.kind:
            back_up(director, mail.sender)
        elif mail.kind == Died.kind:
            restore(director, mail.sender)
