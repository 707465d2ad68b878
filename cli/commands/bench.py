"""`reachsim bench`."""

from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from ...state.errors import BadInputError
from ..options import Json, Seed
from ..output import progress, say, say_json, say_rows


def bench(
    names: Annotated[list[str] | None, Argument(help="Such as reference, profile or city.", show_default="all")] = None,
    ticks: Annotated[int, Option(min=1, help="At most so many in each. The targets are for the default.")] = 14_400,
    seed: Seed = None,
    pack: Annotated[Path | None, Option(metavar="DIR", help="Measure what it adds to a tick, or `profile` it.")] = None,
    at_most: Annotated[float | None, Option(metavar="PERCENT", help="The target for --pack.")] = None,
    against: Annotated[str | None, Option(metavar="COMMIT", help="Take turns with it, and give ratios.")] = None,
    json: Json = False,
) -> None:
    """Measure the engine against its peers and its targets. Exits with 1 if one is missed."""
    from ...bench import against as other_commits
    from ...bench.suite import SUITE
    from ...bench.workloads.packs import cost_of_pack
    from ...bench.workloads.profile import profile

    suite = SUITE
    if pack and against:
        raise BadInputError("give --pack or --against, not both")
    if pack:
        suite = {"pack": partial(cost_of_pack, pack, at_most), "profile": partial(profile, pack=pack)}
        names = names or ["pack"]
    if strays := [name for name in names or () if name not in suite]:
        raise BadInputError(f"there is no benchmark {strays[0]!r}{' for --pack' * bool(pack)}: try {', '.join(suite)}")
    figures = []
    with other_commits.checked_out(against) if against else nullcontext() as other:
        for name in names or (["reference"] if other else suite):
            with progress() as report:
                run = partial(other_commits.against, other, name) if other else suite[name]
                figures += (found := run(1 if seed is None else seed, ticks, report))
            if not json:
                say(f"[{name}, against {other.name}]" if other else f"[{name}]")
                say_rows((figure.title, figure.shown, figure.verdict) for figure in found)
    if json:
        say_json({figure.key: figure.as_data() for figure in figures})
    if not all(figure.met for figure in figures):
        raise Exit(1)
