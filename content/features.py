"""Finds features by name and imports them: the shipped ones, and a pack's own from its `features` folder.

Every feature is imported as `reachsim.game.NAME`. While a pack's code is imported, that name leads to the pack's own
feature if it has one, and the shipped features that need that one are imported again on top of it.
"""

import importlib
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

from ..state.compiling.digests import PACKAGE, digest_of
from ..state.compiling.kernels import pack_package
from ..state.errors import BadInputError
from ..state.features.feature import Feature, Features
from .reading.findings import suggest
from .reading.yaml_files import PackError, Problem
from .rule_files import FEATURES_PACKAGE, imported, new_package

SHIPPED_FEATURES = Path(__file__).resolve().parents[1] / "game"
_GAME = "reachsim.game"


def feature_files(folders: Iterable[Path]) -> dict[str, Path]:
    """By name. The first folder that has a name wins."""
    found: dict[str, Path] = {}
    for folder in folders:
        for file in sorted([*folder.glob("*/__init__.py"), *folder.glob("[!_]*.py")]):
            found.setdefault(file.parent.name if file.parent != folder else file.stem, file)
    return found


@cache
def shipped_names() -> list[str]:
    return list(feature_files([SHIPPED_FEATURES]))


def import_features(names: Iterable[str], folders: Sequence[Path] = ()) -> Features:
    """These, and all that they need. A pack's own are imported afresh, so that no game inherits another's globals."""
    own, wanted, modules = feature_files(folders), list(dict.fromkeys(names)), {}
    files, moved = feature_files([*folders, SHIPPED_FEATURES]), {*own, *_needing(own.keys() & shipped_names())}
    package = FEATURES_PACKAGE + digest_of(*(pack_package(folder.resolve()) for folder in folders))
    if own:
        new_package(package, [*(folder.resolve() for folder in folders), SHIPPED_FEATURES])
    with _redirected({name: f"{package}.{name}" for name in moved}):
        for name in wanted:  # which grows
            if name not in files:
                raise BadInputError(f"there is no feature {name!r}{suggest(name, files)}")
            modules[name] = module = imported(f"{package}.{name}", files[name]) if name in moved else _shipped(name)
            feature = getattr(module, "feature", None)
            if not isinstance(feature, Feature) or feature.name != name:
                raise PackError(Problem(str(files[name]), 1, f'it must define `feature = Feature("{name}", …)`'))
            if lacking := [other for other in feature.needs if other not in files]:
                raise PackError(
                    Problem(
                        str(files[name]),
                        1,
                        f"it needs a feature {lacking[0]!r}, and there is none{suggest(lacking[0], files)}",
                    )
                )
            wanted += [other for other in feature.needs if other not in wanted]
    return Features(modules, tuple(folder.resolve() for folder in folders))


def importing_on(features: Features) -> AbstractContextManager[None]:
    """For importing more of a pack's code, which must meet the same features."""
    moved = {name: module for name, module in features.modules.items() if module.__name__.startswith(PACKAGE)}
    return _redirected(moved)


def defaults_file(module: ModuleType) -> Path | None:
    file = Path(module.__file__ or "").with_name("defaults.yaml")
    return file if hasattr(module, "__path__") and file.is_file() else None


def _shipped(name: str) -> ModuleType:
    try:
        return importlib.import_module(f"{_GAME}.{name}")
    except ModuleNotFoundError as error:
        raise BadInputError(f"feature {name} needs {error.name}, which is not installed") from None


def _needing(replaced: set[str]) -> set[str]:
    """The shipped features that need one of these, directly or not."""
    needs = {name: set(_shipped(name).feature.needs) for name in shipped_names()} if replaced else {}
    while more := {name for name, needed in needs.items() if needed & replaced} - replaced:
        replaced = replaced | more
    return replaced


class _Redirect(MetaPathFinder, Loader):
    def __init__(self, targets: Mapping[str, str | ModuleType]) -> None:
        self._targets = {f"{_GAME}.{name}": target for name, target in targets.items()}

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self._targets else None

    def exec_module(self, module: ModuleType) -> None:
        target = self._targets[module.__name__]
        sys.modules[module.__name__] = importlib.import_module(target) if isinstance(target, str) else target


@contextmanager
def _redirected(targets: Mapping[str, str | ModuleType]) -> Iterator[None]:
    game, finder = vars(importlib.import_module(_GAME)), _Redirect(targets)
    shipped = {name: module for name in targets if (module := sys.modules.get(f"{_GAME}.{name}"))}

    def forget() -> None:
        for name in targets:
            sys.modules.pop(f"{_GAME}.{name}", None)
            game.pop(name, None)

    forget()
    sys.meta_path.insert(0, finder)
    try:
        yield
    finally:
        sys.meta_path.remove(finder)
        forget()
        for name, module in shipped.items():
            sys.modules[f"{_GAME}.{name}"] = game[name] = module
