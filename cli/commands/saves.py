"""`reachsim saves`, `inspect` and `diff`."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from typer import Exit, Option

from ...state.errors import BadInputError
from ..options import CodePack, Json, Saved
from ..output import say, say_json, say_rows
from .minds import show_fact, show_loss, show_two_minds


def saves(
    saves_dir: Annotated[Path | None, Option(metavar="DIR", show_default="the user's data folder")] = None,
    json: Json = False,
) -> None:
    """List games and their saves, newest first."""
    from ...api import list_games
    from ...storage.game import games_folder

    games = list_games(saves_dir)
    if json:
        say_json({"games": [game._asdict() | {"saves": [save._asdict() for save in game.saves]} for game in games]})
        return
    for game in games:
        say(f"{game.folder}   last played {game.modified:%Y-%m-%d %H:%M}")
        say_rows(
            (
                f"  {save.file.name}",
                f"{save.modified:%Y-%m-%d %H:%M}",
                save.problem or f"{save.clock} (tick {save.tick:,})",
            )
            for save in game.saves
        )
    if not games:
        say(f"There are no games in {saves_dir or games_folder()}. `reachsim run --new-game` starts one.")


def inspect(
    save: Saved,
    npc: Annotated[int | None, Option(metavar="ID", help="Show one character, and why they do what they do.")] = None,
    versus: Annotated[int | None, Option(metavar="ID", help="Compare the mind of --npc with this one.")] = None,
    lost: Annotated[bool, Option("--lost", help="Show what their last death cost --npc.")] = False,
    day: Annotated[int | None, Option(metavar="N", help="Tell what --npc did on this day.")] = None,
    fact: Annotated[str | None, Option(metavar="ID", help="Show who believes a fact.")] = None,
    export: Annotated[Path | None, Option(metavar="FILE", help="Write its spread, as .jsonl or .graphml.")] = None,
    pack: CodePack = None,
    json: Json = False,
) -> None:
    """Show a save, a character, two minds side by side, or who holds a fact."""
    from ...api import Save
    from ..portrait import day_rows, portrait, portrait_rows
    from ..summary import summarise, summary_rows

    if (
        (versus is not None) + lost + (day is not None) > (npc is not None)
        or None not in (npc, fact)
        or (export and fact is None)
    ):
        raise BadInputError(
            "give --npc, with --versus, --lost or --day if you like, or else --fact, with --export if you like"
        )
    with Save(save, pack) as world:
        if fact is not None:
            show_fact(world, fact, export, json)
        elif npc is not None and versus is not None:
            show_two_minds(world, npc, versus, json)
        elif npc is not None and lost:
            show_loss(world, npc, json)
        elif npc is not None and day is not None and json:
            say_json({"npc": npc, "day": day, "episodes": [one._asdict() for one in world.day(npc, day)]})
        elif npc is not None and day is not None:
            say_rows(day_rows(world, npc, day))
        elif json:
            say_json(summarise(world) if npc is None else portrait(world, npc))
        else:
            say_rows(summary_rows(summarise(world)) if npc is None else portrait_rows(world, npc))


def diff(
    a: Saved,
    b: Saved,
    limit: Annotated[int, Option(min=0, help="How many differences to list.")] = 20,
    json: Json = False,
) -> None:
    """Show where two saves differ. Exits with 1 if they do."""
    from ...api import Save

    listed, columns = [], Counter[str]()
    with Save(a) as one, Save(b) as other:
        sides = {name: {"tick": side.tick, "hash": side.hash} for name, side in (("a", one), ("b", other))}
        for count, difference in enumerate(one.differences(other)):
            columns[f"{difference.component}.{difference.column}"] += 1
            listed += [difference] * (count < limit)
    equal = not columns and sides["a"] == sides["b"]
    if json:
        found = [difference._asdict() for difference in listed]
        say_json(sides | {"equal": equal, "count": columns.total(), "columns": columns, "differences": found})
    else:
        say("\n".join(_diff_lines(sides, equal, listed, columns)))
    if not equal:
        raise Exit(1)


def _diff_lines(sides: dict[str, Any], equal: bool, listed: list[Any], columns: Counter[str]) -> Iterator[str]:
    yield from (f"{name}: tick {side['tick']:,}, hash {side['hash']}" for name, side in sides.items())
    yield from map(str, listed)
    if equal:
        yield "They are the same."
    elif columns.total() > len(listed):
        most = ", ".join(f"{name} ({count:,})" for name, count in columns.most_common(5))
        yield f"{columns.total():,} differences in all, most of them in {most}"
