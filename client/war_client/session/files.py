"""How the client keeps things on disk: a format number, a checksum, and msgpack."""

from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from war_protocol.messages import Number
from war_protocol.text import clean
from war_protocol.wire import MAX_REPLY, pack, unpack
from war_shell import Failure
from war_shell.disk import write_whole

FORMAT = 1
T = TypeVar("T")


class Envelope(Struct):
    format: Number
    sha256: bytes
    body: bytes


def write(path: Path, value: Struct) -> None:
    """Replace the file whole, or not at all, even if the power is cut."""
    body = pack(value)
    try:
        write_whole(path, pack(Envelope(FORMAT, sha256(body).digest(), body)))
    except OSError as error:
        raise Failure(f"Cannot save {path}: {error.strerror}.") from None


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
