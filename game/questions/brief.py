"""For a brief: the answers that someone would give to "where were you?" and "what's new?"."""

from reachsim.api import (
    MINUTES_PER_DAY,
    Briefing,
    Character,
    Disclosure,
    Now,
    Part,
    is_believed,
    ticks_in,
)
from reachsim.game.diary import ended
from reachsim.game.occurrences import Recall, has_done, parts_to_tell
from reachsim.game.people import bond_row

from .answering import QuestionTuning, consider_blaming
from .whereabouts import Day, hides


def brief(
    own: Character, recall: Recall, day: Day, tuning: QuestionTuning, now: Now, words: Briefing
) -> dict[str, list[str]]:
    me, row, stays, accounts = own.me.id, bond_row(recall.bonds, words.listener), [], []
    if row >= 0 and recall.bonds[row].trust < tuning.refuses_below:
        return {"listener": ["You will not answer their questions."]}
    for stay in sorted(day.stays, key=lambda stay: stay.since):
        if stay.place and ended(stay, now) > now.tick - ticks_in(now, MINUTES_PER_DAY):
            place = day.story.place if hides(recall, day, stay, me, now) else stay.place
            times = {"since": words.time(stay.since), "until": words.time(ended(stay, now))}
            stays.append(words.line("alibi", place=words.place(place), **times))
    known = {claim.occurrence: claim.kind for claim in recall.claims if claim.part == Part.WHAT and is_believed(claim)}
    for occurrence, kind in known.items():
        if recall.catalog.facts[kind].disclosure == Disclosure.SECRET:
            continue
        if recall.catalog.facts[kind].crime and has_done(recall.claims, occurrence, me):
            consider_blaming(own, recall, occurrence, kind, tuning, now)
        if parts := parts_to_tell(recall, me, occurrence):
            accounts.append(words.account(kind, parts))
    return {"day": stays, "would_tell": accounts}
