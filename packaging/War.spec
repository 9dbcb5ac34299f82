"""What goes into the download. PyInstaller runs this file, and `packaging/build` runs PyInstaller."""

import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

HERE = Path(CONF["specpath"])
sys.path.insert(0, str(HERE))

from licences import write_licences  # noqa: E402

OURS = ["war_words", "war_game", "war_protocol", "war_shell", "war_host", "war_server", "war_client", "war_sim"]
COMPILED = ["aiofastnet", "msgspec", "zeroconf", *([] if sys.platform == "win32" else ["uvloop"])]
"""The packages with compiled modules, whose imports PyInstaller cannot read."""
GRAPHICAL = ["tkinter", "_tkinter", "turtle", "turtledemo", "idlelib"]
OF_NO_USE_HERE = ["ensurepip", "lib2to3", "distutils", "nis", "test", "antigravity", "this"]
UNDER_THE_GPL = ["readline", "_gdbm", "_dbm"]
NEEDS_AN_EXTRA = ["war_sim.pettingzoo"]
LEFT_OUT = [*GRAPHICAL, *OF_NO_USE_HERE, *UNDER_THE_GPL, *NEEDS_AN_EXTRA, "setuptools", "pkg_resources"]

standard_library = [name for name in sys.stdlib_module_names - set(LEFT_OUT) if find_spec(name)]  # for strategies
modules = [
    name
    for package in OURS + COMPILED + standard_library
    for name in collect_submodules(package, filter=lambda name: name not in NEEDS_AN_EXTRA)
]
found = Analysis(
    [str(HERE / "launcher.py")],
    hiddenimports=modules,
    excludes=LEFT_OUT,
    datas=[file for package in OURS for file in collect_data_files(package)],
)

languages = {Path(name).stem for name, *_ in found.datas if name.endswith(".po")} | {"root", "en"}


def is_for_another_language(name: str) -> bool:
    """Whether this is one of Babel's thousand files about languages that War does not speak."""
    return "locale-data" in name and name.endswith(".dat") and Path(name).stem not in languages


# A strategy's process is given a fixed hash seed, so that a contest can be repeated. Here it has to be built in.
python_options = [("hash_seed=0", None, "OPTION"), ("X utf8", None, "OPTION")]
program = EXE(PYZ(found.pure), found.scripts, python_options, name="War", exclude_binaries=True)
files = [file for file in found.datas if not is_for_another_language(file[0])]
folder = Path(COLLECT(program, found.binaries, files, name="War", strip=sys.platform == "linux", upx=False).name)

shutil.copy(HERE / "Read me.txt", folder)
shutil.copytree(HERE.parent / "docs", folder / "Manual" / "docs", ignore=shutil.ignore_patterns("node_modules", "__*"))
for page in ("README.md", "CHANGELOG.md", "LICENSE"):
    shutil.copy(HERE.parent / page, folder / "Manual")
write_licences(folder / "Licences", [source for _, source, _ in found.pure + found.binaries])
