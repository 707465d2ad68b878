"""Options that several commands share."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
Saved = Annotated[Path, Argument(help="A save, a checkpoint, or a game's folder.", show_default=False)]
Seed = Annotated[int | None, Option(help="Decides the whole world.", show_default="1")]
Pack = Annotated[Path | None, Option(metavar="DIR", help="A content pack.", show_default="the shipped pack")]
Workers = Annotated[
    int | None, Option(help="Worker processes; 0 runs everything in one.", show_default="the cores less one, 2 to 8")
]


def worker_count(given: int | None) -> int:
    return min(8, max(2, (os.cpu_count() or 1) - 1)) if given is None else given
