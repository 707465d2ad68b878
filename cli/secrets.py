"""Secrets come from files or the environment. They are never arguments, which other users could read."""

import os
from pathlib import Path

from ..state.errors import BadInputError

PASSWORD, OPERATOR_TOKEN, METRICS_TOKEN = "REACHSIM_PASSWORD", "REACHSIM_OPERATOR_TOKEN", "REACHSIM_METRICS_TOKEN"
_LONGEST = 200
VOICE_KEY = "OPENAI_API_KEY"


def secret(file: Path | None, variable: str) -> str | None:
    """The variable is taken out of the environment, so that no worker or browser inherits it."""
    text = os.environ.pop(variable, "")
    if file:
        with file.open(encoding="utf-8-sig", errors="surrogateescape") as stream:
            text = stream.read(10 * _LONGEST).strip()
    if (file or text) and not (0 < len(text) <= _LONGEST and text.isprintable()):
        raise BadInputError(f"{file or variable} must hold one line of 1 to {_LONGEST} characters, in UTF-8")
    return text or None
