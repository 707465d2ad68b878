"""The pack's events and monologue.

Only a character can tell what they believe, so each notices their own cues and writes to the world, which acts.
"""

from typing import Annotated

from reachsim.api import (
    ANY,
    CUE_MARK_ROWS,
    CUES_PER_ROW,
    MINUTES_PER_DAY,
    STORY_EVENT,
    WORLD,
    Character,
    Component,
    CueMarks,
    Director,
    FactBelief,
    Int64,
    LetterKind,
    Now,
    OrderKind,
    Outbox,
    Phase,
    Reach,
    Rows,
    Script,
    StoredAs,
    Thought,
    ThoughtKind,
    Tier,
    Trigger,
    When,
    WorldMail,
    Write,
    add_thought,
    belongs,
    contains,
    direct,
    has_room_to_think,
    kernel,
    meets_conditions,
    order_input,
    overlay,
    plant,
    purpose,
    remove,
    rows_in,
    rule,
    send,
    show,
    spawn,
)

_INCITE = purpose("incite")
_HOLDS, _DONE = 1, 2


class Triggered(LetterKind, stored_as="cue"):
    """To the world, from someone who has set an event off."""

    event: Annotated[Int64, StoredAs("value")]


class TriggerMarks(Component, reach=Reach.MIND, rows=CUE_MARK_ROWS, stored_as="cued"):
    """Two bits for each cue: whether it held when last looked at, and whether it has been acted on."""

    marks: CueMarks


class EventMarks(Component, world=True, rows=CUE_MARK_ROWS, stored_as="happened"):
    marks: CueMarks


@rule(When.ACTIVE_TICK | When.BACKGROUND_MINUTE, order=Phase.REPORT + 20, stored_as="cues")
def story_triggers(
    own: Character,
    facts: Rows[FactBelief],
    cued: Write[Rows[TriggerMarks]],
    thoughts: Write[Rows[Thought]],
    outbox: Outbox,
    script: Script,
    now: Now,
) -> None:
    control = own.control
    has_thought = False
    for number in range(len(script.cues)):
        cue = script.cues[number]
        if cue.trigger == Trigger.TIME or (cue.line and (has_thought or not control.controller or not control.owned)):
            continue
        marks = _marks(cued, number)
        if (marks & _DONE and not cue.repeats) or not belongs(script, cue.people, own.me, own.person, control):
            continue
        if cue.line and not has_room_to_think(thoughts, now.tick):
            continue  # until their next step
        held = marks & _HOLDS != 0
        if cue.trigger == Trigger.KNOWS:
            holds = meets_conditions(script, cue, facts)
        elif own.presence.tier == Tier.ACTIVE:
            holds = contains(cue, own.body.at)
        else:  # without tiles they are at a place or not, and nothing finer
            holds = own.where.place == cue.place if cue.place else held
        fires = holds != held and holds != (cue.trigger == Trigger.LEAVES) and meets_conditions(script, cue, facts)
        _mark(cued, number, marks & _DONE | _HOLDS * holds | _DONE * fires)
        if fires and cue.line:
            add_thought(
                thoughts, ThoughtKind.ANOMALY.value if cue.anomaly else ThoughtKind.LINE.value, 0, 0, cue.line, now.tick
            )
            has_thought = True
        elif fires:
            Triggered.send(outbox, own.me.id, WORLD).event = cue.code


@rule(When.WORLD, order=Phase.REPORT)
def events(
    inbox: Rows[WorldMail],
    happened: Write[Rows[EventMarks]],
    director: Director,
    outbox: Outbox,
    script: Script,
    now: Now,
) -> None:
    minute_begins = now.tick % now.ticks_per_minute == 0 or now.tick == 1
    for number in range(len(script.cues)):
        cue = script.cues[number]
        due = now.minute % MINUTES_PER_DAY == cue.minute and cue.day in (0, now.minute // MINUTES_PER_DAY + 1)
        if cue.trigger == Trigger.TIME and minute_begins and due:
            _happen(number, 0, happened, director, outbox, script)
        for mail in inbox:
            if mail.sender == 0:
                break
            if mail.kind == Triggered.kind and Triggered.of(mail).event == cue.code:
                _happen(number, mail.sender, happened, director, outbox, script)


@kernel
def _happen(
    number: int, them: int, happened: Rows[EventMarks], director: Director, outbox: Outbox, script: Script
) -> None:
    cue = script.cues[number]
    if _marks(happened, number) and not cue.repeats:
        return
    _mark(happened, number, _DONE)
    notice = send(outbox, WORLD, WORLD, STORY_EVENT)
    notice.subject, notice.value = them, cue.code
    first, stop = rows_in(cue.actions)
    for row in range(first, stop):
        action = script.actions[row]
        who = them if action.who == ANY else action.who
        if action.doing == OrderKind.SHOW:
            show(director, action.at, action.fact, action.about, action.value, action.loudness)
        elif action.doing == OrderKind.SPAWN:
            spawn(director, action.start, action.at)
        elif action.doing == OrderKind.OVERLAY and (action.at or who):
            overlay(director, action.overlay, action.at, who, 0)
        elif who == 0:  # a part that nobody plays
            continue
        elif action.doing == OrderKind.PLANT:
            plant(director, who, action.fact, action.about, action.value)
        elif action.doing == OrderKind.INPUT:
            target = them if action.target == ANY else action.target
            if target:
                order_input(director, _INCITE, who, target)
        elif action.doing == OrderKind.SEND:
            direct(director, who, action.at, action.activity, action.minutes)
        else:
            remove(director, who)


@kernel
def _marks(rows: Rows[TriggerMarks] | Rows[EventMarks], number: int) -> int:
    return rows[number // CUES_PER_ROW].marks >> 2 * (number % CUES_PER_ROW) & 3


@kernel
def _mark(rows: Rows[TriggerMarks] | Rows[EventMarks], number: int, marks: int) -> None:
    row, shift = rows[number // CUES_PER_ROW], 2 * (number % CUES_PER_ROW)
    row.marks = row.marks & ~(3 << shift) | marks << shift
