"""A fight without tiles. Those at one place trade a minute's blows by mail, with the odds and the harm of melee."""

from ..content.lookup.catalog import Catalog
from ..knowledge.terms import WITNESSED
from ..state.characters import REGION_SIZE, Control, Controller, Me, Presence, Tier, Whereabouts, row_of
from ..state.clock import Now, dice, share_of
from ..state.compiling.kernels import kernel
from ..state.limits import Limits
from ..state.mail.letters import Mail, Outbox, copy_contents, send
from ..state.rng import mix, purpose
from ..state.rosters import Rosters, attends
from ..state.rules.declaration import Everyone, When, Work, Write, rule
from ..state.tables.records import Rows
from ..world.gear import Gear
from ..world.senses.sound import HearingTuning
from .alarms import Aim, Alarm, is_hostile
from .lives import Plan, asleep
from .talents import Item, Skill, Talents, best_weapon, level_of
from .voice import Utterance, Voice, make_public
from .wounds import Condition, FightTuning, Health, damage_of, is_down, melee_chance, suffer

# A blow's value is the place, its detail the weapon, its root the power, its confidence the skill, and its subject
# whether it is a guard's on the hunt.
BLOW, FELLED = purpose("blow"), purpose("felled")
_ROUNDS = purpose("rounds")


@rule(When.MINUTE)
def scuffling(
    me: Me,
    control: Control,
    presence: Presence,
    plan: Plan,
    where: Whereabouts,
    health: Write[Health],
    alarm: Write[Alarm],
    utterance: Write[Utterance],
    own: Talents,
    skills: Rows[Skill],
    items: Rows[Item],
    inbox: Rows[Mail],
    outbox: Outbox,
    everyone: Everyone[Me],
    rosters: Rosters,
    catalog: Catalog,
    gear: Gear,
    tuning: FightTuning,
    hearing: HearingTuning,
    now: Now,
    work: Work,
    limits: Limits,
) -> None:
    voice, basics = (
        Voice(me.id, where.place, presence, utterance, outbox, rosters, hearing, now, limits),
        catalog.basics[0],
    )
    for mail in inbox:
        if mail.kind == FELLED and mail.sender == alarm.foe and alarm.aim == Aim.FIGHT:
            alarm.aim = Aim.CALM
        if mail.kind != BLOW or mail.value != where.place or now.tick - mail.sent > now.ticks_per_minute:
            continue
        if control.controller == Controller.INPUTS or mail.detail >= len(gear.items):
            continue
        chance = melee_chance(mail.confidence, level_of(skills, tuning.melee_skill), tuning)
        chance += tuning.surprise_percent * asleep(plan, where, catalog)
        was_down, ticks = is_down(health), gear.items[mail.detail].ticks if mail.detail else tuning.fist_ticks
        for blow in range(share_of(now, mail.sender, _ROUNDS, now.ticks_per_minute, ticks)):
            luck = mix(dice(now, mail.sender, BLOW) + blow)
            damage = damage_of(gear, mail.detail, mail.root - own.power, mix(luck), tuning) * (luck % 100 < chance)
            if not is_down(health):
                suffer(health, damage, gear.items[mail.detail].lethal == 1, mail.sender, tuning, now)
                work.blows += 1
        if is_down(health):
            send(outbox, me.id, mail.sender, FELLED)
        if health.condition == Condition.DEAD and not was_down:
            _be_seen(voice, mail.sender, basics.killing, mail.sender, me.id)
        elif is_down(health) and not was_down and mail.subject:
            _be_seen(voice, mail.sender, basics.arrest, me.id, 0)

    if not is_hostile(alarm) or is_down(health) or where.place % REGION_SIZE == 0:
        return
    on_tiles = presence.tier == Tier.ACTIVE and row_of(everyone, alarm.foe) >= 0
    if not on_tiles and attends(rosters, where.place, alarm.foe):
        melee, ranged = best_weapon(items, gear, False), best_weapon(items, gear, True)
        shoots = gear.items[ranged].damage > gear.items[melee].damage
        letter = send(outbox, me.id, alarm.foe, BLOW)
        letter.value, letter.detail, letter.root = where.place, ranged if shoots else melee, own.power
        letter.confidence = level_of(skills, tuning.ranged_skill if shoots else tuning.melee_skill)
        letter.subject = alarm.aim == Aim.HUNT
        if alarm.aggressor:
            _be_seen(voice, alarm.foe, basics.assault, me.id, alarm.foe)
            alarm.aggressor = 0


@kernel
def _be_seen(voice: Voice, other: int, fact: int, about: int, value: int) -> None:
    """By both of them, and by some bystanders."""
    if fact:
        scene = send(voice.outbox, voice.who, other, WITNESSED)
        scene.fact, scene.subject, scene.value, scene.as_of = fact, about, value, voice.now.tick
        copy_contents(scene, send(voice.outbox, voice.who, voice.who, WITNESSED))
        make_public(voice, scene, WITNESSED, 0, 0)
