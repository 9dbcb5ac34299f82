"""How the client keeps things on disk: a format number, a checksum, and msgpack."""

import os
import sys
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from war_protocol.messages import Number
from war_protocol.text import clean
from war_protocol.wire import MAX_REPLY, pack, unpack
from war_shell import Failure

FORMAT = 1
T = TypeVar("T")


class Envelope(Struct):
    format: Number
    sha256: bytes
    body: bytes


def write(path: Path, value: Struct) -> None:
    """Replace the file whole, or not at all, even if the power is cut."""
    body, draft = pack(value), path.with_suffix(".tmp")
    try:
        first = not path.exists()
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(pack(Envelope(FORMAT, sha256(body).digest(), body)))
            file.flush()
            _sync(file.fileno())
        _replace(draft, path)
        _sync_folder(path.parent)
        if first:  # its folder may be new too
            _sync_folder(path.parent.parent)
    except OSError as error:
        raise Failure(f"Cannot save {path}: {error.strerror}.") from None


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # where fsync stops at the drive's cache
        import fcntl

        with suppress(OSError):  # not every file system has this
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    """Make a rename last. Windows and some file systems refuse."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses while another program has either file open, as a virus scanner does for a moment."""
    for pause in (0.01, 0.04, 0.15):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


def read(path: Path, kind: type[T]) -> T:
    try:
        with path.open("rb") as file:
            return parse(file.read(MAX_REPLY), kind)
    except OSError as error:
        raise Failure(clean(f"Cannot read {path}: {error.strerror}.")) from None
    except ValueError as error:
        raise Failure(clean(f"{path} {error}.")) from None


def parse(data: bytes, kind: type[T]) -> T:
    name = kind.__name__.lower()
    try:
        envelope = unpack(data, Envelope)
    except ValueError:
        raise ValueError(f"is damaged, or is not a War {name}") from None
    if envelope.format > FORMAT:
        raise ValueError(f"is in format {envelope.format}, from a newer release. Upgrade War to open it")
    if envelope.format != FORMAT or sha256(envelope.body).digest() != envelope.sha256:
        raise ValueError("has been damaged or altered: its checksum is wrong")
    try:
        return unpack(envelope.body, kind)
    except ValueError:
        raise ValueError(f"is not a War {name}") from None
