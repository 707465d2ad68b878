"""`constraints.txt`, which says what `make` installs. `make lock UPGRADE=` brings it into line with pyproject.toml."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
MACHINES = [("linux", "x86_64"), ("win32", "AMD64"), ("darwin", "arm64"), ("darwin", "x86_64")]


def applying(lines, environment):
    wanted = map(Requirement, lines)
    return [one for one in wanted if not one.marker or one.marker.evaluate(environment)]


@pytest.mark.parametrize("python", ["3.11", "3.14"])
@pytest.mark.parametrize(("platform", "machine"), MACHINES)
def test_every_requirement_is_locked_to_one_version_that_it_allows(python, platform, machine):
    environment = {"python_full_version": f"{python}.0", "sys_platform": platform, "platform_machine": machine}
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    wanted = [*declared["build-system"]["requires"], *declared["project"]["dependencies"]]
    wanted += [line for extra in declared["project"]["optional-dependencies"].values() for line in extra]
    lines = [line for line in (ROOT / "constraints.txt").read_text("utf-8").splitlines() if not line.startswith("#")]
    pins = applying(lines, environment)
    locked = {pin.name: str(pin.specifier).removeprefix("==") for pin in pins}
    assert len(locked) == len(pins)
    for one in applying(wanted, environment):
        assert locked[canonicalize_name(one.name)] in one.specifier, one
