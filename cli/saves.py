"""`reachsim saves`, `inspect` and `diff`."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from .options import Json
from .output import say, say_json, say_rows

Saved = Annotated[Path, Argument(help="A save, a checkpoint, or a game's folder.", show_default=False)]


def saves(
    saves_dir: Annotated[Path | None, Option(metavar="DIR", show_default="the user's data folder")] = None,
    json: Json = False,
) -> None:
    """List games and their saves, newest first."""
    from ..api import list_games
    from ..storage.game import games_folder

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
    json: Json = False,
) -> None:
    """Show a save, or one character in it."""
    from ..api import Save
    from .portrait import portrait, portrait_rows
    from .summary import summarise, summary_rows

    with Save(save) as world:
        result = summarise(world) if npc is None else portrait(world, npc)
    if json:
        say_json(result)
    else:
        say_rows(summary_rows(result) if npc is None else portrait_rows(result))


def diff(
    a: Saved,
    b: Saved,
    limit: Annotated[int, Option(min=0, help="How many differences to list.")] = 20,
    json: Json = False,
) -> None:
    """Show where two saves differ. Exits with 1 if they do."""
    from ..api import Save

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
