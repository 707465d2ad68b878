"""Descriptions: some of the traits of a person's looks, packed into one number."""

from typing import NamedTuple

from ..content.schema.pack import MOST_TRAITS, Pack
from ..state.characters import Body
from ..state.compiling.kernels import kernel
from ..state.errors import BadInputError
from ..state.person import Person
from ..state.tables.records import Int16, Record, Rows


class TraitRow(Record):
    values: Int16


class Traits(NamedTuple):
    """How many values each trait of the pack's `appearance` has."""

    rows: Rows[TraitRow]

    @classmethod
    def from_pack(cls, pack: Pack) -> "Traits":
        return cls(TraitRow.array(len(pack.appearance), values=[*map(len, pack.appearance.values())]))


@kernel
def trait_in(description: int, trait: int) -> int:
    """What a description says of one trait: its value counting from 1, or 0 for nothing."""
    return description >> 7 * trait & 127


@kernel
def with_trait(description: int, trait: int, value: int) -> int:
    """The description with that said of one trait."""
    return description & ~(127 << 7 * trait) | min(value, 127) << 7 * trait


@kernel
def describe(looks: int, traits: Traits) -> int:
    """The full description of a `Person.looks`."""
    description = 0
    for trait in range(len(traits.rows)):
        description = with_trait(description, trait, trait_in(looks, trait) % traits.rows[trait].values + 1)
    return description


@kernel
def appearance_of(person: Person, body: Body, traits: Traits) -> int:
    """The description of someone as they are dressed now."""
    return body.looks if body.looks or body.alias else describe(person.looks, traits)


@kernel
def compare_looks(one: int, other: int) -> tuple[int, int]:
    """Of the traits that both descriptions give: how many agree, and how many differ."""
    agree = differ = 0
    for trait in range(MOST_TRAITS):
        first, second = trait_in(one, trait), trait_in(other, trait)
        if first and second:
            agree, differ = agree + (first == second), differ + (first != second)
    return agree, differ


def traits_named(pack: Pack, description: int) -> dict[str, str]:
    """A description by the pack's names."""
    given = ((trait, values, description >> 7 * n & 127) for n, (trait, values) in enumerate(pack.appearance.items()))
    return {trait: values[(value - 1) % len(values)] for trait, values, value in given if value}


def description_from(pack: Pack, traits: dict[str, str]) -> int:
    """The reverse. It raises `BadInputError` for a trait or a value that the pack lacks."""
    description = 0
    for trait, value in traits.items():
        if (values := pack.appearance.get(trait)) is None:
            raise BadInputError(f"there is no trait {trait!r:.40}; the traits are {', '.join(pack.appearance)}")
        if value not in values:
            raise BadInputError(f"{trait} has no value {value!r:.40}; it has {', '.join(values)}")
        description |= min(values.index(value) + 1, 127) << 7 * list(pack.appearance).index(trait)
    return description
