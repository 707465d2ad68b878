"""People at the same place talk. How it goes depends on the pair, their skill, factions and moods."""

from typing import Annotated, NamedTuple

from reachsim.api import (
    AVERAGE_SKILL,
    MINUTES_PER_DAY,
    Amount,
    Atlas,
    Body,
    Catalog,
    Character,
    Component,
    Everyone,
    Id,
    Int8,
    Int32,
    Int64,
    LetterKind,
    Limits,
    Mail,
    Me,
    Now,
    Outbox,
    Percent,
    Person,
    Phase,
    Positive,
    Presence,
    Rosters,
    Rows,
    Skill,
    SkillKey,
    StoredAs,
    Traits,
    Tuning,
    When,
    Whereabouts,
    Work,
    Write,
    attendee,
    attends,
    between,
    clear_line,
    describe,
    dice,
    group,
    happens,
    headcount,
    kernel,
    level_of,
    minutes_away,
    mix,
    purpose,
    roll,
    row_of,
    rule,
    send,
    streets_of,
)
from reachsim.game.mood import MoodTuning
from reachsim.game.people import (
    Bond,
    Life,
    Mood,
    Regard,
    Tie,
    arrived,
    asleep,
    bond_row,
    bond_with,
    cheer,
    clamp_feeling,
)

_SPEAK, _PARTNER, _SEEK, _CHEMISTRY = purpose("speak"), purpose("partner"), purpose("seek"), purpose("chemistry")
_HOME_TALKS_PER_DAY = 3
_TIED_MOOD_PARTS = 800  # moods move a lasting bond a quarter as far as another


class Talk(LetterKind):
    """What the three openings of a conversation carry, all of it the speaker's."""

    haunt: Annotated[Id, StoredAs("subject")]
    place: Annotated[Id, StoredAs("value")]
    mood: Annotated[Int32, StoredAs("detail")]
    faction: Annotated[Int32, StoredAs("root")]
    skill: Annotated[Int8, StoredAs("confidence")]
    looks: Annotated[Int64, StoredAs("third")]  # as in `Person`
    home: Annotated[Id, StoredAs("fourth")]


class Greeting(Talk, says="greeting", introduces=True, lost_on_restore=True):
    """From one NPC to another at the same place."""


class Hail(Talk, says="greeting", introduces=True, lost_on_restore=True):
    """A greeting that is answered anywhere, with news if there is any."""


class Answer(Talk, says="answer", unless_scripted=True, introduces=True, lost_on_restore=True):
    """To either of those."""


class Chats(Component, stored_as="relationships_chats"):
    """How many talks they have had, in any tier."""

    count: Int32


class RelationshipTuning(Tuning, section="relationships"):
    skill: SkillKey
    charm: Amount
    pace_percent: Percent
    chemistry: Amount
    mood_percent: Percent
    seek_friend_percent: Percent
    trust_per_talk: Amount
    fade_days: Positive
    absent_chats_per_day: Amount


@group
class _Room(NamedTuple):
    everyone: Everyone[Me]
    bodies: Everyone[Body]
    rosters: Rosters
    atlas: Atlas


@group
class _Feelings(NamedTuple):
    catalog: Catalog
    tuning: RelationshipTuning
    moods: MoodTuning
    traits: Traits
    limits: Limits


@rule(When.MINUTE, order=Phase.LIVE + 20)
def relationships(
    own: Character,
    life: Life,
    chats: Write[Chats],
    room: _Room,
    feelings: _Feelings,
    skills: Rows[Skill],
    inbox: Rows[Mail],
    outbox: Outbox,
    now: Now,
    work: Work,
) -> None:
    me, where, plan, tuning = own.me, own.where, life.plan, feelings.tuning
    if (now.minute + me.id) % MINUTES_PER_DAY == 0:
        _drift_apart(life.bonds, 1, tuning)
    if asleep(plan, where, feelings.catalog) or own.body.alias:  # someone in a mask keeps quiet
        return
    for mail in inbox:
        if mail.kind in (Greeting.kind, Hail.kind) and not (own.control.owned or _shuns(life.bonds, mail.sender)):
            greet(outbox, me, mail.sender, Answer.kind, own.person, where, life.mood, level_of(skills, tuning.skill))
            work.chats += 1
        if is_talk(mail) and not _shuns(life.bonds, mail.sender):
            _apply_talk(own, life, mail, feelings, now)
            chats.count += 1
    if own.control.owned or not arrived(plan, where):
        return
    if dice(now, me.id, _SPEAK) % 60 < feelings.catalog.activities[plan.activity].chats_per_hour:
        partner = _partner(me, life.bonds, where.place, room.rosters, tuning, now)
        partner = _in_the_same_room(me, partner, room, now)
        if partner != me.id and not _shuns(life.bonds, partner):
            greet(outbox, me, partner, Greeting.kind, own.person, where, life.mood, level_of(skills, tuning.skill))


@rule(When.THAW, order=Phase.PREPARE + 50)
def relationships_after_absence(
    bonds: Write[Rows[Bond]], chats: Write[Chats], presence: Presence, tuning: RelationshipTuning, now: Now
) -> None:
    """They went on talking with those whom they are tied to. Both sides count the same talks, from the clock alone."""
    away = minutes_away(presence, now)
    _drift_apart(bonds, away // MINUTES_PER_DAY, tuning)
    chats.count += _times(tuning.absent_chats_per_day, away, now)
    for bond in bonds:
        talks = _times(_HOME_TALKS_PER_DAY if bond.tie >= Tie.HOUSEMATE else int(bond.tie > Tie.RIVAL), away, now)
        if talks:
            bond.affinity = bond.anchor + (bond.affinity - bond.anchor) * 100 // (100 + talks * tuning.pace_percent)
            bond.trust = clamp_feeling(bond.trust + talks * tuning.trust_per_talk * (bond.affinity > 0))
            bond.met, bond.talks = now.tick, min(bond.talks + talks, 32_767)


@kernel
def _times(per_day: int, away: int, now: Now) -> int:
    return now.minute * per_day // MINUTES_PER_DAY - (now.minute - away) * per_day // MINUTES_PER_DAY


@kernel
def is_talk(mail: Mail) -> bool:
    return mail.kind in (Greeting.kind, Answer.kind, Hail.kind)


@kernel
def greet(
    outbox: Outbox, me: Me, listener: int, kind: int, person: Person, where: Whereabouts, mood: Mood, skill: int
) -> None:
    talk = Talk.of(send(outbox, me.id, listener, kind))
    talk.haunt, talk.place, talk.mood, talk.faction, talk.skill = (
        person.haunt,
        where.place,
        mood.value,
        person.faction,
        skill,
    )
    talk.looks, talk.home = person.looks, person.home


@kernel
def _shuns(bonds: Rows[Bond], other: int) -> bool:
    row = bond_row(bonds, other)
    return row >= 0 and bonds[row].regard == Regard.SHUNNED


@kernel
def _partner(me: Me, bonds: Rows[Bond], place: int, rosters: Rosters, tuning: RelationshipTuning, now: Now) -> int:
    """A friend who is here, or anyone. The speaker's own id means nobody."""
    luck = dice(now, me.id, _PARTNER)
    if happens(now, me.id, _SEEK, 10 * tuning.seek_friend_percent):
        for offset in range(len(bonds)):
            bond = bonds[(luck % len(bonds) + offset) % len(bonds)]
            if bond.affinity > 0 and attends(rosters, place, bond.other):
                return bond.other
    present = headcount(rosters, place)
    return attendee(rosters, place, luck % present) if present else me.id


@kernel
def _in_the_same_room(me: Me, wanted: int, room: _Room, now: Now) -> int:
    """On tiles nobody talks through a wall: they turn to someone else at the place, if there is anyone in view."""
    everyone, bodies, atlas = room.everyone, room.bodies, room.atlas
    own, theirs = row_of(everyone, me.id), row_of(everyone, wanted)
    if own < 0 or theirs < 0 or clear_line(atlas, bodies[own].at, bodies[theirs].at):
        return wanted
    chosen, best, luck = me.id, -1, dice(now, me.id, _PARTNER)
    for row in range(len(bodies)):
        draw = mix(luck ^ everyone[row].id) if row != own and bodies[row].place == bodies[own].place else -1
        if draw > best and clear_line(atlas, bodies[own].at, bodies[row].at):
            chosen, best = everyone[row].id, draw
    return chosen


@kernel
def _apply_talk(own: Character, life: Life, mail: Mail, feelings: _Feelings, now: Now) -> None:
    me, person, bonds, mood = own.me, own.person, life.bonds, life.mood
    catalog, tuning, moods, traits, limits = feelings
    talk, pair = Talk.of(mail), roll(now.seed, min(me.id, mail.sender), max(me.id, mail.sender), _CHEMISTRY)
    warmth = between(pair, -tuning.chemistry, tuning.chemistry) + (mood.value + talk.mood) * tuning.mood_percent // 200
    warmth += (talk.skill - AVERAGE_SKILL) * tuning.charm // AVERAGE_SKILL
    for regard in catalog.regards:
        warmth += regard.warmth * (regard.faction == person.faction and regard.other == talk.faction)
    bond = bond_with(bonds, mail.sender, limits)
    if bond.tie:
        warmth = bond.anchor + (mood.value + talk.mood) * tuning.mood_percent // _TIED_MOOD_PARTS
    bond.affinity = clamp_feeling(bond.affinity + (warmth - bond.affinity) * tuning.pace_percent // 100)
    bond.trust = clamp_feeling(bond.trust + (tuning.trust_per_talk if bond.affinity > 0 else 0))
    bond.met, bond.talks = mail.sent, min(bond.talks + 1, 32_767)
    bond.haunt = talk.haunt if streets_of(talk.haunt) == streets_of(person.home) else 0
    streets = streets_of(person.home)
    bond.looks, bond.home = describe(talk.looks, traits), (talk.home - streets) * (streets_of(talk.home) == streets)
    bond.colleague |= talk.place == life.job.workplace and talk.place != 0
    cheer(mood, (warmth * moods.company_percent + (talk.mood - mood.value) * moods.contagion_percent) // 100)


@kernel
def _drift_apart(bonds: Rows[Bond], days: int, tuning: RelationshipTuning) -> None:
    for bond in bonds:
        rest = bond.anchor if bond.tie else 0
        strength = abs(bond.affinity - rest) * tuning.fade_days // (tuning.fade_days + days)
        bond.affinity = rest + (strength if bond.affinity > rest else -strength)
        bond.fear = bond.fear * tuning.fade_days // (tuning.fade_days + days)
