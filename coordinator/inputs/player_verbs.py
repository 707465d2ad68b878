"""Checks a verb against what the character sees and knows, and hands it to the rules as a `Deed`.

A refusal reads the same for what is hidden as for what does not exist.
"""

import numpy as np

from ...content.lookup.catalog import number_in
from ...content.schema.skills_and_items import Detail
from ...knowledge.beliefs import Belief
from ...knowledge.facts import FactBelief
from ...knowledge.naming import FactNames
from ...knowledge.terms import WHEREABOUTS
from ...state.characters import Body, Control
from ...state.errors import BadInputError, RefusedError
from ...state.rng import mix
from ...state.rules.declaration import explain
from ...state.rules.verbs import Deed, Topic, Verb
from ...state.skills_and_items import Item, Skill, count_of
from ...state.tables.hash_map import ABSENT
from ...state.tables.layout import Batch
from ...state.tables.records import as_ints
from ...world.map.atlas import tile_at
from ...world.verb_conditions import Obstacle, actor_obstacle, begin_deed, target_kinds, target_obstacle
from ..authority import Authority
from ..views.field_of_view import sees_tile, sensed_by
from ..views.player_memory import is_acquainted
from .player_movement import change_course, player_row, walk
from .positions import spot_near
from .types import Act, Interact, Refusal, Walk

_UNSEEN = "you do not see that"


_OBSTACLES = {
    Obstacle.HEEDLESS: "you cannot do that at a run",
    Obstacle.UNSKILLED: "you have not the skill to {}",
    Obstacle.UNARMED: "you have nothing to {} with",
    Obstacle.WRONG_TARGET: "you cannot {} that",
    Obstacle.OUT_OF_REACH: "that is too far away",
}
Acts = dict[int, Act | Interact]  # the input behind each deed of this tick that is yet to be carried out


def act(authority: Authority, item: Act) -> bool:
    batch, gear = player_row(authority, item.character, minds=True), authority.context.gear
    body, deed = batch[Body][0], batch[Deed][0]
    if (verb := authority.book.verbs.get(item.verb) or authority.book.renamed_verbs.get(item.verb)) is None:
        raise RefusedError("unknown_verb", f"the verbs are {', '.join(authority.book.verbs) or 'none'}")
    terms = next(row for row in gear.verbs if row.verb == verb)
    _refuse_for(actor_obstacle(terms, body, batch[Control][0].stance, batch.or_blank(Skill)[0], gear), verb)
    spot, kinds = _sighted(authority, batch, item)
    _refuse_for(target_obstacle(terms, body.at, body.range_tiles, spot, kinds), verb)
    if authority.tick < deed.until:
        raise RefusedError("busy", "you are still busy with the last thing")
    thing, topic = _item(authority, batch, verb, item), _topic(authority, batch, verb, item)
    begin_deed(deed, body, terms, item.target or 0, spot, thing, authority.tick)
    deed.fact, deed.about, deed.value = topic
    change_course(authority, batch[Control][0])
    authority.active.commit(batch)
    return True


def interact(authority: Authority, item: Interact) -> bool:
    """Returns whether it comes to a deed."""
    spot, kinds = _sighted(authority, player_row(authority, item.character), item)
    furniture = 0 if item.target else tile_at(authority.context.loaded_map.atlas, spot).furniture
    uses = np.flatnonzero(np.asarray(authority.context.catalog.activities)["furniture"] == furniture)
    if item.at and furniture and len(uses):
        walk(authority, Walk(item.character, item.at), int(uses[0]))
        return False
    # Searching someone who is down comes before talking to them, so the narrower kind of target goes first.
    defaults = [verb for verb in authority.book.verbs.values() if verb.default_on.value & kinds]
    if not (verb := max(defaults, key=lambda verb: verb.default_on.value & kinds, default=None)):
        raise RefusedError("unknown_verb", "there is nothing obvious to do with that")
    return act(authority, Act(item.character, verb.name, item.target, item.at))


def interrupted(authority: Authority, acts: Acts) -> list[Refusal]:
    """Takes out the deeds whose doer or target a later input or order of this tick has taken away."""
    active, refusals = authority.active, []
    deeds = active.column(Deed)
    for (who, item), slot in zip(list(acts.items()), active.slots(as_ints(list(acts))).tolist(), strict=True):
        if slot == ABSENT or not deeds[slot].verb:
            refusals.append(Refusal(authority.tick, acts.pop(who), "you were taken away first", "interrupted"))
        elif item.target and item.target not in active:
            refusals.append(Refusal(authority.tick, acts.pop(who), _UNSEEN, "unseen"))
            own = active.checkout(as_ints([who]), minds=False)
            own[Deed]["verb"], own[Deed]["until"] = 0, authority.tick
            active.commit(own)
    return refusals


def refused_by_rules(authority: Authority, acts: Acts) -> list[Refusal]:
    """Takes out the deeds that world rules have settled, and returns those of them that they turned down."""
    deeds, refusals = authority.active.column(Deed), []
    for who, slot in zip(list(acts), authority.active.slots(as_ints(list(acts))).tolist(), strict=True):
        if not (deed := deeds[slot]).verb:
            code, text = explain(deed.refused) or ("refused", "that cannot be done")
            refusals.append(Refusal(authority.tick, acts.pop(who), text, code))
        elif deed.verb in authority.book.world_verbs:
            del acts[who]
    return refusals


def _refuse_for(obstacle: int, verb: Verb) -> None:
    if obstacle:
        raise RefusedError(Obstacle(obstacle).name.lower(), _OBSTACLES[Obstacle(obstacle)].format(verb.name))


def _sighted(authority: Authority, batch: Batch, item: Act | Interact) -> tuple[int, int]:
    """Where the person or thing is, and the bits of `On` that it is a target for."""
    if (item.target is None) == (item.at is None):
        raise RefusedError("wrong_target", "name either a person or a tile")
    if item.at and sees_tile(authority, item.character, batch[Body][0], spot := spot_near(item.at, batch[Body][0].at)):
        if not (kinds := tile_at(authority.context.loaded_map.atlas, spot).thing):
            raise RefusedError("nothing_there", "there is nothing there")
        return spot, kinds
    if item.target and item.target != item.character and item.target in authority.active:
        other = authority.active.checkout(as_ints([item.target]), minds=False)[Body]
        if any(detail == Detail.EVERYTHING for *_, detail in sensed_by(authority, batch[Body], other)):
            return int(other[0].at), target_kinds(other[0].activity, authority.context.catalog)
    raise RefusedError("unseen", _UNSEEN)


def _item(authority: Authority, batch: Batch, verb: Verb, item: Act) -> int:
    """One that does not exist gets a number that nobody has, and so fares like one that is not there."""
    items = authority.context.pack.items
    number = number_in(items, item.item) if item.item in items else len(items) + 1 if item.item else 0
    if verb.topic is Topic.ITEM and not count_of(batch.or_blank(Item)[0], number):
        raise RefusedError("no_item", f"to {verb.name}, you need {verb.topic.value.replace('they', 'you')}")
    return number


def _topic(authority: Authority, batch: Batch, verb: Verb, item: Act) -> tuple[int, int, int]:
    """The fact, whom it is about, and the value that is claimed."""
    if verb.topic in (Topic.NONE, Topic.ITEM):
        return 0, 0, 0
    unknown = RefusedError("unknown_topic", f"to {verb.name}, you need {verb.topic.value.replace('they', 'you')}")
    pack, facts, people = authority.context.pack, batch.or_blank(FactBelief)[0], batch.or_blank(Belief)[0]
    try:
        fact, about = FactNames(pack).parse(item.fact or "")
    except BadInputError:
        raise unknown from None
    named: list[str] = []
    if fact == WHEREABOUTS:
        held, others = people["place"][people["subject"] == about].tolist(), people["place"].tolist()
    else:
        rows = facts[(facts["fact"] == fact) & (facts["about"] == about)]
        held, named = rows["value"][(-rows["confidence"]).argsort(kind="stable")].tolist(), _values(authority, fact)
        others = people["subject"].tolist()
    if verb.topic is Topic.QUESTION:
        if not about + fact or not (held or (fact == WHEREABOUTS and is_acquainted(authority, item.character, about))):
            raise unknown
        return fact, about, 0
    options = held
    if verb.topic is Topic.FALSEHOOD:
        options = sorted(set(range(len(named)) if named else filter(None, others)) - set(held))
    options = [value for value in options if item.value in (None, named[value] if named else str(value))]
    if not about + fact or not held or not options:
        raise unknown
    # A liar who is left to choose keeps to one story.
    return fact, about, options[mix(item.character << 16 | fact) % len(options) if options[0] not in held else 0]


def _values(authority: Authority, fact: int) -> list[str]:
    return list(authority.context.pack.facts.values())[fact - 1].values
