"""What a witness notes of someone's looks: what distance, light and attention allow, and not always rightly."""

from typing import Annotated, NamedTuple

from pydantic import Field

from reachsim.api import (
    MINUTES_PER_DAY,
    Amount,
    Atlas,
    Int16,
    Model,
    Name,
    Now,
    Pack,
    Percent,
    Record,
    Rows,
    Section,
    TimeOfDay,
    Tuning,
    kernel,
    mix,
    tile_at,
    trait_in,
    with_trait,
)


class Trait(Model):
    seen_tiles: Annotated[int, Field(ge=1, le=256)] = 16
    """How far off a witness can note it by day."""


TRAITS: Section[dict[str, Trait]] = Section("traits", dict[Name, Trait], {}, "How each trait of `appearance` shows.")


class WitnessTuning(Tuning, section="witnessing"):
    face_tiles: Amount
    dusk: TimeOfDay
    dawn: TimeOfDay
    night_outdoors_percent: Percent
    night_indoors_percent: Percent
    attention_percent: Percent
    mistake_percent: Percent
    notice_percent: Percent


class TraitRange(Record):
    tiles: Int16
    values: Int16


class TraitRanges(NamedTuple):
    rows: Rows[TraitRange]

    @classmethod
    def from_pack(cls, pack: Pack) -> "TraitRanges":
        tiles = [TRAITS.of(pack).get(trait, Trait()).seen_tiles for trait in pack.appearance]
        return cls(TraitRange.array(len(tiles), tiles=tiles, values=[*map(len, pack.appearance.values())]))


@kernel
def light_at(atlas: Atlas, spot: int, tuning: WitnessTuning, now: Now) -> int:
    """In percent of daylight."""
    if (now.minute - tuning.dawn) % MINUTES_PER_DAY < (tuning.dusk - tuning.dawn) % MINUTES_PER_DAY:
        return 100
    return tuning.night_outdoors_percent if tile_at(atlas, spot).outdoors else tuning.night_indoors_percent


@kernel
def glimpse(
    looks: int, tiles: int, light: int, attention: int, luck: int, ranges: TraitRanges, tuning: WitnessTuning
) -> int:
    noted = 0
    for trait in range(len(ranges.rows)):
        value, values, reach = trait_in(looks, trait), ranges.rows[trait].values, ranges.rows[trait].tiles * light
        strain, draw = 10_000 * tiles // max(1, reach), mix(luck + trait)  # in percent of its range
        if value == 0 or strain > 100 or draw % 100 >= attention * (300 - strain) // 300 + (attention == 100) * 100:
            continue
        if values > 1 and mix(draw) % 300 < tuning.mistake_percent * (100 + 2 * strain) // 100:
            value = (value + mix(draw + 1) % (values - 1)) % values + 1
        noted = with_trait(noted, trait, value)
    return noted
