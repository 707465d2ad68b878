"""Someone who is thawed hears some of what was said at their haunts while they were frozen."""

from reachsim.api import Me, Now, Outbox, Person, Phase, Presence, Tier, When, read_board, rule
from reachsim.game.people import Job

from .gossip import GossipTuning

_MOST_NOTES = 3  # from one board


@rule(When.THAW, order=Phase.PREPARE + 60, stored_as="catching_up")
def catch_up_on_news(
    me: Me, person: Person, job: Job, presence: Presence, outbox: Outbox, tuning: GossipTuning, now: Now
) -> None:
    """They were at their haunts all along, so they hear some of what was really said there, from who said it."""
    since = 0 if presence.tier == Tier.UNGENERATED else presence.since
    notes = min(_MOST_NOTES, (now.tick - since) // now.ticks_per_minute // tuning.catch_up_minutes)
    for place in person.haunt, person.other_haunt * (person.other_haunt != person.haunt), job.workplace * job.employed:
        if place and notes:
            read_board(outbox, me.id, place, since, notes)
