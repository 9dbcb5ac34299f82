"""Sorting what a class has handed in, without running any of it."""

import ast
import warnings
from collections.abc import Iterator
from pathlib import Path

from war_client.bots.loading import no_strategy, why_it_fails
from war_game.errors import BadInput

MAX_FILES = 5000
MAX_SOURCE = 5 * 2**20
_CLUTTER = ("__pycache__", "__macosx", "thumbs.db", "desktop.ini")
_CURES = {
    ".ipynb": "is a notebook. Put its strategy in a .py file.",
    ".pyc": "is compiled. Hand in the .py file.",
    **dict.fromkeys([".zip", ".7z", ".rar", ".gz", ".tar"], "is an archive. Unpack it into a folder."),
    **dict.fromkeys(
        [".doc", ".docx", ".odt", ".pdf", ".rtf"], "is a document. Save the code as plain text, in a .py file."
    ),
}


def handed_in(folder: Path) -> list[Path]:
    """List the files in a folder and its subfolders, except hidden ones and the system's clutter.

    A subfolder is listed itself if it is empty, is a virtual environment, or links back to a folder above it.
    """
    if not folder.is_dir():
        raise BadInput(f"There is no folder {folder}.")
    paths = []
    for path in _walk(folder):
        paths.append(path)
        if len(paths) > MAX_FILES:
            raise BadInput(f"{folder} has over {MAX_FILES:,} files. Is that the folder of entries?")
    return paths


def _walk(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    try:
        inside = [path for path in folder.iterdir() if not path.name.startswith(".")]
    except OSError:
        inside = []
    inside = sorted(path for path in inside if path.name.lower() not in _CLUTTER)
    if above and (not inside or (folder / "pyvenv.cfg").exists() or folder.resolve() in above):
        yield folder
        return
    for path in inside:
        yield from _walk(path, (*above, folder.resolve())) if path.is_dir() else [path]


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and not path.is_dir()


def objection(path: Path) -> str:
    """Say why a file should not be run as an entry, and how to mend it. Return "" if it should be run.

    A file with no subclass in it is never run, because it may be a script, such as one that trains a model.
    """
    if path.is_dir():
        is_environment = (path / "pyvenv.cfg").exists()
        return f"{path} is a virtual environment." if is_environment else f"{path} has no files that can be read."
    if ".py" in (suffix.strip().lower() for suffix in path.suffixes[:-1]):
        return f"{path} has a second extension, which Windows may hide. Rename it to end in .py."
    if not is_python(path):
        return f"{path} {_CURES.get(path.suffix.lower(), 'is not a .py file. If it is a strategy, rename it.')}"
    try:
        if not path.is_file() or path.stat().st_size > MAX_SOURCE:
            return f"{path} is not a file of under {MAX_SOURCE // 2**20} MiB. Keep data in a file of its own."
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(path.read_bytes(), str(path))
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return why_it_fails(error, path)
    has_a_subclass = any(isinstance(node, ast.ClassDef) and node.bases for node in ast.walk(tree))
    return "" if has_a_subclass else no_strategy(path)
