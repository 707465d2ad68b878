"""Makes a release's fixtures, when run with that release's own Python. docs/releases.md gives the command."""

import json
import shutil
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from release import games, wire
from release.kept import Kept
from release.outputs import OBSERVED
from release.packs import write_packs
from release.reading import read_world
from release.surface import DECLARED

from reachsim.api import Save

_GAMES = {games.save: "town", games.served: "manor", games.served_and_killed: "manor", games.killed: "manor"}
_FAULTS = {"0.1.0": {games.stuck: "gossips", games.jammed: "storehouse"}}  # what only that release can get into


def make(release, scratch):
    kept, packs, notes = Kept(release), scratch / "packs", {}
    kept.folder.mkdir()  # a release's fixtures are never made again
    write_packs(packs)
    shutil.make_archive(kept.folder / "packs", "zip", packs)
    for play, pack in (_GAMES | _FAULTS.get(release, {})).items():
        name, folder = play.__name__, scratch / play.__name__
        folder.mkdir()
        notes[name] = {"pack": pack} | play(folder, packs)
        shutil.make_archive(kept.folder / name, "zip", folder)
        with Save(folder / "game", packs / pack) as world:
            kept.write(name, read_world(world))
    (kept.folder / "notes.json").write_text(json.dumps(notes, indent=1) + "\n")

    for name, declared in DECLARED.items():
        kept.write_lines(name, declared())
    for name, observe in OBSERVED.items():
        kept.unpack(scratch / name, "save")
        kept.write_lines(name, observe(scratch / name, notes))
    talk = wire.converse(scratch, wire.client_frames())
    kept.write("wire", {"talk": talk, "read": wire.as_a_client_reads(talk)})


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        make(version("reachsim"), Path(scratch))
