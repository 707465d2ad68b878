"""Talking with a focus earns a scope tag, which keeps someone Active for a while wherever they go."""

from ..content.schema.drawn_maps import PlaceKind
from ..state.characters import (
    SCOPE_TAGS,
    Control,
    Controller,
    Me,
    Presence,
    Scope,
    ScopeTag,
    Whereabouts,
    grant_tag,
    row_of,
)
from ..state.clock import Now, ticks_in
from ..state.limits import Limits, count_hit
from ..state.mail.letters import Mail
from ..state.rules.declaration import Everyone, When, Write, rule
from ..state.rules.tuning import Amount, Tuning
from ..state.tables.records import Rows
from ..world.map.atlas import Atlas, place_of
from .relationships import is_talk


class ScopeTuning(Tuning, section="scope"):
    tag_minutes: Amount


@rule(When.WORLD)
def scope(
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
