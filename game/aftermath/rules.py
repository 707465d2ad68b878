"""At bedtime a household's adults call whoever is not in. Only the dead do not answer."""

from reachsim.api import (
    LAST_TICK,
    WORLD,
    ActivityKey,
    Amount,
    Catalog,
    Character,
    Component,
    Id,
    KindKey,
    LetterKind,
    Mail,
    Outbox,
    Part,
    Phase,
    Positive,
    Rosters,
    Rows,
    Setting,
    Signed,
    Tick,
    Tier,
    Tuning,
    When,
    Write,
    attends,
    believed,
    is_believed,
    is_street,
    purpose,
    reason,
    rule,
    ticks_in,
)
from reachsim.game.combat import Condition, Health
from reachsim.game.households import Biography, is_adult
from reachsim.game.occurrences import Recall, has_done, report_own
from reachsim.game.people import (
    Bond,
    Mood,
    Motives,
    Surroundings,
    Tie,
    Urgency,
    bond_row,
    bond_with,
    cheer,
    home_of,
    onlookers,
    post_near,
    propose,
    step_at,
    sway,
    withdraw,
)

_SEARCH, _MOURN, _BIER = purpose("search for the missing"), purpose("mourn"), purpose("bier")
_ANSWER_MINUTES, _SEARCH_MINUTES = 5, 120

WORRIED = reason("miss_housemates", "someone of their household has not come home", stored_as="worried")
GRIEVING = reason("grieve", "they are grieving", stored_as="grieving")
CARRIED = reason("bear_away", "they are dead, and have been carried away", stored_as="carried away")


class Vigil(Component, stored_as="aftermath_vigil"):
    called: Id  # who has not answered yet
    mourned: Id  # the last whose death they have learned of
    since: Tick


class Call(LetterKind, returns=True, lost_on_restore=True, stored_as="aftermath_call"):
    """To someone who has not come home."""


class AllWell(LetterKind, lost_on_restore=True, stored_as="aftermath_all_well"):
    """In answer to that."""


class AftermathTuning(Tuning, section="aftermath"):
    close_above: Signed
    grief: Signed
    mourn_minutes: Positive
    vengeance: Signed
    lie_minutes: Amount
    mourning_activity: ActivityKey
    missing: KindKey
    mourning: KindKey


@rule(When.MINUTE, order=Phase.PLAN + 33)
def miss_housemates(
    own: Character,
    life: Biography,
    health: Health,
    vigil: Write[Vigil],
    bonds: Rows[Bond],
    motives: Motives,
    inbox: Rows[Mail],
    outbox: Outbox,
    rosters: Rosters,
    catalog: Catalog,
    tuning: AftermathTuning,
) -> None:
    me, now, home = own.me.id, motives.now, own.person.home
    if health.condition == Condition.DEAD:
        return
    for mail in inbox:
        if mail.sender == 0:
            break
        if mail.kind == AllWell.kind or (mail.kind == Call.kind and mail.sender == WORLD):
            vigil.called = 0
        elif mail.kind == Call.kind:
            AllWell.send(outbox, me, mail.sender)
    if vigil.called and now.tick - vigil.since > ticks_in(now, _ANSWER_MINUTES):
        row = bond_row(bonds, vigil.called)
        if row >= 0 and vigil.since >= own.presence.since:
            report_own(outbox, me, tuning.missing, vigil.called, WORRIED, home, now)
            until, place = now.tick + ticks_in(now, _SEARCH_MINUTES), bonds[row].haunt or own.person.haunt or home
            propose(
                motives, _SEARCH, place, catalog.basics[0].wandering, Urgency.PRESSING.value, until, WORRIED
            ).other = vigil.called
        vigil.called = 0
    if not motives.agenda.is_new_step or motives.agenda.began != now.minute or not is_adult(life) or own.control.owned:
        return
    step = catalog.steps[step_at(me, own.person, catalog, now.minute)[0]]
    for bond in bonds:
        is_awaited = bond.tie >= Tie.HOUSEMATE and home_of(bond, own.person) == home and bond.other != vigil.mourned
        if (
            is_awaited
            and catalog.activities[step.activity].asleep
            and own.where.place == home
            and not attends(rosters, home, bond.other)
        ):
            vigil.called, vigil.since = bond.other, now.tick
            Call.send(outbox, me, bond.other)
            return


@rule(When.MINUTE, order=Phase.NOTICE + 56)
def grieve(
    own: Character,
    recall: Recall,
    mood: Write[Mood],
    vigil: Write[Vigil],
    motives: Motives,
    inbox: Rows[Mail],
    outbox: Outbox,
    tuning: AftermathTuning,
) -> None:
    me, now = own.me.id, motives.now
    if inbox[0].sender == 0:
        return
    for claim in recall.claims:
        if claim.learned != now.tick or claim.kind != recall.catalog.basics[0].killing or not is_believed(claim):
            continue
        dead = believed(recall.claims, claim.occurrence, Part.TARGET.value)
        row = bond_row(recall.bonds, dead) if dead else -1
        if row < 0 or (recall.bonds[row].tie < Tie.SIBLING and recall.bonds[row].affinity < tuning.close_above):
            continue
        if has_done(recall.claims, claim.occurrence, me):
            continue
        if claim.part == Part.ACTOR:
            sway(bond_with(recall.bonds, claim.value, recall.limits), tuning.vengeance)
        elif claim.part == Part.TARGET and vigil.mourned != dead:
            vigil.mourned, until = dead, now.tick + ticks_in(now, tuning.mourn_minutes)
            cheer(mood, tuning.grief)
            report_own(outbox, me, tuning.mourning, dead, claim.occurrence, 0, now)
            if own.person.home:
                propose(
                    motives, _MOURN, own.person.home, tuning.mourning_activity, Urgency.PRESSING + 6, until, GRIEVING
                ).other = dead


@rule(When.MINUTE, order=Phase.PLAN + 92)
def bear_away(
    health: Health, around: Surroundings, motives: Motives, setting: Setting, tuning: AftermathTuning
) -> None:
    """To the watch-house, once they have been found. On tiles they lie where they fell."""
    now, place = motives.now, motives.where.place
    if health.condition != Condition.DEAD:
        if motives.agenda.source == _BIER:
            withdraw(motives, _BIER)
    elif (
        around.presence.tier == Tier.BACKGROUND
        and motives.agenda.source != _BIER
        and now.tick - health.struck > ticks_in(now, tuning.lie_minutes)
    ):
        post = post_near(setting.atlas, setting.catalog, place) if is_street(place) or onlookers(around) else 0
        if post:
            propose(motives, _BIER, post, setting.catalog.basics[0].felled, Urgency.DANGER + 10, LAST_TICK, CARRIED)
