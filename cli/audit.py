"""What `reachsim map --audit` reports."""

from typing import Any

from ..world.audit.guarantees import Verdict, spread_of

_SEEDS_NAMED = 8


def summed_up(audits: dict[int, list[Verdict]]) -> list[dict[str, Any]]:
    """One row for each guarantee, over all the seeds that it applies to. `at` is for the first of them."""
    rows: dict[str, dict[str, Any]] = {}
    for seed, verdicts in audits.items():
        for name, tier, passed, at in verdicts:
            row = rows.setdefault(
                name, {"name": name, "tier": tier, "at": at and at[:3], "seeds": 0, "failed_seeds": []}
            )
            row["seeds"] += 1
            row["failed_seeds"] += [] if passed else [seed]
    found = [row | {"passed": not row["failed_seeds"]} for row in sorted(rows.values(), key=lambda row: row["tier"])]
    return found + [{"name": one.name, "passed": one.passed} for one in spread_of(list(audits.values()))]


def audit_row(row: dict[str, Any]) -> tuple[str, str, str]:
    if failed := row.get("failed_seeds"):
        note = f"seed {', '.join(map(str, failed[:_SEEDS_NAMED]))}" + ", and more" * (len(failed) > _SEEDS_NAMED)
    elif row.get("seeds", 0) > 1:
        note = f"{row['seeds']} seeds"
    else:
        note = f"at {','.join(map(str, row['at']))}" if row.get("at") else ""
    return row["name"].replace("_", " ").capitalize(), "passed" if row["passed"] else "FAILED", note
