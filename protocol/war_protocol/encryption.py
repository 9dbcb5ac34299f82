"""The message that starts TLS, and the fingerprints by which people recognise a server's key."""

import re
from hashlib import sha256

from war_game.errors import BadInput
from war_protocol.text import clean, fold
from war_protocol.wire import Message

FINGERPRINT_DIGITS = 20


class StartTls(Message):
    """A client's first frame, and the server's answer. The TLS handshake follows, and then `hello`."""


def key_of(certificate: bytes) -> bytes:
    """The hash by which clients remember a server.

    A server makes only one certificate for its key, so the hash of that certificate, in DER form, identifies both.
    """
    return sha256(certificate).digest()


def fingerprint(key: bytes) -> str:
    """The start of a key's hash, for people to compare. It is short enough to read aloud, and too long to forge."""
    return _grouped(key.hex()[:FINGERPRINT_DIGITS])


def parse_fingerprint(typed: str) -> str:
    """Read a typed fingerprint, whatever its case or separators, and return its standard spelling."""
    digits = re.sub(r"[\s:_-]", "", fold(typed))
    if not re.fullmatch(f"[0-9a-f]{{{FINGERPRINT_DIGITS}}}", digits):
        raise BadInput(f"{clean(typed, 60)!r} is not a fingerprint. One looks like 3F2A-91C4-07BE-55D0-A1C3.")
    return _grouped(digits)


def _grouped(digits: str) -> str:
    return "-".join(re.findall("....", digits.upper()))
