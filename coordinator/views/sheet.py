"""What a character knows of their own abilities: the features' keys of `sheet`, and the verbs that they can use."""

from typing import Any

import numpy as np

from ...state.characters import Body, Control
from ...state.rules.rulebook import Rulebook
from ...state.skills_and_items import Skill
from ...state.tables.layout import Batch
from ...state.tables.records import Ints, plain_rows
from ...workers.active.snapshots.percept import Sheet
from ...workers.context import Context
from ...world.verb_conditions import actor_obstacle
from ..feature_hooks import call_for, logging_failure, wants_of


def sheet_words(book: Rulebook) -> Ints:
    """The words of a row that a sheet is made from, apart from the body's senses and range, and the stance."""
    wanted = [kind for feature in book.features if feature.sheet for kind in wants_of(feature.sheet)]
    return np.flatnonzero(book.active.mask([Skill, *wanted]))


def sheet_of(context: Context, own: Batch) -> Sheet:
    body, stance, skills = own[Body][0], own[Control][0].stance, own.or_blank(Skill)[0]
    shown: dict[str, Any] = {
        "senses": [key for bit, key in enumerate(context.pack.senses) if body.senses >> bit & 1],
        "stances": list(context.pack.stances),
    }
    for feature in context.book.features:
        if feature.sheet:
            with logging_failure(feature):
                shown |= call_for(feature.sheet, own, context)
    verbs = [not actor_obstacle(verb, body, stance, skills, context.gear) for verb in plain_rows(context.gear.verbs)]
    return Sheet(shown, body.range_tiles, verbs)
