"""What a worker process is told on its standard input, where no other process can read it."""

import importlib
import os
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from ..content.rule_files import import_files
from ..state.compiling.kernels import PACKAGE
from ..state.errors import BadInputError
from ..state.rules.declaration import Rule

IN_WORKER = "REACHSIM_WORKER"


class Launch(NamedTuple):
    address: str  # empty for a process that is only to compile the rules; its identity is then a number
    identity: str  # random, so the coordinator's socket hears no stranger
    import_path: list[str]
    rules: list[tuple[str, str, str]]  # module, file, name


def locate(rules: tuple[Rule, ...]) -> list[tuple[str, str, str]]:
    """Where another process finds these rules. Code never travels."""
    for rule in rules:
        # A pack's modules may have been imported again since, for another game.
        found = getattr(sys.modules.get(rule.module), rule.name, None)
        if not (found is rule or (found and rule.module.startswith(PACKAGE))) or not rule.file.is_file():
            raise BadInputError(f"workers cannot import rule {rule.name}: define it at the top level of a file")
    return [(rule.module, str(rule.file), rule.name) for rule in rules]


def import_rules(launch: Launch) -> list[Rule]:
    sys.path[:] = launch.import_path
    os.environ[IN_WORKER] = "1"
    files = {module: file for module, file, _ in launch.rules}
    packed = import_files(Path(file) for name, file in files.items() if name.startswith(PACKAGE))
    modules = {
        name: _script(file) if name == "__main__" else packed.get(Path(file)) or importlib.import_module(name)
        for name, file in files.items()
    }
    return [getattr(modules[module], name) for module, _, name in launch.rules]


def _script(file: str) -> ModuleType:
    """Import the coordinator's main script under another name, so that what it guards does not run."""
    sys.modules["__script__"] = sys.modules["__main__"] = module = ModuleType("__script__")
    module.__file__ = file
    SourceFileLoader("__script__", file).exec_module(module)
    return module


def refuse_in_worker() -> None:
    if IN_WORKER in os.environ:
        raise BadInputError(
            'workers import the script that holds the rules: put the rest under `if __name__ == "__main__":`'
        )
