"""Fills in the tunables that rules declare, from the pack."""

from collections.abc import Iterator
from typing import Any

from ...state.rules.tuning import Naming, Tuning, Within
from ...state.tables.records import Column
from ..reading.findings import Finding, suggest, unknown
from ..reading.yaml_files import Origins, PackError
from ..schema.pack import Pack
from .catalog import cast_id, number_in
from .script import ScriptBuilder, code_of
from .sites import NoSuchSiteError


def tuning_errors(pack: Pack, tunings: list[type[Tuning]], defaults: dict[str, Any]) -> Iterator[Finding]:
    """Several tunings may share a section, and a key in `defaults` may be that of a rule which is left out."""
    for section in dict.fromkeys(tuning.section for tuning in tunings):
        names = [column.name for tuning in tunings if tuning.section == section for column in tuning.columns]
        for name in sorted(pack.tuning.get(section, {}).keys() - {*names, *defaults.get(section, ())}):
            yield ("tuning", section, name), f"unknown key{suggest(name, names) or '; remove it'}"
    yield from dict.fromkeys(_filled(pack, tunings, ScriptBuilder(pack))[1])


def tuning_records(pack: Pack, tunings: list[type[Tuning]], writer: ScriptBuilder) -> dict[type, Any]:
    """Each tuning as one record."""
    records, findings = _filled(pack, tunings, writer)
    if findings:
        origins = Origins("the pack that the game keeps, which may need upgrading")
        raise PackError(*(origins.problem(*finding) for finding in findings))
    return records


def _filled(pack: Pack, tunings: list[type[Tuning]], writer: ScriptBuilder) -> tuple[dict[type, Any], list[Finding]]:
    records: dict[type, Any] = {tuning: tuning.array() for tuning in tunings}
    findings: list[Finding] = []
    for tuning in tunings:
        for column in tuning.columns:
            try:
                given = pack.tuning.get(tuning.section, {}).get(column.name)
                records[tuning][column.name] = _value(pack, writer, column, given)
            except (ValueError, NoSuchSiteError) as error:
                findings.append((("tuning", tuning.section, column.name), str(error)))
    return records, findings


def _value(pack: Pack, writer: ScriptBuilder, column: Column, given: int | str | None) -> int:
    if given is None and column.note(Naming) is Naming.KIND:
        key = column.name.replace("_", "-")
        return number_in(pack.facts, key) if key in _kinds(pack) else 0
    if given is None and not column.has_default:
        raise ValueError("a rule needs it; give it a value")
    if naming := column.note(Naming):
        return column.default if given is None else _number(pack, writer, naming, str(given))
    limit, value = 1 << (8 * column.dtype.itemsize - 1), column.default if given is None else given
    bounds = column.note(Within) or Within(-limit, limit - 1)
    if isinstance(value, str):
        raise ValueError(f"it must be a whole number, not {value!r:.60}")
    if not bounds.low <= value <= bounds.high:
        raise ValueError(f"it must be from {bounds.low:,} to {bounds.high:,}")
    return value


def _number(pack: Pack, writer: ScriptBuilder, naming: Naming, name: str) -> int:
    if naming is Naming.SITE:
        return writer.sites.spot(writer.sites.find(name))
    if naming is Naming.TIME:
        if (minute := pack.minute_at(name)) is None:
            raise ValueError(pack.not_a_time(name))
        return minute
    known: Any = {
        Naming.FACT: pack.facts,
        Naming.KIND: _kinds(pack),
        Naming.MEMBER: pack.cast,
        Naming.ACTIVITY: pack.activities,
        Naming.START: pack.starts,
        Naming.OVERLAY: pack.overlays,
        Naming.LINE: pack.texts,
        Naming.ITEM: pack.items,
        Naming.SKILL: pack.skills,
        Naming.STANCE: pack.stances,
        Naming.PEOPLE: writer.groups,
    }[naming]
    for _, message in unknown((), name, known, naming.value):
        raise ValueError(message)
    match naming:
        case Naming.KIND:
            return number_in(pack.facts, name)
        case Naming.MEMBER:
            return cast_id(pack, name)
        case Naming.LINE:
            return code_of(name)
        case Naming.PEOPLE:
            return writer.people([name])
    return number_in(known, name) - (naming in (Naming.ACTIVITY, Naming.STANCE))


def _kinds(pack: Pack) -> list[str]:
    return [key for key, fact in pack.facts.items() if fact.occurrence]
