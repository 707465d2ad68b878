# For PyInstaller, by way of bundle.py, which has copied the package to SOURCE.
import os
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

source = Path(os.environ["SOURCE"])
files = [file.relative_to(source) for file in source.rglob("*") if file.is_file()]
modules = [".".join(file.with_suffix("").parts) for file in files if file.suffix == ".py" and "starter" not in file.parts]

analysis = Analysis(
    [os.path.join(SPECPATH, "entry.py")],
    pathex=[str(source)],
    hiddenimports=[name.removesuffix(".__init__") for name in modules] + os.environ["IMPORTS"].split(),
    datas=[(str(source / file), str(file.parent)) for file in files] + copy_metadata("reachsim"),
    module_collection_mode={"reachsim": "py"},  # the engine's digests are taken from its source
    excludes=["IPython", "matplotlib", "mesa", "mypy", "pandas", "pytest", "ray", "scipy", "tcod", "tkinter"],
)
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="reachsim")
COLLECT(program, analysis.binaries, analysis.datas, name="reachsim")
