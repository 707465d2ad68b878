"""Takes in what the last minute's mail says. Hearsay is believed as far as its teller is sure and is trusted."""

from reachsim.api import (
    NOISE,
    OVERHEARD,
    PLANTED,
    TOLD,
    WHEREABOUTS,
    WITNESSED,
    Amount,
    Atlas,
    Catalog,
    Character,
    Confidence,
    Mail,
    Me,
    Mind,
    Now,
    Origin,
    Phase,
    Rows,
    Source,
    Tuning,
    When,
    Work,
    belief_about,
    is_street,
    kernel,
    learn,
    log_cause,
    note_claim,
    note_sighting,
    place_of,
    root_of,
    rule,
)
from reachsim.game.people import Bond, Life, asleep, bond_row, bond_with, clamp_feeling
from reachsim.game.relationships import Talk, is_talk

from .gossip import GossipTuning
from .telling import own_root


class FrightTuning(Tuning, section="suspicion"):
    fright: Amount


@rule(When.MINUTE, order=Phase.NOTICE, stored_as="listening")
def learn_from_mail(
    own: Character,
    mind: Mind,
    life: Life,
    inbox: Rows[Mail],
    atlas: Atlas,
    catalog: Catalog,
    gossip: GossipTuning,
    fright: FrightTuning,
    now: Now,
    work: Work,
) -> None:
    me, beliefs, limits = own.me, mind.beliefs, mind.limits
    for mail in inbox:
        if mail.sender == 0:
            break
        # Sleep shuts out what is said now, but not what was said while they were frozen.
        dozing = asleep(life.plan, own.where, catalog) and now.tick - mail.sent <= now.ticks_per_minute
        talk = Talk.of(mail)
        if is_talk(mail) and not is_street(talk.place) and not dozing:
            entrance = place_of(atlas, talk.place).entrance
            row = note_sighting(beliefs, mind.history, mail.sender, talk.place, entrance, mail.sent, atlas, limits)
            if row >= 0 and talk.haunt:
                beliefs[row].haunt = talk.haunt
        speaker = -1 if mail.kind in (NOISE, OVERHEARD, WITNESSED) else belief_about(beliefs, mail.sender)
        if speaker >= 0:
            beliefs[speaker].acquainted = 1
        source, confidence, root = _grounds(me, mail, life.bonds, gossip)
        if source < 0 or (dozing and mail.kind in (TOLD, OVERHEARD)):
            continue
        work.claims_heard += 1
        if mail.fact == WHEREABOUTS:
            if mail.subject != me.id:
                note_claim(beliefs, mind.history, mail, source, confidence, now.tick, atlas, limits)
            continue
        kind = catalog.facts[mail.fact]
        row = learn(mind.facts, mail, source, confidence, root, kind, now.tick, limits)
        if row >= 0 and mail.kind == PLANTED:
            log_cause(mind.causes, me.id, mail.fact, mail.subject, mail.value, now.tick).origin = Origin.OPERATOR
            mind.facts[row].passed_on = 1
        if row >= 0 and kind.frightening and mail.subject not in (0, me.id) and (mail.value == 0 or not kind.values):
            feared = bond_with(life.bonds, mail.subject, limits)
            feared.fear = clamp_feeling(feared.fear + fright.fright * (confidence + 1) // 3)


@kernel
def _grounds(me: Me, mail: Mail, bonds: Rows[Bond], gossip: GossipTuning) -> tuple[int, int, int]:
    """The source, confidence and root that this mail gives a belief. The source is -1 if it gives none."""
    own = root_of(me.id, mail.sent)
    if mail.kind == WITNESSED:
        return Source.DIRECT_OBSERVATION.value, Confidence.KNOWS_DETAILS.value, own
    if mail.kind == NOISE:
        return Source.HEARD.value, Confidence.SUSPECTS.value, own
    if mail.kind == PLANTED:
        return Source.BACKGROUND.value, mail.confidence, own
    if mail.kind not in (TOLD, OVERHEARD) or mail.root == own_root(me.id, mail.fact):
        return -1, 0, 0
    row = bond_row(bonds, mail.sender)
    trust, credit = bonds[row].trust if row >= 0 else 0, Confidence.KNOWS_OF.value
    if trust < gossip.distrusted:
        credit = Confidence.SUSPECTS.value
    elif trust >= gossip.trusted and mail.kind == TOLD:
        credit = Confidence.KNOWS_DETAILS.value
    return Source.TOLD_BY.value if mail.kind == TOLD else Source.HEARD.value, min(credit, mail.confidence), mail.root
