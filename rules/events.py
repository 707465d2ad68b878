"""The pack's events and monologue.

Only a character can tell what they believe, so each notices their own cues and writes to the world, which acts.
"""

from ..content.lookup.script import ANY, Script, Trigger, rows_in
from ..content.schema.story import MAX_CUES
from ..knowledge.facts import FactBelief
from ..knowledge.thoughts import Musing, Thought, has_room_to_think, muse
from ..state.characters import WORLD, Body, Control, Me, Presence, Tier, Whereabouts
from ..state.clock import MINUTES_PER_DAY, Now
from ..state.compiling.kernels import kernel
from ..state.mail.letters import Outbox, WorldMail, send
from ..state.rng import purpose
from ..state.rules.declaration import When, Write, rule
from ..state.rules.director import Director, Doing, direct, incite, overlay, plant, remove, show, spawn
from ..state.tables.components import Component, Reach
from ..state.tables.records import Int64, Rows
from ..world.map.atlas import contains
from .gates import belongs, is_minded
from .lives import Person

CUE, EVENT = purpose("cue"), purpose("event")  # kinds of mail to the world; the value is the event's code
CUES_PER_ROW = 31
_HOLDS, _DONE = 1, 2


class Cued(Component, reach=Reach.MIND, rows=MAX_CUES // CUES_PER_ROW):
    """Two bits for each cue: whether it held when last looked at, and whether it has been acted on."""

    marks: Int64


class Happened(Component, world=True, rows=MAX_CUES // CUES_PER_ROW):
    marks: Int64


@rule(When.ACTIVE_TICK | When.BACKGROUND_MINUTE)
def cues(
    me: Me,
    person: Person,
    control: Control,
    presence: Presence,
    body: Body,
    where: Whereabouts,
    facts: Rows[FactBelief],
    cued: Write[Rows[Cued]],
    thoughts: Write[Rows[Thought]],
    outbox: Outbox,
    script: Script,
    now: Now,
) -> None:
    has_thought = False
    for number in range(len(script.cues)):
        cue = script.cues[number]
        if cue.trigger == Trigger.TIME or (cue.line and (has_thought or not control.controller or not control.owned)):
            continue
        marks = _marks(cued, number)
        if (marks & _DONE and not cue.repeats) or not belongs(script, cue.people, me, person, control):
            continue
        if cue.line and not has_room_to_think(thoughts, now.tick):
            continue  # until their next step
        held = marks & _HOLDS != 0
        if cue.trigger == Trigger.KNOWS:
            holds = is_minded(script, cue, facts)
        elif presence.tier == Tier.ACTIVE:
            holds = contains(cue, body.at)
        else:  # without tiles they are at a place or not, and nothing finer
            holds = where.place == cue.place if cue.place else held
        fires = holds != held and holds != (cue.trigger == Trigger.LEAVES) and is_minded(script, cue, facts)
        _mark(cued, number, marks & _DONE | _HOLDS * holds | _DONE * fires)
        if fires and cue.line:
            muse(thoughts, Musing.ANOMALY.value if cue.anomaly else Musing.LINE.value, 0, 0, cue.line, now.tick)
            has_thought = True
        elif fires:
            send(outbox, me.id, WORLD, CUE).value = cue.code


@rule(When.WORLD)
def events(
    inbox: Rows[WorldMail],
    happened: Write[Rows[Happened]],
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
            if mail.kind == CUE and mail.value == cue.code:
                _happen(number, mail.sender, happened, director, outbox, script)


@kernel
def _happen(
    number: int, them: int, happened: Rows[Happened], director: Director, outbox: Outbox, script: Script
) -> None:
    cue = script.cues[number]
    if _marks(happened, number) and not cue.repeats:
        return
    _mark(happened, number, _DONE)
    notice = send(outbox, WORLD, WORLD, EVENT)
    notice.subject, notice.value = them, cue.code
    first, stop = rows_in(cue.actions)
    for row in range(first, stop):
        action = script.actions[row]
        who = them if action.who == ANY else action.who
        if action.doing == Doing.SHOW:
            show(director, action.at, action.fact, action.about, action.value, action.loudness)
        elif action.doing == Doing.SPAWN:
            spawn(director, action.start, action.at)
        elif action.doing == Doing.OVERLAY and (action.at or who):
            overlay(director, action.overlay, action.at, who, 0)
        elif who == 0:  # a part that nobody plays
            continue
        elif action.doing == Doing.PLANT:
            plant(director, who, action.fact, action.about, action.value)
        elif action.doing == Doing.INCITE:
            target = them if action.target == ANY else action.target
            if target:
                incite(director, who, target)
        elif action.doing == Doing.SEND:
            direct(director, who, action.at, action.activity, action.minutes)
        else:
            remove(director, who)


@kernel
def _marks(rows: Rows[Cued] | Rows[Happened], number: int) -> int:
    return rows[number // CUES_PER_ROW].marks >> 2 * (number % CUES_PER_ROW) & 3


@kernel
def _mark(rows: Rows[Cued] | Rows[Happened], number: int, marks: int) -> None:
    row, shift = rows[number // CUES_PER_ROW], 2 * (number % CUES_PER_ROW)
    row.marks = row.marks & ~(3 << shift) | marks << shift
