"""Checks a verb against what the character sees and knows, and hands it to the rules as a `Deed`.

A refusal reads the same for what is hidden as for what does not exist.
"""

import numpy as np

from ...content.lookup.catalog import number_in
from ...knowledge.beliefs import Belief
from ...knowledge.facts import FactBelief
from ...knowledge.naming import FactNames
from ...knowledge.terms import WHEREABOUTS
from ...state.characters import FIRST_ALIAS, Body, Control
from ...state.errors import BadInputError, RefusedError
from ...state.rng import mix
from ...state.rules.declaration import explain
from ...state.rules.verbs import Deed, Topic, Verb
from ...state.skills_and_items import Item, Skill, count_of
from ...state.spots import direction_to
from ...state.tables.hash_map import ABSENT
from ...state.tables.layout import Batch
from ...state.tables.records import as_ints
from ...workers.context import Context
from ...world.map.atlas import tile_at
from ...world.senses.sight import within
from ...world.verb_conditions import Obstacle, actor_obstacle, begin_deed, target_kinds, target_obstacle
from ..characters import Characters
from ..views.field_of_view import sees_tile
from ..views.memory_updates import is_acquainted
from ..views.player_memory import PlayerMemory
from ..views.sensing import can_make_out
from .player_movement import change_course, player_row, walk
from .positions import spot_near
from .types import Act, Interact, Refusal, Walk

_UNSEEN, _BUSY = "you do not see that", "you are still busy with the last thing"


_OBSTACLES = {
    Obstacle.HEEDLESS: "you cannot do that at a run",
    Obstacle.UNSKILLED: "you have not the skill to {}",
    Obstacle.UNARMED: "you have nothing to {} with",
    Obstacle.WRONG_TARGET: "you cannot {} that",
    Obstacle.OUT_OF_REACH: "that is too far away",
}
Acts = dict[int, Act | Interact]  # the input behind each deed of this tick that is yet to be carried out


def act(characters: Characters, memory: PlayerMemory, item: Act) -> bool:
    batch, gear = player_row(characters, item.character, minds=True), characters.context.gear
    body, deed = batch[Body][0], batch[Deed][0]
    if (verb := characters.book.verbs.get(item.verb) or characters.book.renamed_verbs.get(item.verb)) is None:
        raise RefusedError("unknown_verb", f"the verbs are {', '.join(characters.book.verbs) or 'none'}")
    terms = next(row for row in gear.verbs if row.verb == verb)
    _refuse_for(actor_obstacle(terms, body, batch[Control][0].stance, batch.or_blank(Skill)[0], gear), verb)
    spot, kinds, target = _sighted(characters, memory, batch, item)
    _refuse_for(target_obstacle(terms, body.at, body.range_tiles, spot, kinds), verb)
    if characters.tick < deed.until:
        raise RefusedError("busy", _BUSY)
    thing, topic = _item(characters.context, batch, verb, item), _topic(memory, batch, verb, item)
    begin_deed(deed, body, terms, target, spot, thing, characters.tick)
    deed.fact, deed.about, deed.value = topic
    change_course(characters.context, batch[Control][0])
    characters.active.commit(batch)
    return True


def interact(characters: Characters, memory: PlayerMemory, item: Interact) -> bool:
    """Returns whether it comes to a deed."""
    spot, kinds, _ = _sighted(characters, memory, player_row(characters, item.character), item)
    furniture = 0 if item.target else tile_at(characters.context.loaded_map.atlas, spot).furniture
    uses = np.flatnonzero(np.asarray(characters.context.catalog.activities)["furniture"] == furniture)
    if item.at and furniture and len(uses):
        walk(characters, memory, Walk(item.character, item.at), int(uses[0]))
        return False
    # Searching someone who is down comes before talking to them, so the narrower kind of target goes first.
    defaults = [verb for verb in characters.book.verbs.values() if verb.default_on.value & kinds]
    if not (verb := max(defaults, key=lambda verb: verb.default_on.value & kinds, default=None)):
        raise RefusedError("unknown_verb", "there is nothing obvious to do with that")
    return act(characters, memory, Act(item.character, verb.name, item.target, item.at))


def interrupted(characters: Characters, acts: Acts) -> list[Refusal]:
    """Takes out the deeds whose doer or target a later input or order of this tick has taken away."""
    if not acts:
        return []
    active, refusals = characters.active, []
    deeds = active.column(Deed)
    for who, slot in zip(list(acts), active.slots(as_ints(list(acts))).tolist(), strict=True):
        if slot == ABSENT or not deeds[slot].verb:
            refusals.append(Refusal(characters.tick, acts.pop(who), "you were taken away first", "interrupted"))
        elif deeds[slot].target and deeds[slot].target not in active:
            refusals.append(Refusal(characters.tick, acts.pop(who), _UNSEEN, "unseen"))
            own = active.checkout(as_ints([who]), minds=False)
            own[Deed]["verb"], own[Deed]["until"] = 0, characters.tick
            active.commit(own)
    return refusals


def refused_by_rules(characters: Characters, acts: Acts) -> list[Refusal]:
    """Takes out the deeds that world rules have settled, and returns those of them that they turned down."""
    if not acts:
        return []
    deeds, refusals = characters.active.column(Deed), []
    for who, slot in zip(list(acts), characters.active.slots(as_ints(list(acts))).tolist(), strict=True):
        if not (deed := deeds[slot]).verb:
            code, text = explain(deed.refused) or ("refused", "that cannot be done")
            refusals.append(Refusal(characters.tick, acts.pop(who), text, code))
        elif deed.verb in characters.book.world_verbs:
            del acts[who]
    return refusals


def _refuse_for(obstacle: int, verb: Verb) -> None:
    if obstacle:
        raise RefusedError(Obstacle(obstacle).name.lower(), _OBSTACLES[Obstacle(obstacle)].format(verb.name))


def _sighted(characters: Characters, memory: PlayerMemory, batch: Batch, item: Act | Interact) -> tuple[int, int, int]:
    """Where the person or thing is, the bits of `On` that it is a target for, and the person's true id."""
    if (item.target is None) == (item.at is None):
        raise RefusedError("wrong_target", "name either a person or a tile")
    if item.at and sees_tile(memory, item.character, batch[Body][0], spot := spot_near(item.at, batch[Body][0].at)):
        if not (kinds := tile_at(characters.context.loaded_map.atlas, spot).thing):
            raise RefusedError("nothing_there", "there is nothing there")
        return spot, kinds, 0
    who, other = _person_in_sight(characters, batch, item.target or 0)
    return other.at, target_kinds(other.activity, characters.context.catalog), who


def _person_in_sight(characters: Characters, batch: Batch, seen_as: int) -> tuple[int, Body]:
    """Someone in disguise answers only to their passing id."""
    active, who = characters.active, seen_as
    if seen_as >= FIRST_ALIAS:
        who = int(active.ids[active.column(Body)["alias"] == seen_as].max(initial=0))
    if who and who != batch.ids[0] and who in active:
        other = active.checkout(as_ints([who]), minds=False)[Body]
        if (other[0].alias or who) == seen_as and can_make_out(characters.context, batch[Body], other):
            return who, other[0]
    raise RefusedError("unseen", _UNSEEN)


def turn_to(characters: Characters, who: int, seen_as: int, reach_tiles: int, ticks: int) -> int:
    """What a verb checks and does before its rule runs, for a feature's input. Returns the other's true id."""
    batch = player_row(characters, who)
    body, deed, control = batch[Body][0], batch[Deed][0], batch[Control][0]
    if characters.context.gear.stances[control.stance].heedless:
        raise RefusedError("heedless", _OBSTACLES[Obstacle.HEEDLESS])
    target, other = _person_in_sight(characters, batch, seen_as)
    if not within(body.at, other.at, reach_tiles):
        raise RefusedError("out_of_reach", _OBSTACLES[Obstacle.OUT_OF_REACH])
    if characters.tick < deed.until:
        raise RefusedError("busy", _BUSY)
    deed.until, body.facing = characters.tick + ticks, direction_to(body.at, other.at)
    change_course(characters.context, control)
    characters.active.commit(batch)
    return target


def _item(context: Context, batch: Batch, verb: Verb, item: Act) -> int:
    """One that does not exist gets a number that nobody has, and so fares like one that is not there."""
    items = context.pack.items
    number = number_in(items, item.item) if item.item in items else len(items) + 1 if item.item else 0
    if verb.topic is Topic.ITEM and not count_of(batch.or_blank(Item)[0], number):
        raise RefusedError("no_item", f"to {verb.name}, you need {verb.topic.value.replace('they', 'you')}")
    return number


def _topic(memory: PlayerMemory, batch: Batch, verb: Verb, item: Act) -> tuple[int, int, int]:
    """The fact, whom it is about, and the value that is claimed."""
    if verb.topic in (Topic.NONE, Topic.ITEM):
        return 0, 0, 0
    unknown = RefusedError("unknown_topic", f"to {verb.name}, you need {verb.topic.value.replace('they', 'you')}")
    pack, facts, people = memory.context.pack, batch.or_blank(FactBelief)[0], batch.or_blank(Belief)[0]
    try:
        fact, about = FactNames(pack).parse(item.fact or "")
    except BadInputError:
        raise unknown from None
    named: list[str] = []
    if fact == WHEREABOUTS:
        held, others = people["place"][people["subject"] == about].tolist(), people["place"].tolist()
    else:
        rows = facts[(facts["fact"] == fact) & (facts["about"] == about)]
        held, named = (
            rows["value"][(-rows["confidence"]).argsort(kind="stable")].tolist(),
            _values(memory.context, fact),
        )
        others = people["subject"].tolist()
    if verb.topic is Topic.QUESTION:
        if not about + fact or not (held or (fact == WHEREABOUTS and is_acquainted(memory, item.character, about))):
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


def _values(context: Context, fact: int) -> list[str]:
    return list(context.pack.facts.values())[fact - 1].values
