"""What people have said of who was where. Two statements that cannot both be so are disputed."""

from typing import Any

import numpy as np

from reachsim.api import (
    THOUGHTS,
    Array,
    Atlas,
    Component,
    Confidence,
    Id,
    Int8,
    Limit,
    Limits,
    Mail,
    Me,
    Mind,
    Now,
    Phase,
    PlaceId,
    Policy,
    Reach,
    Rows,
    Source,
    Thought,
    ThoughtKind,
    Tick,
    When,
    Write,
    add_thought,
    count_hit,
    has_region,
    kernel,
    note_claim,
    region_of,
    rule,
    ticks_in,
)
from reachsim.game.diary import DiaryTuning
from reachsim.game.gossip import GossipTuning
from reachsim.game.people import Bond, bond_row

from .letters import Alibi, NotSeen, Seen

TESTIMONY = Limit("testimony", Policy.KEEP_BEST, "a mind keeps 24 statements of who was where, and 2 in Background")

_SLACK_MINUTES = 2  # by which honest people differ on when someone came or went


class Testimony(Component, reach=Reach.MIND, rows=24, background_rows=2, keys=4, stored_as="questions_testimony"):
    """`teller` says that `person` was at `place` throughout, or with `absent` that they were not there at all."""

    person: Id
    teller: Id
    place: PlaceId
    since: Tick
    until: Tick
    heard: Tick
    absent: Int8
    confidence: Int8 = Confidence.SUSPECTS
    disputed: Int8  # 0, or 1 more than the confidence of the firmest statement against it

    @staticmethod
    def importance(rows: Array) -> Array:
        return (rows["disputed"] > 0).astype(np.int64) << 32 | rows["heard"]  # type: ignore[no-any-return]


@rule(When.MINUTE, order=Phase.NOTICE + 7)
def weigh_testimony(
    me: Me,
    mind: Mind,
    testimony: Write[Rows[Testimony]],
    thoughts: Write[Rows[Thought]],
    bonds: Rows[Bond],
    inbox: Rows[Mail],
    atlas: Atlas,
    gossip: GossipTuning,
    diary: DiaryTuning,
    now: Now,
) -> None:
    for mail in inbox:
        if mail.sender == 0:
            break
        said = Seen.of(mail)
        if mail.kind not in (Seen.kind, Alibi.kind, NotSeen.kind) or said.person == me.id:
            continue
        row = bond_row(bonds, mail.sender)
        is_trusted = row < 0 or bonds[row].trust >= gossip.distrusted
        confidence = Confidence.KNOWS_DETAILS.value if is_trusted else Confidence.SUSPECTS.value
        new = _room_for(testimony, said, mail.sender, mind.limits)
        new.until, new.heard, new.absent, new.confidence = said.until, now.tick, mail.kind == NotSeen.kind, confidence
        if not new.absent and has_region(atlas, region_of(said.place)):
            note_claim(mind.beliefs, mind.history, mail, Source.TOLD_BY.value, confidence, now.tick, atlas, mind.limits)
        for old in testimony:
            if old.person == new.person and old.teller != new.teller and _conflict(old, new, diary, now):
                if not (old.disputed and new.disputed):
                    doubted = old.teller if old.teller == old.person else new.teller
                    is_full = add_thought(thoughts, ThoughtKind.DISPUTE.value, doubted, 0, new.person, now.tick)
                    count_hit(mind.limits, THOUGHTS, is_full)
                old.disputed, new.disputed = max(old.disputed, 1 + confidence), max(new.disputed, 1 + old.confidence)


@kernel
def _room_for(testimony: Rows[Testimony], said: Seen, teller: int, limits: Limits) -> Testimony:
    chosen, least = testimony[0], 1 << 62
    for old in testimony:
        if old.person == said.person and old.teller == teller and old.place == said.place and old.since == said.since:
            return old
        rank = ((old.disputed > 0) << 32) + old.heard if old.person else -1
        if rank < least:
            chosen, least = old, rank
    count_hit(limits, TESTIMONY, chosen.person != 0)
    chosen.person, chosen.teller, chosen.place, chosen.since = said.person, teller, said.place, said.since
    chosen.disputed = 0
    return chosen


@kernel
def _conflict(one: Testimony, other: Testimony, diary: DiaryTuning, now: Now) -> bool:
    if one.absent or other.absent:  # a short visit can go unnoticed
        overlap = min(one.until, other.until) - max(one.since, other.since)
        is_long = overlap > ticks_in(now, diary.look_minutes + _SLACK_MINUTES)
        return one.absent != other.absent and one.place == other.place and is_long
    slack = ticks_in(now, _SLACK_MINUTES)
    return one.place != other.place and one.since <= other.until - slack and other.since <= one.until - slack


def sheet(testimony: Rows[Testimony]) -> dict[str, Any]:
    return {
        "testimony": [_entry(one) for one in sorted(testimony, key=lambda one: (one.person, one.heard)) if one.person]
    }


def _entry(said: Testimony) -> dict[str, Any]:
    where = {"place": said.place, "since": said.since, "until": said.until, "absent": bool(said.absent)}
    return {"person": said.person, "teller": said.teller, **where, "disputed": bool(said.disputed)}
