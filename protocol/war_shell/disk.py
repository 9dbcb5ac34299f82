"""Writing a file so that neither a crash nor a power cut leaves half of it."""

import os
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """Replace the file whole, or not at all. Only its owner can read it."""
    draft, first = path.with_suffix(".tmp"), not path.exists()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with open(draft, "wb", opener=partial(os.open, mode=0o600)) as file:
        file.write(content)
        file.flush()
        _sync(file.fileno())
    _replace(draft, path)
    _sync_folder(path.parent)
    if first:  # its folder may be new too
        _sync_folder(path.parent.parent)


def _sync(descriptor: int) -> None:
    """Wait until a file's contents are on the disk."""
    if sys.platform == "darwin":  # where fsync stops at the drive's cache
        import fcntl

        with suppress(OSError):  # not every file system has this
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    """Flush a folder, so that a rename in it survives a power cut. Windows and some file systems cannot."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _replace(draft: Path, path: Path) -> None:
    """Rename the draft over the file. It retries, since Windows refuses while a virus scanner has either open."""
    for pause in (0.01, 0.04, 0.15):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)
