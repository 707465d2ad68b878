"""Death costs whatever was learned since the last backup. Each tells the world when it is time, and the world acts."""

from ..content.lookup.catalog import Catalog
from ..content.lookup.script import code_of
from ..knowledge.thoughts import THOUGHTS, Thought, think
from ..state.characters import WALKING, WORLD, Body, Me, Presence, Tier, Whereabouts
from ..state.clock import Now
from ..state.limits import Limits, count_hit
from ..state.mail.letters import Outbox, WorldMail, send
from ..state.rng import purpose
from ..state.rules.declaration import When, Write, rule
from ..state.rules.director import Director, back_up, restore
from ..state.tables.components import Component
from ..state.tables.records import Int8, Rows
from .lives import Plan, arrived
from .wounds import Condition, Health

BACKING_UP, DIED = purpose("backing up"), purpose("died")  # kinds of mail to the world
_BACKED_UP = code_of("backed-up")


class Upload(Component):
    under_way: Int8


@rule(When.ACTIVE_TICK | When.BACKGROUND_MINUTE)
def mortality(
    me: Me,
    body: Body,
    presence: Presence,
    plan: Plan,
    where: Whereabouts,
    health: Health,
    upload: Write[Upload],
    thoughts: Write[Rows[Thought]],
    outbox: Outbox,
    catalog: Catalog,
    now: Now,
    limits: Limits,
) -> None:
    if health.condition == Condition.DEAD and now.tick > health.until:
        send(outbox, me.id, WORLD, DIED)
    doing = body.activity if presence.tier == Tier.ACTIVE else plan.activity if arrived(plan, where) else WALKING
    backs_up = doing != WALKING and catalog.activities[doing].backs_up == 1
    if backs_up and not upload.under_way:
        send(outbox, me.id, WORLD, BACKING_UP)
        count_hit(limits, THOUGHTS, not think(thoughts, _BACKED_UP, now))
    upload.under_way = backs_up


@rule(When.WORLD)
def revival(inbox: Rows[WorldMail], director: Director) -> None:
    for mail in inbox:
        if mail.sender == 0:
            break
        if mail.kind == BACKING_UP:
            back_up(director, mail.sender)
        elif mail.kind == DIED:
            restore(director, mail.sender)
