"""The kinds of value that a pack is made of, as people type them."""

import re
from enum import IntEnum
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer, WithJsonSchema

MAX_LOCATION_METRES = 512
ANY_VALUE = ""
MAIN_MAP = "districts"
WEEKDAYS = "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"  # day 1 is a Monday
_DAY_GROUPS = {"weekdays": WEEKDAYS[:5], "weekends": WEEKDAYS[5:], "weekend": WEEKDAYS[5:]}


class Model(BaseModel):
    """The base of a section's shape: a frozen pydantic model that refuses unknown keys."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, use_attribute_docstrings=True)


def by_name(enum: type[IntEnum], *, without: str = "") -> tuple[BeforeValidator, PlainSerializer, WithJsonSchema]:
    """Read and write an enum by name, in any letter case."""
    members = {member.name.lower(): member for member in enum if member.name.lower() != without}

    def read(value: Any) -> Any:
        member = value if isinstance(value, enum) else members.get(str(value).strip().lower())
        if member is None:
            raise ValueError(f"{value!r} is not one of {', '.join(members)}")
        return member

    any_case = "|".join("".join(f"[{letter}{letter.upper()}]" for letter in name) for name in members)
    offered = WithJsonSchema({"anyOf": [{"enum": list(members)}, {"type": "string", "pattern": f"^({any_case})$"}]})
    return BeforeValidator(read), PlainSerializer(lambda member: member.name.lower()), offered


def minute_of(time: str) -> int | None:
    """The minute of the day for `18:30`, `8:30`, `6:30 pm` or `8am`."""
    match = re.fullmatch(r"([0-9]{1,2})(?::([0-5][0-9])(?::00)?)?\s*([ap]m)?", time.strip().lower())
    if not match or not (match[2] or match[3]):
        return None
    hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
    if half:
        return (hour % 12 + 12 * (half == "pm")) * 60 + minute if 1 <= hour <= 12 else None
    return (hour * 60 + minute) % 1440 if hour * 60 + minute <= 1440 else None


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _as_claims(value: Any) -> Any:
    items = [item if isinstance(item, dict) else {item: ANY_VALUE} for item in _each(value)]
    return {fact: claimed or ANY_VALUE for item in items for fact, claimed in item.items()}


def _each(value: Any) -> list[Any]:
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str | dict) for item in items):
        raise ValueError("write a fact, a list of facts, or {fact: value}")
    return items


def _as_site(value: Any) -> Any:
    if isinstance(value, str):
        return value
    if not isinstance(value, list | tuple) or len(value) != 2 or not all(str(part).isdecimal() for part in value):
        raise ValueError("write the name of a place, zone or spawn point, or [x, y] in metres")
    return int(value[0]), int(value[1])


def _as_days(value: Any) -> Any:
    days = set[str]()
    for name in (str(one).strip().lower() for one in (value if isinstance(value, list) else str(value).split(","))):
        if not (found := _DAY_GROUPS.get(name) or [day for day in WEEKDAYS if name in (day, day[:3])]):
            raise ValueError(f"{name[:40]!r} is not a day such as monday or mon, nor weekdays or weekends")
        days.update(found)
    return [day for day in WEEKDAYS if day in days]


def day_bits(days: list[str]) -> int:
    """A bit for each of `Days`, with Monday's lowest, to test with `weekday`. With none named, it is every day."""
    return sum(1 << WEEKDAYS.index(day) for day in days or WEEKDAYS)


def between(low: int, high: int) -> Any:
    """The checks for a range that is written `[least, most]`, or as one number for both."""

    def read(value: Any) -> Any:
        ends = value if isinstance(value, list | tuple) else [value, value]
        if len(ends) != 2 or not all(re.fullmatch(r"[0-9]{1,9}", str(end)) for end in ends):
            raise ValueError("write a whole number, or [least, most]")
        least, most = map(int, ends)
        if least > most:
            raise ValueError("give the least first")
        if least < low or most > high:
            raise ValueError(f"it must be from {low} to {high}")
        return least, most

    return BeforeValidator(read, json_schema_input_type=int | tuple[int, int])


Name = Annotated[str, Field(min_length=1, max_length=80)]  # a key in a pack
Text = Annotated[str, Field(max_length=2000)]
Range = Annotated[tuple[int, int], between(0, 1_000_000)]  # written `[least, most]`, or as one number
Share = Annotated[int, Field(ge=0, le=10_000)]
Percent = Annotated[int, Field(ge=0, le=100)]
Factor = Annotated[int, Field(ge=1, le=1000)]  # in percent
Minutes = Annotated[int, Field(ge=1, le=1_000_000)]
PerMille = Annotated[int, Field(ge=0, le=1000)]
Means = Annotated[int, Field(ge=0, le=2_000_000_000)]
Feeling = Annotated[int, Field(ge=-10_000, le=10_000)]
Metres = Annotated[int, Field(ge=0, lt=MAX_LOCATION_METRES)]
Level = Annotated[int, Field(ge=-128, le=127)]
District = tuple[Annotated[int, Field(ge=-2000, le=2000)], Annotated[int, Field(ge=-2000, le=2000)]]
# One name, or a list of them.
Names = Annotated[list[Name], BeforeValidator(_listed, json_schema_input_type=str | list[str])]
Days = Annotated[list[str], BeforeValidator(_as_days, json_schema_input_type=str | list[str])]  # of the week
SiteName = Annotated[str | tuple[int, int], BeforeValidator(_as_site)]
Claims = Annotated[
    dict[Name, str],
    BeforeValidator(_as_claims, json_schema_input_type=str | dict[str, str] | list[str | dict[str, str]]),
]
