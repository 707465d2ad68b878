"""What a worker process is told on its standard input, where no other process can read it."""

import importlib
import os
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from ..content.features import import_features, importing_on
from ..content.rule_files import FEATURES_PACKAGE, import_files
from ..state.compiling.digests import PACKAGE
from ..state.errors import BadInputError
from ..state.rules.rulebook import Rulebook

IN_WORKER = "REACHSIM_WORKER"


class Launch(NamedTuple):
    port: int  # 0 for a process that is only to compile the rules; its identity is then a number
    identity: str  # random, so the coordinator's socket hears no stranger
    import_path: list[str]
    rules: list[tuple[str, str, str]]  # module, file, name
    features: list[str]
    feature_folders: list[str]


def locate(book: Rulebook) -> tuple[list[tuple[str, str, str]], list[str], list[str]]:
    """Where another process finds these rules and features. Code never travels."""
    for rule in book.rules:
        # A pack's modules may have been imported again since, for another game.
        found = getattr(sys.modules.get(rule.module), rule.function.__name__, None)
        if (
            not (getattr(found, "function", None) is rule.function or (found and rule.module.startswith(PACKAGE)))
            or not rule.file.is_file()
        ):
            raise BadInputError(f"workers cannot import rule {rule.name}: define it at the top level of a file")
    rules = [(rule.module, str(rule.file), rule.function.__name__) for rule in book.rules]
    return rules, list(book.features.modules), list(map(str, book.features.folders))


def import_rulebook(launch: Launch) -> Rulebook:
    sys.path[:] = launch.import_path
    os.environ[IN_WORKER] = "1"
    features = import_features(launch.features, list(map(Path, launch.feature_folders)))
    files = {module: file for module, file, _ in launch.rules}
    in_packs = [name for name in files if name.startswith(PACKAGE) and not name.startswith(FEATURES_PACKAGE)]
    with importing_on(features):
        packed = import_files(Path(files[name]) for name in in_packs)
    modules = {
        name: _script(file) if name == "__main__" else packed.get(Path(file)) or importlib.import_module(name)
        for name, file in files.items()
    }
    return Rulebook((getattr(modules[module], name) for module, _, name in launch.rules), features)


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
