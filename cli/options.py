"""Options that several commands share."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..state.child_processes import usable_cores
from .logs import LogFormat

Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
Saved = Annotated[Path, Argument(help="A save, a checkpoint, or a game's folder.", show_default=False)]
Seed = Annotated[int | None, Option(help="Decides the whole world.", show_default="1")]
Pack = Annotated[
    Path | None, Option(metavar="DIR", envvar="REACHSIM_PACK", help="A content pack.", show_default="the shipped pack")
]
CodePack = Annotated[
    Path | None,
    Option("--pack", metavar="DIR", envvar="REACHSIM_PACK", help="The game's pack, if it has rules of its own."),
]
Upgrade = Annotated[bool, Option("--upgrade", help="Carry a saved game onto what --pack holds now.")]
WithoutRule = Annotated[
    list[str] | None, Option(metavar="NAME", help="Switch off a rule for this run. Can be repeated.")
]
Workers = Annotated[
    int | None, Option(help="Worker processes; 0 runs everything in one.", show_default="the cores less one, 2 to 8")
]
Active = Annotated[int | None, Option(help="The Active tier's budget.", show_default="80")]
Background = Annotated[int | None, Option(help="The Background tier's budget.", show_default="2000")]
Frozen = Annotated[int | None, Option(help="The frozen population at the start.", show_default="10000")]
Game = Annotated[Path | None, Option(metavar="DIR", help="Keep the game in this folder, or resume it.")]
Load = Annotated[Path | None, Option(metavar="FILE", help="Start from a save.")]
Checkpoints = Annotated[int, Option(help="How many checkpoints a game keeps, with their journal.")]
CheckpointTicks = Annotated[int, Option(help="Ticks between checkpoints.")]
AutosaveTicks = Annotated[int, Option(help="Ticks between autosaves; 0 for none.")]
WorkerTimeout = Annotated[float, Option(metavar="SECONDS", help="After which a worker is replaced.")]

Port = Annotated[int, Option(min=0, max=65535, help="For TCP clients; 0 picks a free one.")]
HttpPort = Annotated[int, Option(min=0, max=65535, help="For browsers, WebSockets and health checks; likewise.")]
Tps = Annotated[float, Option(help="Ticks a second. Games are made for 10 to 20.")]
Labels = Annotated[Path | None, Option(metavar="FILE", help="YAML that changes the words on the pages.")]
ReadyFile = Annotated[Path | None, Option(metavar="FILE", help="Gets the ready line, with the operator's token.")]
ParentPid = Annotated[int | None, Option(metavar="PID", help="Save and exit when this process ends.")]
LogFile = Annotated[Path | None, Option(metavar="FILE", help="Log here, and not to stderr.")]
Logs = Annotated[LogFormat, Option("--log-format", case_sensitive=False, help="With json, each line is an object.")]
ListenWorkers = Annotated[str | None, Option(metavar="HOST:PORT", help="For workers on other hosts.")]
Keys = Annotated[Path | None, Option(metavar="DIR", help="The folder that `reachsim keys` has made.")]
SavesDir = Annotated[Path | None, Option(metavar="DIR", help="Holds games.", show_default="the user's")]
Voice = Annotated[str | None, Option(metavar="URL", help="An OpenAI-compatible server, to understand and word talk.")]
VoiceModel = Annotated[str | None, Option(metavar="NAME", help="Its model.", show_default="the first that it lists")]
VoiceTimeout = Annotated[
    float, Option(metavar="SECONDS", min=0.1, max=600, help="After which the plain line is given.")
]
HostedFocus = Annotated[int | None, Option(help="Built-in wandering characters.", show_default="0")]


def forget_service_links() -> None:
    """For a service named reachsim, Kubernetes sets REACHSIM_PORT to tcp://ADDRESS:PORT. That is not our option."""
    for name in "REACHSIM_PORT", "REACHSIM_HTTP_PORT":
        if "://" in os.environ.get(name, ""):
            del os.environ[name]


def worker_count(given: int | None) -> int:
    return min(8, max(2, usable_cores() - 1)) if given is None else given
