"""A game's folder: its saves at the top, where people can find them, and its branches below."""

import shutil
from datetime import datetime
from pathlib import Path

import orjson
import platformdirs
from filelock import FileLock, Timeout

from ..state.errors import BadInputError
from .branch import Branch
from .files import UNFINISHED, replacing, sync_folder
from .saves import opened, read_heading

FORMAT = 1
QUICKSAVE, AUTOSAVE = "quicksave.sav", "autosave.sav"
BRANCHES_KEPT = 4
_ABOUT = "game.json"
_BLANK = {"format": FORMAT, "seed": 0, "last_joined": 0, "autosave_branch": 0}


def games_folder() -> Path:
    return platformdirs.user_data_path("reachsim") / "saves"


def new_game_folder(seed: int, within: Path | None = None) -> Path:
    name, within = f"{datetime.now():%Y%m%d-%H%M%S}-{seed}", within or games_folder()
    twins = len(list(within.glob(f"{name}*")))
    return within / (f"{name}-{twins + 1}" if twins else name)


def is_game(folder: Path) -> bool:
    return (folder / _ABOUT).is_file() or any(folder.glob("branches/*/*.checkpoint"))


def has_begun(folder: Path) -> bool:
    return is_game(folder) and bool(branches_of(folder))


def game_seed(folder: Path) -> int:
    return _read_about(folder)["seed"]


def branches_of(folder: Path) -> dict[int, Branch]:
    """By number, oldest first. A branch exists once its first checkpoint does; the last one is being played."""
    _read_about(folder)
    return {number: branch for number, branch in _branch_folders(folder).items() if branch.checkpoints()}


class Game:
    """A game's folder, locked for the one process that plays it. The lock goes with the process, however it ends."""

    def __init__(self, folder: Path) -> None:
        folder = folder.absolute()
        self.folder, self._lock = folder, FileLock(folder / ".lock", timeout=0, thread_local=False)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            strangers = [file for file in folder.iterdir() if file.suffix != ".sav" and not file.name.startswith(".")]
            if strangers and not is_game(folder):
                raise BadInputError(f"{folder} is not a game's folder, and is not empty: it holds {strangers[0].name}")
            self._lock.acquire()
        except Timeout:
            raise BadInputError(f"{folder} is in use by another reachsim") from None
        except OSError as error:
            raise BadInputError(f"{folder} cannot hold a game: {error.strerror}") from None
        self._about = _read_about(folder) if is_game(folder) else dict(_BLANK)
        self._last_manual = max(
            (int(file.stem[7:]) for file in folder.glob("manual_*.sav") if file.stem[7:].isdecimal()), default=0
        )
        for draft in folder.rglob(f".*{UNFINISHED}"):
            draft.unlink()

    @property
    def branch(self) -> Branch | None:
        return next(reversed(branches_of(self.folder).values()), None) if is_game(self.folder) else None

    @property
    def last_joined(self) -> int:
        """Kept here, where loading a save does not rewind it, so that no id is given twice."""
        return self._about["last_joined"]

    def note_joined(self, who: int) -> None:
        self._about["last_joined"] = max(who, self.last_joined)
        self._write_about()

    def next_manual_save(self) -> Path:
        self._last_manual += 1
        return self.folder / f"manual_{self._last_manual:03}.sav"

    def has_autosave_of(self, branch: Branch) -> bool:
        return self._about["autosave_branch"] == _number(branch.folder) and (self.folder / AUTOSAVE).exists()

    def autosave_for(self, branch: Branch) -> Path:
        """An autosave that another branch wrote is not overwritten, but renamed after that branch."""
        file, owner = self.folder / AUTOSAVE, self._about["autosave_branch"]
        if owner != _number(branch.folder):
            if file.exists():
                aside = self.folder / f"autosave_{owner:04}.sav"
                file.rename(self.next_manual_save() if aside.exists() else aside)
            self._about["autosave_branch"] = _number(branch.folder)
            self._write_about()
        return file

    def new_branch(self, seed: int) -> Branch:
        if not self.branch:  # whatever autosave is here is not this history's
            self._about["autosave_branch"] = 0
        self._about["seed"] = seed
        self._write_about()
        branch = Branch(self.folder / "branches" / f"{max(_branch_folders(self.folder), default=0) + 1:04}")
        branch.folder.mkdir(parents=True)
        for parent in branch.folder.parents[:3]:
            sync_folder(parent)
        return branch

    def prune_branches(self) -> None:
        kept = list(branches_of(self.folder))[-BRANCHES_KEPT:]
        for number, branch in _branch_folders(self.folder).items():
            if number not in kept:
                shutil.rmtree(branch.folder)

    def close(self) -> None:
        self._lock.release()

    def _write_about(self) -> None:
        with replacing(self.folder / _ABOUT) as stream:
            stream.write(orjson.dumps(self._about))


def _branch_folders(folder: Path) -> dict[int, Branch]:
    return {int(path.name): Branch(path) for path in sorted(folder.glob("branches/*/"), key=_number) if _number(path)}


def _number(path: Path) -> int:
    return int(path.name) if path.name.isdecimal() else 0


def _read_about(folder: Path) -> dict[str, int]:
    if not is_game(folder):
        raise BadInputError(f"{folder} is not a game's folder")
    if not (folder / _ABOUT).exists():
        with opened(file := max(folder.glob("branches/*/*.checkpoint"))) as stream:
            return _BLANK | {"seed": read_heading(stream, str(file)).seed}
    try:
        about = orjson.loads((folder / _ABOUT).read_bytes())
        if about["format"] > FORMAT:
            raise BadInputError(f"{folder} was written by a newer reachsim")
        return {key: int(about[key]) for key in _BLANK}
    except (OSError, ValueError, TypeError, KeyError):
        raise BadInputError(
            f"{folder / _ABOUT} is corrupt or foreign; in a game's folder, delete it to have it rebuilt"
        ) from None
