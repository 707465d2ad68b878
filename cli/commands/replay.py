"""`reachsim replay`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from ..options import CodePack, Json, Workers, worker_count
from ..output import progress, say, say_json


def replay(
    game: Annotated[Path, Argument(metavar="GAME_DIR", show_default=False)],
    start: Annotated[
        int | None,
        Option("--from", metavar="TICK", help="Begin at the checkpoint before it.", show_default="the earliest"),
    ] = None,
    to: Annotated[int | None, Option(metavar="TICK", show_default="the end, or the first difference")] = None,
    branch: Annotated[int | None, Option(metavar="N", show_default="the latest")] = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Save the tick where it ends, for diff.")] = None,
    pack: CodePack = None,
    workers: Workers = None,
    json: Json = False,
) -> None:
    """Run a game's journal again and compare hashes. Exits with 1 if any differs."""
    from ...api import replay as rerun

    with progress() as report:
        result = rerun(
            game,
            start=start,
            to=to,
            branch=branch,
            save=save,
            pack=pack,
            workers=worker_count(workers),
            progress=report,
        )
    unchecked = [
        f"Ticks {older.start:,} to {older.tick:,} of branch {older.branch} cannot be checked: "
        f"they were played under simulation version {older.simulation_version}"
        for older in result.unchecked
    ]
    if not result.compared:
        verdict = "No hash was compared"
    elif result.differs_at is None:
        verdict = "Every hash matches" + ", although the journal was written under other rules" * result.other_rules
    elif result.other_rules:
        verdict = (
            f"This is no desync: the journal was written under other rules, and differs from tick {result.differs_at:,}"
        )
    else:
        verdict = f"It diverges at tick {result.differs_at:,}"
    verdict = ". ".join([verdict, *unchecked])
    if json:
        say_json(result._asdict() | {"unchecked": [older._asdict() for older in result.unchecked], "verdict": verdict})
    else:
        say(f"Replayed from tick {result.start:,} to {result.tick:,}, hash {result.hash}.\n{verdict}.")
    if result.differs_at is not None:
        raise Exit(1)
