"""Reads all of a world as plain data, by name, and says what a later reading has lost of an earlier one."""

from collections import Counter

from reachsim.api import Tier
from reachsim.api.table_reader import Reader, flattened
from reachsim.api.view import authority_of
from reachsim.storage.stored import LIVES


def read_world(world):
    minds, everyone = world.minds(), world.table("me", Tier)["id"].tolist()
    tables = {
        one.stored_name: _columns(one, world.table(one.stored_name, Tier))
        for one in authority_of(world).book.components
    }
    return {
        "tables": tables | dict(_tables_outside_the_api(world, everyone)),
        "summary": {
            "seed": world.seed,
            "tick": world.tick,
            "clock": world.clock,
            "title": world.title,
            "cast": world.cast,
            "players": {str(who): is_attended for who, is_attended in world.players.items()},
            "overlays": [overlay._asdict() for overlay in world.overlays],
            "vessels": {key: vessel._asdict() for key, vessel in world.vessels.items()},
            "gates": world.gates,
        },
        "ground": {str(who): _ground_round(world, who) for who in world.players},
        "names": {str(who): minds.name(who) for who in everyone},
        "reasons": {str(who): _reasons(world.character(who)) for who in everyone},
        "beliefs": {str(who): _by_claim(minds.beliefs(who)) for who in everyone},
        "losses": {str(who): loss.as_data() for who in everyone if (loss := minds.lost(who))},
    }


def _columns(component, rows):
    """A reason's number is not kept from one release to the next, so those are read as text instead."""
    reasons = {column.name for column in component.columns if "reason" in column.notes}
    return {name: rows[name].tolist() for name in rows.dtype.names if name not in reasons}


def _tables_outside_the_api(world, everyone):
    authority = authority_of(world)
    for name, table in authority.tables.items():
        if table not in authority.tables.shared:
            batch = table.checkout(table.sorted_ids)
            for component in batch.layout.spans:
                rows, each = batch[component].ravel(), component.owned_rows or 1
                flat = flattened(component, rows, id=batch.ids.repeat(each), row=[*range(each)] * len(batch.ids))
                held = flat[rows[component.columns[0].name] != 0] if component.owned_rows else flat
                yield f"{name}/{component.stored_name}", _columns(component, held)
    reader = Reader(authority)
    for kind in LIVES:
        for who in (record.id for record in authority.store.all_of(kind) if record.id in everyone):
            for component in authority.book.active.spans:
                rows = reader.life(kind, who, component)
                yield f"{kind.name.lower()} of {who}/{component.stored_name}", _columns(component, rows)


def _ground_round(world, who):
    at = tuple(world.character(who)["body"]["at"].values())
    return world.map(at).cost[max(0, at[1] - 12) : at[1] + 12, max(0, at[0] - 12) : at[0] + 12].tolist()


def _reasons(character):
    single = {name: row for name, row in character.items() if isinstance(row, dict)}
    cells = {f"{name}.{column}": cell for name, row in single.items() for column, cell in row.items()}
    return {name: cell for name, cell in cells.items() if isinstance(cell, dict) and "reason" in cell}


def _by_claim(beliefs):
    order = sorted(beliefs, key=lambda held: (held.fact, str(held.value), held.tick, str(held.confidence)))
    return [held.as_data() for held in order]


def losses(then, now):
    """A line for each thing that is missing or different. New tables, columns and keys are not."""
    for name, columns in then["tables"].items():
        found = now["tables"].get(name, {})
        if missing := [column for column in columns if column not in found]:
            yield f"{name} has no {', '.join(missing)}"
            continue
        old, new = (Counter(zip(*map(table.get, columns), strict=True)) for table in (columns, found))
        for what, rows in ("lost", old - new), ("gained", new - old):
            if rows:
                yield f"{name} has {what} {rows.total()} rows, such as {dict(zip(columns, min(rows), strict=True))}"
    for part in then.keys() - {"tables"}:
        yield from _changes(part, then[part], now[part])


def _changes(path, then, now):
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then:
            yield from _changes(f"{path}.{key}", then[key], now.get(key, "missing"))
    elif isinstance(then, list) and isinstance(now, list | tuple) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from _changes(f"{path}[{index}]", *pair)
    elif then != now:
        yield f"{path} was {then!r:.200} and is {now!r:.200}"
