"""Any column of any component, for everyone in the live tiers."""

from ..api.table_reader import Reader
from ..content.reading.findings import check_name
from ..coordinator.authority import Authority
from . import Rows


def columns(authority: Authority) -> list[str]:
    """As `component.column`: those that have one value for each character, and are no position."""
    return [
        f"{name}.{column.name}"
        for name, component in sorted(authority.book.by_name.items())
        if not (component.of_world or component.table_name or component.owned_rows)
        for column in component.columns
        if not column.is_spot
    ]


def values(authority: Authority, wanted: str) -> Rows:
    """Each value that it has, with those who have it."""
    check_name("column", wanted, columns(authority))
    reader, (name, _, column) = Reader(authority), wanted.rpartition(".")
    rows = reader.table(name)
    found: dict[object, list[int]] = {}
    for who, value in zip(
        rows["id"].tolist(), reader.named(reader.component(name), column, rows[column].tolist()), strict=True
    ):
        found.setdefault(", ".join(value) if isinstance(value, list) else value, []).append(who)
    return [{"value": value, "people": people} for value, people in found.items()]
