"""The lock on `war-web`'s data folder, which lets one gateway use it at a time."""

import time
from contextlib import AbstractContextManager
from pathlib import Path

from filelock import FileLock, Timeout

from war_client.session.web_address import find_web_address, forget_web_address
from war_shell import Failure

PATIENCE = 10
"""Seconds to wait for another gateway that may be starting or stopping."""


class AlreadyServing(Failure):
    """Another gateway is using the data folder."""

    def __init__(self, folder: Path) -> None:
        super().__init__(f"Another war-web is using {folder}. Stop it, or choose another --data-dir.")


def lock_folder(folder: Path) -> AbstractContextManager[object]:
    """Take the lock. If another gateway has it, wait until that one has either stopped or left its address."""
    give_up_at = time.monotonic() + PATIENCE
    while not (lock := _try_to_lock(folder)):
        if find_web_address(folder) or time.monotonic() > give_up_at:
            raise AlreadyServing(folder)
    forget_web_address(folder)  # a gateway that was killed has left one
    return lock


def _try_to_lock(folder: Path) -> AbstractContextManager[object] | None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(folder / "web.lock", mode=0o600).acquire(timeout=0.3)
    except Timeout:
        return None
    except OSError as error:
        raise Failure(f"Cannot write to {folder}: {error.strerror}. Choose another --data-dir.") from None
