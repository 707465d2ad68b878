"""Takes in what the last minute's mail says. Hearsay is believed as far as its teller is sure and is trusted."""

from ..content.lookup.catalog import Catalog
from ..knowledge.beliefs import Belief, Sighting
from ..knowledge.facts import FactBelief, learn, root_of
from ..knowledge.terms import NOISE, OVERHEARD, PLANTED, TOLD, WHEREABOUTS, WITNESSED, Confidence, Source
from ..knowledge.whereabouts import note_claim, note_sighting
from ..state.causes import CauseLog, Origin, log_cause
from ..state.characters import REGION_SIZE, Me, Whereabouts
from ..state.clock import Now
from ..state.compiling.kernels import kernel
from ..state.limits import Limits
from ..state.mail.letters import Mail
from ..state.rules.declaration import When, Work, Write, rule
from ..state.tables.records import Rows
from ..world.map.atlas import Atlas, place_of
from .gossip import GossipTuning
from .lives import Bond, Plan, asleep, bond_row, bond_with, bounded
from .relationships import is_talk
from .suspicion import SuspicionTuning


@rule(When.MINUTE)
def listening(
    me: Me,
    beliefs: Write[Rows[Belief]],
    history: Write[Rows[Sighting]],
    facts: Write[Rows[FactBelief]],
    bonds: Write[Rows[Bond]],
    plan: Plan,
    where: Whereabouts,
    inbox: Rows[Mail],
    causes: CauseLog,
    atlas: Atlas,
    catalog: Catalog,
    gossip: GossipTuning,
    alarm: SuspicionTuning,
    now: Now,
    work: Work,
    limits: Limits,
) -> None:
    for mail in inbox:
        if mail.sender == 0:
            break
        # Sleep shuts out what is said now, but not what was said while they were frozen.
        dozing = asleep(plan, where, catalog) and now.tick - mail.sent <= now.ticks_per_minute
        if is_talk(mail) and mail.value % REGION_SIZE and not dozing:
            entrance = place_of(atlas, mail.value).entrance
            row = note_sighting(beliefs, history, mail.sender, mail.value, entrance, mail.sent, atlas, limits)
            if row >= 0 and mail.subject:
                beliefs[row].haunt = mail.subject
        source, confidence, root = _grounds(me, mail, bonds, gossip)
        if source < 0 or (dozing and mail.kind in (TOLD, OVERHEARD)):
            continue
        work.claims_heard += 1
        if mail.fact == WHEREABOUTS:
            if mail.subject != me.id:
                note_claim(beliefs, history, mail, source, confidence, now.tick, atlas, limits)
            continue
        kind = catalog.facts[mail.fact]
        row = learn(facts, mail, source, confidence, root, kind, now.tick, limits)
        if row >= 0 and mail.kind == PLANTED:
            log_cause(causes, me.id, mail.fact, mail.subject, mail.value, now.tick).origin = Origin.OPERATOR
            facts[row].passed_on = 1
        if row >= 0 and kind.frightening and mail.subject not in (0, me.id) and (mail.value == 0 or not kind.values):
            feared = bond_with(bonds, mail.subject, limits)
            feared.fear = bounded(feared.fear + alarm.fright * (confidence + 1) // 3)


@kernel
def _grounds(me: Me, mail: Mail, bonds: Rows[Bond], gossip: GossipTuning) -> tuple[int, int, int]:
    """The source, confidence and root that this mail gives a belief. The source is -1 if it makes no claim."""
    own = root_of(me.id, mail.sent)
    if mail.kind == WITNESSED:
        return Source.DIRECT_OBSERVATION.value, Confidence.KNOWS_DETAILS.value, own
    if mail.kind == NOISE:
        return Source.HEARD.value, Confidence.SUSPECTS.value, own
    if mail.kind == PLANTED:
        return Source.BACKGROUND.value, mail.confidence, own
    if mail.kind not in (TOLD, OVERHEARD):
        return -1, 0, 0
    row = bond_row(bonds, mail.sender)
    trust, credit = bonds[row].trust if row >= 0 else 0, Confidence.KNOWS_OF.value
    if trust < gossip.distrusted:
        credit = Confidence.SUSPECTS.value
    elif trust >= gossip.trusted and mail.kind == TOLD:
        credit = Confidence.KNOWS_DETAILS.value
    return Source.TOLD_BY.value if mail.kind == TOLD else Source.HEARD.value, min(credit, mail.confidence), mail.root
