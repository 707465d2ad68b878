"""People at the same place talk. How it goes depends on the pair, their skill, factions and moods."""

from ..content.lookup.catalog import Catalog
from ..knowledge.terms import ANSWER, GREETING, HAIL
from ..state.characters import Body, Control, Me, Presence, Whereabouts, row_of
from ..state.clock import MINUTES_PER_DAY, Now, dice, happens
from ..state.compiling.kernels import kernel
from ..state.limits import Limits
from ..state.mail.letters import Mail, Outbox, send
from ..state.rng import between, mix, purpose, roll
from ..state.rosters import Rosters, attendee, attends, headcount
from ..state.rules.declaration import Everyone, When, Work, Write, rule
from ..state.rules.tuning import Amount, Percent, Positive, SkillKey, Tuning
from ..state.tables.records import Rows
from ..world.map.atlas import Atlas, streets_of
from ..world.senses.sight import clear_line
from .lives import Bond, Mood, Person, Plan, arrived, asleep, bond_with, bounded, cheer, minutes_away
from .mood import MoodTuning
from .talents import ORDINARY, Skill, level_of

_SPEAK, _PARTNER, _SEEK, _CHEMISTRY = purpose("speak"), purpose("partner"), purpose("seek"), purpose("chemistry")


class RelationshipTuning(Tuning, section="relationships"):
    skill: SkillKey
    charm: Amount
    pace_percent: Percent
    chemistry: Amount
    mood_percent: Percent
    seek_friend_percent: Percent
    trust_per_talk: Amount
    fade_days: Positive


@rule(When.MINUTE)
def relationships(
    me: Me,
    person: Person,
    control: Control,
    bonds: Write[Rows[Bond]],
    mood: Write[Mood],
    plan: Plan,
    where: Whereabouts,
    skills: Rows[Skill],
    inbox: Rows[Mail],
    outbox: Outbox,
    everyone: Everyone[Me],
    bodies: Everyone[Body],
    rosters: Rosters,
    atlas: Atlas,
    catalog: Catalog,
    tuning: RelationshipTuning,
    moods: MoodTuning,
    now: Now,
    work: Work,
    limits: Limits,
) -> None:
    if (now.minute + me.id) % MINUTES_PER_DAY == 0:
        _drift_apart(bonds, 1, tuning)
    if asleep(plan, where, catalog):
        return
    for mail in inbox:
        if mail.kind in (GREETING, HAIL) and not control.owned:
            greet(outbox, me, mail.sender, ANSWER, person, where, mood, level_of(skills, tuning.skill))
            work.chats += 1
        if is_talk(mail):
            _take_to_heart(me, person, bonds, mood, mail, catalog, tuning, moods, now, limits)
    if control.owned or not arrived(plan, where):
        return
    if dice(now, me.id, _SPEAK) % 60 < catalog.activities[plan.activity].chats_per_hour:
        partner = _partner(me, bonds, where.place, rosters, tuning, now)
        partner = _in_the_same_room(me, partner, everyone, bodies, atlas, now)
        if partner != me.id:
            greet(outbox, me, partner, GREETING, person, where, mood, level_of(skills, tuning.skill))


@rule(When.THAW)
def relationships_after_absence(
    bonds: Write[Rows[Bond]], presence: Presence, tuning: RelationshipTuning, now: Now
) -> None:
    _drift_apart(bonds, minutes_away(presence, now) // MINUTES_PER_DAY, tuning)


@kernel
def is_talk(mail: Mail) -> bool:
    return mail.kind in (GREETING, ANSWER, HAIL)


@kernel
def greet(
    outbox: Outbox, me: Me, listener: int, kind: int, person: Person, where: Whereabouts, mood: Mood, skill: int
) -> None:
    letter = send(outbox, me.id, listener, kind)
    letter.confidence = skill
    letter.subject, letter.value, letter.detail, letter.root = person.haunt, where.place, mood.value, person.faction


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
def _in_the_same_room(me: Me, wanted: int, everyone: Rows[Me], bodies: Rows[Body], atlas: Atlas, now: Now) -> int:
    """On tiles nobody talks through a wall: they turn to someone else at the place, if there is anyone in view."""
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
def _take_to_heart(
    me: Me,
    person: Person,
    bonds: Rows[Bond],
    mood: Mood,
    mail: Mail,
    catalog: Catalog,
    tuning: RelationshipTuning,
    moods: MoodTuning,
    now: Now,
    limits: Limits,
) -> None:
    pair = roll(now.seed, min(me.id, mail.sender), max(me.id, mail.sender), _CHEMISTRY)
    warmth = (
        between(pair, -tuning.chemistry, tuning.chemistry) + (mood.value + mail.detail) * tuning.mood_percent // 200
    )
    warmth += (mail.confidence - ORDINARY) * tuning.charm // ORDINARY
    for regard in catalog.regards:
        warmth += regard.warmth * (regard.faction == person.faction and regard.other == mail.root)
    bond = bond_with(bonds, mail.sender, limits)
    bond.affinity = bounded(bond.affinity + (warmth - bond.affinity) * tuning.pace_percent // 100)
    bond.trust = bounded(bond.trust + (tuning.trust_per_talk if bond.affinity > 0 else 0))
    bond.met, bond.talks = mail.sent, min(bond.talks + 1, 32_767)
    bond.haunt = mail.subject if streets_of(mail.subject) == streets_of(person.home) else 0
    cheer(mood, (warmth * moods.company_percent + (mail.detail - mood.value) * moods.contagion_percent) // 100)


@kernel
def _drift_apart(bonds: Rows[Bond], days: int, tuning: RelationshipTuning) -> None:
    for bond in bonds:
        strength = abs(bond.affinity) * tuning.fade_days // (tuning.fade_days + days)
        bond.affinity = strength if bond.affinity > 0 else -strength
        bond.fear = bond.fear * tuning.fade_days // (tuning.fade_days + days)
