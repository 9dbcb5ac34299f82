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
from war_words import Phrase, tr

FORMAT = 1
T = TypeVar("T")
FROM_NEWER_RELEASE = Phrase("{path} is from a newer release. Upgrade War to open it.")
DAMAGED = Phrase("{path} is damaged.")


class Envelope(Struct):
    """What a file holds: a packed value, with the format number and checksum that guard it."""

    format: Number
    sha256: bytes
    body: bytes


def write(path: Path, value: Struct) -> None:
    """Save a value. The file is replaced whole or not at all, even if the power is cut."""
    body = pack(value)
    try:
        write_whole(path, pack(Envelope(FORMAT, sha256(body).digest(), body)))
    except OSError as error:
        raise Failure(tr("Cannot save {path}: {cause}.", path=path, cause=error.strerror)) from None


def read(path: Path, kind: type[T], undecodable: Phrase = DAMAGED) -> T:
    """Read a file that `write` made, or raise Failure. `undecodable` is what to say if it holds no `kind`."""
    name = clean(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(MAX_REPLY)
    except OSError as error:
        raise Failure(tr("Cannot read {path}: {cause}.", path=name, cause=error.strerror)) from None
    return parse(data, kind, name, undecodable)


def parse(data: bytes, kind: type[T], name: str, undecodable: Phrase = DAMAGED) -> T:
    """Check and decode a file's bytes. `name` is what a Failure calls the file."""
    try:
        envelope = unpack(data, Envelope)
        if envelope.format > FORMAT:
            raise Failure(FROM_NEWER_RELEASE(path=name))
        if envelope.format != FORMAT or sha256(envelope.body).digest() != envelope.sha256:
            raise Failure(tr("{path} has been damaged or altered: its checksum is wrong.", path=name))
        return unpack(envelope.body, kind)
    except ValueError:
        raise Failure(undecodable(path=name)) from None
