"""A game's folder: its saves at the top, where people can find them, and its branches below."""

import logging
import shutil
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path

import orjson
import platformdirs
import xxhash
from filelock import FileLock, Timeout

from ..state.errors import BadInputError
from .branch import Branch
from .files import UNFINISHED, check_writable, rename, replacing, sync_folder
from .saves import opened, read_heading

FORMAT = 2
QUICKSAVE, AUTOSAVE = "quicksave.sav", "autosave.sav"
BRANCHES_KEPT = 4
_ABOUT = "game.json"
_RESTORED = "seats.sqlite", "ids.key"  # a server's files, which are put back from a backup before its save is loaded
_BLANK = {"format": FORMAT, "seed": 0, "last_joined": 0, "autosave_branch": 0, "branch": 0}

log = logging.getLogger("reachsim")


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
            check_writable(folder, folder / "branches", folder / ".lock")
            folder.mkdir(parents=True, exist_ok=True)
            others = (file for file in folder.iterdir() if file.suffix != ".sav" and not file.name.startswith("."))
            strangers = [file for file in others if file.name not in _RESTORED]
            if strangers and not is_game(folder):
                raise BadInputError(f"{folder} is not a game's folder, and is not empty: it holds {strangers[0].name}")
            self._lock.acquire()
        except Timeout:
            raise BadInputError(f"{folder} is in use by another reachsim") from None
        except OSError as error:
            raise BadInputError(f"{folder} cannot hold a game: {error.strerror}") from None
        with ExitStack() as undo:
            undo.callback(self.close)
            self._about = _read_about(folder) if is_game(folder) else dict(_BLANK)
            if branch := self.branch:
                check_writable(branch.folder, branch.database, branch.end_file)
            if is_game(folder):
                self._report_losses()
            for draft in folder.rglob(f".*{UNFINISHED}"):
                draft.unlink()
            undo.pop_all()
        self._last_manual = max(
            (int(file.stem[7:]) for file in folder.glob("manual_*.sav") if file.stem[7:].isdecimal()), default=0
        )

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
                rename(file, self.next_manual_save() if aside.exists() else aside)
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

    def note_branch(self, branch: Branch) -> None:
        """Once its first checkpoint is on the disk. Until then, the release that wrote the game can still open it."""
        self._about |= {"format": FORMAT, "branch": _number(branch.folder)}
        self._write_about()
        kept = list(branches_of(self.folder))[-BRANCHES_KEPT:]
        for number, old in _branch_folders(self.folder).items():
            if number not in kept:
                with suppress(PermissionError):  # on Windows, while a reader has it open; the next branch tries again
                    shutil.rmtree(old.folder)

    def close(self) -> None:
        self._lock.release()

    def _report_losses(self) -> None:
        if not (self.folder / _ABOUT).exists():
            log.warning("%s is missing, and is rebuilt without the ids given in other branches", self.folder / _ABOUT)
            self._write_about()
        if (last := max(branches_of(self.folder), default=0)) < self._about["branch"]:
            left = f"the latest that is left is branch {last}" if last else "there is no other to resume"
            log.warning("%s has lost branch %d, or its checkpoints; %s", self.folder, self._about["branch"], left)
            self._about["branch"] = last

    def _write_about(self) -> None:
        with replacing(self.folder / _ABOUT) as stream:
            stream.write(orjson.dumps(self._about | {"checksum": _checksum(self._about)}))


def _checksum(about: dict[str, int]) -> int:
    return xxhash.xxh32_intdigest(orjson.dumps(about, option=orjson.OPT_SORT_KEYS))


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
        checksum = about.pop("checksum", None)
        if checksum != _checksum(about) and (checksum, about["format"]) != (None, 1):
            raise ValueError
        return {key: int(({"branch": 0} | about)[key]) for key in _BLANK}
    except OSError as error:
        raise BadInputError(f"{folder / _ABOUT} cannot be read: {error.strerror}") from None
    except (ValueError, TypeError, KeyError):
        raise BadInputError(
            f"{folder / _ABOUT} is corrupt or foreign; in a game's folder, delete it to have it rebuilt"
        ) from None
