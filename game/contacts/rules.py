"""Talking with a focus earns a scope tag, which keeps someone Active for a while wherever they go."""

from reachsim.api import (
    SCOPE_TAGS,
    Amount,
    Atlas,
    Control,
    Controller,
    Everyone,
    Limits,
    Mail,
    Me,
    Now,
    Phase,
    PlaceKind,
    Presence,
    Rows,
    Scope,
    ScopeTag,
    Tuning,
    When,
    Whereabouts,
    Write,
    count_hit,
    grant_tag,
    place_of,
    row_of,
    rule,
    ticks_in,
)
from reachsim.game.relationships import is_talk


class ScopeTuning(Tuning, section="scope"):
    tag_minutes: Amount


@rule(When.WORLD, order=Phase.NOTICE + 20, stored_as="scope")
def keep_contacts_active(
    everyone: Everyone[Me],
    controls: Everyone[Control],
    inboxes: Everyone[Rows[Mail]],
    wheres: Everyone[Whereabouts],
    scopes: Write[Everyone[Rows[Scope]]],
    presences: Write[Everyone[Presence]],
    atlas: Atlas,
    tuning: ScopeTuning,
    now: Now,
    limits: Limits,
) -> None:
    for focus in range(len(controls)):
        if controls[focus].controller == Controller.NOBODY:
            continue
        for mail in inboxes[focus]:
            speaker = row_of(everyone, mail.sender) if is_talk(mail) and mail.sent == now.tick - 1 else -1
            if speaker < 0 or controls[speaker].controller != Controller.NOBODY:
                continue
            kind, tag = place_of(atlas, wheres[focus].place).kind, ScopeTag.KNOWN_CONTACT.value
            if kind == PlaceKind.HOME:
                tag = ScopeTag.NEIGHBORHOOD.value
            elif kind == PlaceKind.WORK:
                tag = ScopeTag.COLLEAGUE.value
            lost_until = grant_tag(scopes[focus], mail.sender, tag, now.tick + ticks_in(now, tuning.tag_minutes))
            count_hit(limits, SCOPE_TAGS, lost_until > now.tick)
            presences[speaker].interacted = now.tick
