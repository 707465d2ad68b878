"""World rules cannot see someone who is not Active, so a report about them goes by way of them."""

from reachsim.api import (
    WORLD,
    Character,
    Mail,
    Now,
    Outbox,
    Phase,
    Report,
    Rows,
    Traits,
    When,
    appearance_of,
    copy_contents,
    kernel,
    report,
    rule,
    send,
)
from reachsim.game.witnesses import Provocation


@rule(When.MINUTE, order=Phase.PREPARE + 70)
def complete_reports(
    own: Character, provocation: Provocation, inbox: Rows[Mail], outbox: Outbox, traits: Traits, now: Now
) -> None:
    for mail in inbox:
        if mail.kind == Report.kind:
            letter = send(outbox, own.me.id, WORLD, Report.kind)
            copy_contents(mail, letter)
            done = Report.of(letter)
            done.place = own.where.place or own.person.home
            if done.actor == own.me.id:
                done.looks, done.masked = appearance_of(own.person, own.body, traits), own.body.alias != 0
                if is_provoked(provocation, done.target, now) and not done.cause:
                    done.cause, done.staged = provocation.cause, provocation.staged


@kernel
def report_own(outbox: Outbox, me: int, kind: int, target: int, cause: int, place: int, now: Now) -> None:
    """Something that a character has done, or that has befallen them. It does nothing if the pack lacks the kind."""
    if kind:
        letter = report(outbox, me, kind, me, target, now)
        letter.cause, letter.place = cause, place


@kernel
def is_provoked(provocation: Provocation, target: int, now: Now) -> bool:
    return now.tick < provocation.until and provocation.target in (0, target)
