"""Death costs whatever was learned since the last backup. Each tells the world when it is time, and the world acts."""

from reachsim.api import (
    THOUGHTS,
    WALKING,
    WORLD,
    Amount,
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
    Script,
    Signed,
    Thought,
    Tier,
    Tuning,
    When,
    WorldMail,
    Write,
    back_up,
    code_of,
    count_hit,
    remove,
    restore,
    rule,
    think,
    ticks_in,
)
from reachsim.game.combat import Condition, Health
from reachsim.game.people import Plan, arrived, part_of_cast

_BACKED_UP = code_of("backed-up")


class BackingUp(LetterKind, stored_as="backing up"):
    """To the world, from someone who has sat down to be backed up."""


class Died(LetterKind):
    """To the world, from someone who has lain dead for long enough."""

    for_good: Int8


class RespawnTuning(Tuning, section="respawn"):
    npc_minutes: Amount
    least_means: Signed
    funeral_minutes: Amount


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
    script: Script,
    tuning: RespawnTuning,
    now: Now,
    limits: Limits,
) -> None:
    if health.condition == Condition.DEAD and now.tick > health.until:
        is_lead = own.control.owned or own.control.controller or part_of_cast(script, own.me.id) >= 0
        comes_back = is_lead or own.person.means >= tuning.least_means
        minutes = (
            0
            if own.control.owned or own.control.controller
            else tuning.npc_minutes
            if comes_back
            else tuning.funeral_minutes
        )
        if now.tick > health.struck + ticks_in(now, minutes):
            Died.send(outbox, own.me.id, WORLD).for_good = not comes_back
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
        elif mail.kind == Died.kind and Died.of(mail).for_good:
            remove(director, mail.sender)
        elif mail.kind == Died.kind:
            restore(director, mail.sender)
