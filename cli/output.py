"""Results go to stdout, and everything else to stderr. Text from packs and files is never taken for markup."""

import logging
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import orjson
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

Report = Callable[[str, int, int], None]  # what, done, total
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def harmless(text: str) -> str:
    """Spell out the characters that a terminal would obey."""
    return _CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def say(text: str) -> None:
    print(harmless(text), flush=True)


def complain(text: str) -> None:
    print(harmless(text), file=sys.stderr, flush=True)


def say_json(result: Any) -> None:
    sys.stdout.buffer.write(
        orjson.dumps(result, default=lambda path: harmless(str(path)), option=orjson.OPT_APPEND_NEWLINE)
    )
    sys.stdout.buffer.flush()


def say_rows(rows: Iterable[tuple[str, ...]]) -> None:
    """As aligned columns."""
    table = list(rows)
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        say("   ".join(map(str.ljust, row, widths)).rstrip())


class Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        complain(f"warning: {record.getMessage()}")


def notes(note: Callable[[str], None]) -> Report:
    """A line for each quarter of each stage."""
    reached: dict[str, int] = {}

    def report(what: str, done: int, total: int) -> None:
        if reached.get(what) != (quarter := 4 * done // max(total, 1)):
            reached[what] = quarter
            note(f"{what}: {done:,} of {total:,}")

    return report


@contextmanager
def progress(note: Callable[[str], None] = complain) -> Iterator[Report]:
    """A bar on a terminal, and notes elsewhere."""
    if not (console := Console(stderr=True)).is_terminal:
        yield notes(note)
        return
    columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*columns, console=console, transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda what, done, total: bar.update(task, description=what, completed=done, total=total)
