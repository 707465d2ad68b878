"""What import-linter cannot see of the line between the engine and the game."""

import inspect
import re
from pathlib import Path

import pytest

from reachsim.api import BUILT_IN_RULES

PRODUCT = Path(__file__).parents[2]
# Files and threads have locks too, and workers have jobs, so those two are known by the words that go with them.
MECHANICS = re.compile(
    r"combat|fight|attack|incite|weapon|vessel|voyage|gangway|latch|unlock|lock.?pick|workplace|employ|(?-i:Job)", re.I
)


@pytest.mark.parametrize("folder", ["coordinator", "workers", "protocol", "storage"])
def test_the_engine_names_no_mechanic(folder):
    files = list((PRODUCT / folder).rglob("*.py"))
    named = [(file.name, word) for file in files for word in MECHANICS.findall(file.read_text("utf-8"))]
    assert files and named == []


def test_no_shipped_rule_takes_twelve_parameters():
    assert [rule.name for rule in BUILT_IN_RULES if len(inspect.signature(rule.function).parameters) >= 12] == []
