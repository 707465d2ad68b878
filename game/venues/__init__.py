"""Venues have owners, staff, hours and a capacity. People choose among those that they know of."""

from reachsim.api import Feature

from .choosing import Guide, buy, choose_venue, forget_venue, learn_venue, minutes_between, minutes_to
from .doors import check_the_door
from .learning import learn_of_venues, settle_in
from .next_district import cross_the_border
from .pack_section import VENUES, Venues, check_venues, service_bits, venue_row

__all__ = [
    "VENUES",
    "Guide",
    "Venues",
    "buy",
    "choose_venue",
    "feature",
    "forget_venue",
    "learn_venue",
    "minutes_between",
    "minutes_to",
    "service_bits",
    "venue_row",
]

feature = Feature(
    "venues",
    needs=["people", "movement", "relationships", "households", "money"],
    rules=[settle_in, learn_of_venues, cross_the_border, check_the_door],
    sections=[VENUES],
    check=check_venues,
)
