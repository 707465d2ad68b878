"""The folders in which each release's fixtures are kept."""

import json
import lzma
import shutil
from pathlib import Path

HERE = Path(__file__).parent
RELEASES = sorted(notes.parent.name for notes in HERE.glob("*/notes.json"))


class Kept:
    def __init__(self, release):
        self.folder = HERE / release

    @property
    def notes(self):
        """For each game, who is who in it."""
        return json.loads((self.folder / "notes.json").read_bytes())

    def unpack(self, folder, *names):
        """Each as a folder of its name. A game is its `game`, whether that is a save or a game's folder."""
        for name in "packs", *names:
            shutil.unpack_archive(self.folder / f"{name}.zip", folder / name)

    def read(self, name):
        return json.loads(lzma.decompress((self.folder / f"{name}.json.xz").read_bytes()))

    def write(self, name, data):
        (self.folder / f"{name}.json.xz").write_bytes(lzma.compress(json.dumps(data).encode()))

    def lines(self, name):
        return (self.folder / f"{name}.txt").read_text("utf-8").splitlines()

    def write_lines(self, name, lines):
        (self.folder / f"{name}.txt").write_text("".join(f"{line}\n" for line in sorted({*lines})), "utf-8")
