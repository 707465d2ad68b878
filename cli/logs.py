"""The log of a command that runs for long."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

import orjson

from .output import harmless

log = logging.getLogger("reachsim")


class LogFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


class _Text(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return harmless(f"{self.formatTime(record)} {record.levelname} {record.getMessage()}")


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time, level = datetime.fromtimestamp(record.created, UTC), record.levelname.lower()
        return orjson.dumps({"time": time, "level": level, "message": harmless(record.getMessage())}).decode()


@contextmanager
def logging_to(file: Path | None, form: LogFormat) -> Iterator[None]:
    """A log that can no longer be written, as when the parent has gone, stops nothing."""
    handler = logging.FileHandler(file, encoding="utf-8") if file else logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Json() if form is LogFormat.JSON else _Text())
    before, log.handlers = log.handlers, [handler]
    log.setLevel(logging.INFO)
    try:
        yield
    except Exception as error:
        if file or form is LogFormat.JSON:
            log.error("%s", error)
        raise
    finally:
        log.handlers = before
        log.setLevel(logging.NOTSET)
        handler.close()
