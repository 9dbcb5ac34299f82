"""Gathers the licences of everything that the download holds."""

import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

_LICENCE_WORDS = ("licen", "copying", "notice")


def write_licences(folder: Path, sources: list[str]) -> None:
    """Give Python, and each package that one of these files came from, a folder that holds its licences."""
    bundled = {Path(source) for source in sources}
    owners = {"Python": [_pythons_licence()]}
    for package in distributions():
        files = [Path(str(package.locate_file(file))) for file in package.files or ()]
        if bundled.intersection(files) or package.name == "pyinstaller":  # whose loader starts the program
            owners[f"{package.name}-{package.version}"] = _licences_of(package)
    for name in _system_packages(bundled):
        owners[name] = [Path("/usr/share/doc", name, "copyright")]
    for owner, licences in owners.items():
        (folder / owner).mkdir(parents=True)
        for number, licence in enumerate(licences, 1):  # numbered, since a package may have several of one name
            shutil.copyfile(licence, folder / owner / f"{number}-{licence.name}")


def _pythons_licence() -> Path:
    places = [Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt")]
    return next(place for place in places if place.exists())


def _licences_of(package: Distribution) -> list[Path]:
    about_it = [file for file in package.files or () if file.parts[0].endswith(".dist-info")]
    named = [file for file in about_it if file.name.lower().startswith(_LICENCE_WORDS)]
    if not named:
        sys.exit(f"{package.name} came with no licence, so it cannot go into the download.")
    return [Path(str(package.locate_file(file))) for file in named]


def _system_packages(bundled: set[Path]) -> Iterator[str]:
    """Name the packages of Debian or Ubuntu that libraries such as OpenSSL were taken from."""
    if not shutil.which("dpkg-query"):
        return
    libraries = [f"*/{file.name}" for file in bundled if file.parts[:2] == ("/", "lib") or "/usr/lib/" in str(file)]
    owned = subprocess.run(["dpkg-query", "--search", *libraries], capture_output=True, text=True).stdout
    yield from {line.partition(":")[0] for line in owned.splitlines() if not line.startswith("diversion")}
