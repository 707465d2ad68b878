"""Imports a pack's rules. Only ever called with files that the user has named a pack for."""

import ast
import importlib
import sys
from collections.abc import Iterable
from pathlib import Path
from traceback import extract_tb
from types import ModuleType

from ..state.compiling.digests import PACKAGE
from ..state.compiling.kernels import pack_package
from ..state.rules.declaration import Rule
from .reading.yaml_files import PackError, Problem

FEATURES_PACKAGE = f"{PACKAGE}features_"


def import_files(files: Iterable[Path]) -> dict[Path, ModuleType]:
    """Afresh, so that no game inherits another's globals. Each folder is a package, for `from . import helpers`."""
    folders = {file: file.resolve().parent for file in files}
    names = {folder: pack_package(folder) for folder in folders.values()}
    for folder, name in names.items():
        new_package(name, [folder])
    return {file: imported(f"{names[folder]}.{file.resolve().stem}", file) for file, folder in folders.items()}


def new_package(name: str, folders: list[Path]) -> None:
    """An empty package whose modules are looked for in these folders, in place of any that had the name."""
    for stale in [module for module in sys.modules if module.partition(".")[0] == name]:
        del sys.modules[stale]
    sys.modules[name] = ModuleType(name)
    sys.modules[name].__path__ = list(map(str, folders))
    importlib.invalidate_caches()


def rules_in(files: Iterable[Path]) -> list[Rule]:
    """Those that the files define or import from their neighbours, in that order."""
    named = (value for module in import_files(files).values() for value in vars(module).values())
    own = (rule for rule in named if isinstance(rule, Rule) and rule.module.startswith(PACKAGE))
    return list(dict.fromkeys(rule for rule in own if not rule.module.startswith(FEATURES_PACKAGE)))


def imported(module: str, file: Path) -> ModuleType:
    """A mistake in it, or in a file beside it, is reported with its line."""
    theirs, sys.dont_write_bytecode = sys.dont_write_bytecode, True  # it would miss an edit within the same second
    try:
        found = importlib.import_module(module)
    except SyntaxError as error:
        raise PackError(Problem(error.filename or str(file), error.lineno, f"SyntaxError: {error.msg}")) from None
    except (Exception, SystemExit) as error:
        own = [step for step in extract_tb(error.__traceback__) if Path(step.filename).parent == file.resolve().parent]
        where = (str(file.parent / Path(own[-1].filename).name), own[-1].lineno) if own else (str(file), None)
        raise PackError(Problem(*where, f"{type(error).__name__}: {error}")) from None
    finally:
        sys.dont_write_bytecode = theirs
    defined = set()
    for node in ast.parse(file.read_bytes()).body:
        if isinstance(node, ast.FunctionDef) and node.decorator_list:
            if node.name in defined:  # Python would keep the later one, without a word
                raise PackError(Problem(str(file), node.lineno, f"{node.name} is defined twice; rename one"))
            defined.add(node.name)
    return found
