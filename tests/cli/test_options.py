"""What the commands have in common."""

import uuid
from enum import EnumType
from typing import Annotated, Literal, get_args, get_origin, get_type_hints

import pytest
from towns import reachsim, street_pack

from reachsim.api import Simulation
from reachsim.cli.commands.admin import admin
from reachsim.cli.main import app


def is_choice(kind):
    return isinstance(kind, EnumType) or get_origin(kind) is Literal or any(map(is_choice, get_args(kind)))


def test_every_choice_is_taken_in_any_letter_case():
    hints = [
        hint
        for group in (app, admin)
        for command in group.registered_commands
        for hint in get_type_hints(command.callback, include_extras=True).values()
    ]
    choices = [get_args(hint) for hint in hints if get_origin(hint) is Annotated and is_choice(get_args(hint)[0])]
    assert choices and not any(option.case_sensitive for _, option in choices)


def test_a_choice_in_a_configuration_is_taken_in_any_letter_case(tmp_path):
    (tmp_path / "server.yaml").write_text("log_format: JSON\nrun_empty: TRUE\ntps: 0")
    assert "--tps must be" in reachsim("serve", "--config", tmp_path / "server.yaml").stderr


@pytest.mark.long
def test_compiling_is_counted_once_from_start_to_finish(tmp_path):
    rules = f"@rule(When.MINUTE)\ndef cheer(mood: Write[Mood]):\n    mood.value = {uuid.uuid4().int % 2**60} % 2"
    counts = []
    with Simulation(pack=street_pack(tmp_path, rules=rules), workers=1, progress=lambda *report: counts.append(report)):
        compiling = [report[1:] for report in counts if "Compiling" in report[0]]
    assert compiling == sorted(compiling) and compiling[-1] == (compiling[0][1],) * 2
