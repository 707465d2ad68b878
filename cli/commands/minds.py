"""`reachsim why` and `history`, and what `inspect` says of facts and minds."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from ...state.errors import BadInputError
from ..options import Json, Saved
from ..output import say, say_json, say_rows

if TYPE_CHECKING:
    from ...api import Save
    from ...api.history import Happened
    from ...api.minds import Holding, Minds

_LISTED = 40
_TRUTH = {True: "", False: " (not so)", None: ""}
_HOW = {
    "direct_observation": "saw it",
    "heard": "heard it",
    "told_by": "was told",
    "inferred": "inferred it",
    "background": "knew it from the start",
    "lie": "made it up",
    "misremembering": "misremembered it",
    "operator": "was given it by the operator",
    "unrecorded": "said so, for reasons that no rule recorded",
}


def why(
    save: Saved,
    npc: Annotated[int, Option(metavar="ID", show_default=False)],
    fact: Annotated[str | None, Option(metavar="ID", help="A fact, or whereabouts:ID.", show_default=False)] = None,
    occurrence: Annotated[int | None, Option(metavar="ID", help="Instead: one that `history` lists.")] = None,
    json: Json = False,
) -> None:
    """Trace a belief to its origin. Exits with 1 if the character does not hold it."""
    from ...api import Save

    if (fact is None) == (occurrence is None):
        raise BadInputError("give either --fact or --occurrence")
    with Save(save) as world:
        if fact is None:
            raise Exit(0 if _trace_claims(world, npc, occurrence or 0, json) else 1)
        minds = world.minds()
        held = minds.why(npc, fact)
        if json:
            first, *others = [holding.as_data() for holding in held] or [{"npc": npc, "fact": fact, "chain": []}]
            say_json(first | {"others": others})
        for holding in () if json else held:
            say(f"{minds.label(npc)} believes: {_claim(minds, holding)}")
            say_rows(
                (f"  {world.clock_at(hop.tick)}", _with_id(minds, hop.npc), _HOW[hop.source]) for hop in holding.chain
            )
        if not held and not json:
            say(f"{minds.label(npc)} believes nothing about {fact}.")
    if not held:
        raise Exit(1)


def history(
    save: Saved,
    kind: Annotated[str | None, Option(metavar="K", help="Only this kind, such as theft.")] = None,
    npc: Annotated[int | None, Option(metavar="ID", help="Only what they had a part in, or believe.")] = None,
    occurrence: Annotated[int | None, Option(metavar="ID", help="One, with who believes what of it.")] = None,
    json: Json = False,
) -> None:
    """List what really happened, and how many believe it."""
    from ...api import Save

    with Save(save) as world:
        minds = world.minds()
        found = [one for one in minds.history(kind=kind, npc=npc) if occurrence in (None, one.id)]
        claims = [] if occurrence is None else minds.claims(occurrence, npc=npc)
        if json:
            held = {} if occurrence is None else {"claims": [claim.as_data() for claim in claims]}
            say_json({"tick": world.tick, "occurrences": [one._asdict() for one in found], **held})
            return
        say_rows((world.clock_at(one.tick), str(one.id), _what_happened(minds, one)) for one in found)
        versions = Counter((claim.part, claim.text, claim.true) for claim in claims if claim.source != "lie")
        say_rows((f"  {count:,} believe", part, text + _TRUTH[true]) for (part, text, true), count in versions.items())
        if not found:
            say("The history has nothing of the kind.")


def _what_happened(minds: "Minds", one: "Happened") -> str:
    notes = [f"made up by {minds.label(one.invented_by)}"] if one.invented_by else ["staged"] * one.staged
    notes += [f"cause: {one.cause}"] * bool(one.cause)
    return f"{one.text} ({'; '.join([*notes, f'{one.believers:,} believe it'])})"


def _trace_claims(world: "Save", npc: int, occurrence: int, json: bool) -> bool:
    minds = world.minds()
    claims = minds.claims(occurrence, npc=npc)
    if json:
        listed = [claim.as_data() for claim in claims]
        say_json(
            {"npc": npc, "occurrence": occurrence, "chain": listed[0]["chain"] if listed else [], "claims": listed}
        )
        return bool(claims)
    for one in minds.history():
        if one.id == occurrence:
            say(f"What happened: {_what_happened(minds, one)}")
    for claim in claims:
        verb = "says" if claim.source == "lie" else "has ruled out" if claim.state == "stale" else "believes"
        say(f"{minds.label(npc)} {verb}, of {claim.part}: {claim.text}{_TRUTH[claim.true]}")
        say_rows((f"  {world.clock_at(hop.tick)}", _with_id(minds, hop.npc), _HOW[hop.source]) for hop in claim.chain)
    if not claims:
        say(f"{minds.label(npc)} believes nothing of it.")
    return bool(claims)


def show_fact(world: "Save", fact: str, export: Path | None, json: bool) -> None:
    minds = world.minds()
    holders = minds.holders(fact)
    if export:
        minds.export(fact, export)
    if json:
        listed = [{key: value for key, value in held._asdict().items() if key != "chain"} for held in holders]
        say_json({"tick": world.tick, "hash": world.hash, "fact": fact, "holders": listed})
        return
    values = [holding.value for holding in holders]
    say_rows((f"{values.count(value):,} believe", minds.sentence(fact, value)) for value in dict.fromkeys(values))
    say_rows(
        (
            world.clock_at(held.tick),
            _with_id(minds, held.npc),
            minds.value_text(fact, held.value),
            _grounds(minds, held),
        )
        for held in holders[:_LISTED]
    )
    if not holders or len(holders) > _LISTED:
        say(f"and {len(holders) - _LISTED:,} more, which --json lists" if holders else f"Nobody believes {fact}.")


def show_two_minds(world: "Save", one: int, other: int, json: bool) -> None:
    minds = world.minds()
    parts = minds.compare(one, other)
    if json:
        say_json({part: [holding.as_data() for holding in held] for part, held in parts.items()})
        return
    titles = f"Only {minds.label(one)}", f"Only {minds.label(other)}", "They disagree", "They agree"
    for title, held in zip(titles, parts.values(), strict=True):
        say(f"{title}:{'' if held else ' nothing'}")
        say_rows((f"  {minds.label(holding.npc)}", _claim(minds, holding)) for holding in held)


def show_loss(world: "Save", npc: int, json: bool) -> None:
    minds = world.minds()
    loss = minds.lost(npc)
    if json:
        say_json({"lost": loss and loss.as_data()})
    elif loss is None:
        say(f"{minds.label(npc)} has never been restored.")
    else:
        backup = f"from a backup of {world.clock_at(loss.backup_tick)}" if loss.backup_tick else "with no backup"
        say(f"{minds.label(npc)} was restored at {world.clock_at(loss.tick)}, {backup}.")
        facts = [held for held in loss.beliefs if not held.fact.startswith("whereabouts:")]
        feelings = "affinity {:+,}, trust {:+,}, fear {:+,}"
        rows = [("Forgot", f"{_claim(minds, held)} [{held.fact}]") for held in facts]
        rows += [("Forgot", f"where {len(loss.beliefs) - len(facts):,} people were")]
        say_rows(
            [
                *rows,
                *(("Undone", f"towards {minds.label(one.other)}: {feelings.format(*one[1:])}") for one in loss.bonds),
            ]
        )


def belief_rows(minds: "Minds", npc: int) -> Iterator[tuple[str, str]]:
    facts = (holding for holding in minds.beliefs(npc) if not holding.fact.startswith("whereabouts:"))
    return (("Believes", f"{_claim(minds, holding)} [{holding.fact}]") for holding in facts)


def _claim(minds: "Minds", holding: "Holding") -> str:
    return f"{minds.sentence(holding.fact, holding.value)} ({_grounds(minds, holding)})"


def _with_id(minds: "Minds", npc: int) -> str:
    return minds.label(npc) if minds.name(npc) == str(npc) else f"{minds.name(npc)} ({npc})"


def _grounds(minds: "Minds", holding: "Holding") -> str:
    parts = (part.replace("_", " ") for part in (holding.confidence or "earlier", holding.state, holding.source))
    teller = f" {minds.label(holding.teller)}" if holding.teller else ""
    return ", ".join(part for part in parts if part != "active") + teller
