"""What a pack may say of people's lives, and the same as tables for rules."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from pydantic import Field

from reachsim.api import (
    Finding,
    Id,
    Int8,
    Int16,
    Ints,
    Model,
    Name,
    Names,
    Pack,
    Record,
    Rows,
    Section,
    number_in,
    unknown,
)
from reachsim.game.people import Tie

TieName = Literal[
    "acquaintance", "rival", "colleague", "friend", "lover", "housemate",
    "relative", "sibling", "parent", "child", "partner"
]  # fmt: skip
Age = Annotated[int, Field(ge=0, le=120)]


class Pronouns(Model):
    share: Annotated[int, Field(ge=0, le=10_000)] = 1
    names: Names = []
    """Those of `names.given` that go with it. A name that is listed under none goes with all."""


class Past(Model):
    text: Annotated[str, Field(max_length=500)]
    least_age: Age = 0


class LifeStage(Model):
    role: Name


class Authored(Model):
    age: Age | None = None
    pronouns: Name | None = None
    past: Name | None = None
    ties: Annotated[dict[Name, TieName], Field(max_length=12)] = {}
    """What others of the cast are to them. It holds from the other side too."""


PRONOUNS: Section[dict[str, Pronouns]] = Section(
    "pronouns", Annotated[dict[Name, Pronouns], Field(max_length=60)], {}, "Each by its first form, such as she."
)
PASTS: Section[dict[str, Past]] = Section(
    "pasts", Annotated[dict[Name, Past], Field(max_length=30_000)], {}, "Everyone has one of these behind them."
)
LIFE_STAGES: Section[dict[str, LifeStage]] = Section(
    "life_stages",
    dict[Literal["child", "elder"], LifeStage],
    {},
    "The roles of the young and the old. Without `child` there are no children.",
)
BIOGRAPHIES: Section[dict[str, Authored]] = Section("biographies", dict[Name, Authored], {}, "By member of the cast.")
SECTIONS: list[Section[Any]] = [PRONOUNS, PASTS, LIFE_STAGES, BIOGRAPHIES]


class AuthoredRow(Record):
    who: Id
    age: Int8 = -1
    pronouns: Int8  # counting from 1, like the next
    past: Int16


class TieRow(Record):
    who: Id
    other: Id
    tie: Int8


class StageRoles(Record):
    child: Int16 = -1
    elder: Int16 = -1


class Folk(NamedTuple):
    stages: Rows[StageRoles]
    pronoun_shares: Ints
    name_pronouns: Ints  # for each given name, a bit for each that it goes with
    past_ages: Ints
    authored: Rows[AuthoredRow]
    ties: Rows[TieRow]

    @classmethod
    def from_pack(cls, pack: Pack) -> "Folk":
        pronouns, lives = PRONOUNS.of(pack), BIOGRAPHIES.of(pack)
        roles = {key: number_in(pack.roles, stage.role) - 1 for key, stage in LIFE_STAGES.of(pack).items()}
        lists = [set(one.names) for one in pronouns.values()]
        suits = [sum((name in names) << bit for bit, names in enumerate(lists)) or -1 for name in pack.names.given]
        ids = {key: member.resident or 0 for key, member in pack.cast.items()}
        authored = AuthoredRow.array(len(lives))
        for row, (key, one) in enumerate(lives.items()):
            numbers = number_in(pronouns, one.pronouns), number_in(PASTS.of(pack), one.past)
            authored[row] = ids[key], -1 if one.age is None else one.age, *numbers
        ties = [
            (ids[key], ids[other], Tie[tie.upper()]) for key, one in lives.items() for other, tie in one.ties.items()
        ]
        return cls(
            StageRoles.array(**roles),
            np.array([one.share for one in pronouns.values()], np.int64),
            np.array(suits, np.int64),
            np.array([one.least_age for one in PASTS.of(pack).values()], np.int64),
            authored,
            np.array(ties, TieRow.dtype),
        )


def check_sections(pack: Pack) -> Iterator[Finding]:
    for key, stage in LIFE_STAGES.of(pack).items():
        yield from unknown(("life_stages", key, "role"), stage.role, pack.roles, "role")
    for key, life in BIOGRAPHIES.of(pack).items():
        path = "biographies", key
        yield from unknown(path, key, pack.cast, "member of the cast")
        yield from unknown((*path, "pronouns"), life.pronouns, PRONOUNS.of(pack), "key of `pronouns`")
        yield from unknown((*path, "past"), life.past, PASTS.of(pack), "past")
        for other in life.ties:
            yield from unknown((*path, "ties", other), other, pack.cast.keys() - {key}, "other member of the cast")
