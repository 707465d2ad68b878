"""The `reachsim` command. Each subcommand imports the engine only when it runs, so that help is instant."""

import logging
import sys

import typer

from ..state.child_processes import collect_seldom
from ..state.errors import BadInputError, ReachsimError
from ..workers.starting import end_unused
from .commands.admin import admin
from .commands.bench import bench
from .commands.census import census
from .commands.cluster import keys, worker
from .commands.loadtest import loadtest
from .commands.map import draw_map
from .commands.minds import history, why
from .commands.packs import check, features, new, upgrade
from .commands.play import play
from .commands.replay import replay
from .commands.run import run
from .commands.saves import diff, inspect, saves
from .commands.serve import serve
from .options import forget_service_links
from .output import Warnings, complain, harmless, say_json
from .stopping import end_on_signals

_WARNINGS = Warnings()

app = typer.Typer(
    help="A deterministic simulation server for games with a living population.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    play,
    run,
    census,
    serve,
    new,
    check,
    features,
    upgrade,
    replay,
    saves,
    inspect,
    why,
    history,
    diff,
    keys,
    worker,
    loadtest,
    bench,
):
    app.command(context_settings={"auto_envvar_prefix": "REACHSIM"} if command in (serve, worker) else None)(command)
app.command("map")(draw_map)
app.add_typer(admin, name="admin")


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    collect_seldom()
    forget_service_links()
    logging.getLogger("reachsim").addHandler(_WARNINGS)
    for stream in sys.stdout, sys.stderr:
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(arguments, "reachsim")
    except (ReachsimError, OSError) as error:
        end_on_signals()
        complain(f"error: {error}")
        if "--json" in arguments:
            say_json({"error": harmless(str(error))})
        sys.exit(2 if isinstance(error, BadInputError) or getattr(error, "filename", None) else 1)
    finally:
        end_unused()
