"""Players' text, made safe for terminals and logs, and addresses as people type them."""

import re
import unicodedata
from typing import Annotated, NamedTuple

from msgspec import Meta

from war_game.errors import BadInput
from war_words import tr

DEFAULT_PORT = 7727
SERVICE = "_war._tcp.local."
MAX_NAME = 24
MAX_CODE = 24
MAX_CHAT = 120

# Control characters, line separators, lone surrogates, and the marks that turn the rest of a line backwards.
_UNSAFE = r"\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ud800-\udfff\ufeff"

Text = Annotated[str, Meta(pattern=rf"^[^{_UNSAFE}]*\Z", max_length=500)]
"""A string from a server. One that could steer a terminal fails validation."""


def clean(text: str, limit: int = 500) -> str:
    """Make text one safe line: drop unsafe characters, tidy the spaces, and cut it to `limit` characters."""
    words = re.sub(f"[{_UNSAFE}]", "", " ".join(text.split())).split()
    return unicodedata.normalize("NFC", " ".join(words))[:limit].rstrip()


def fold(text: str) -> str:
    """A form of the text for comparing, which ignores case and different encodings of the same letter."""
    return unicodedata.normalize("NFKC", text).casefold().replace("\u200c", "").replace("\u200d", "")


def table_code(typed: str) -> str:
    """The standard spelling of a typed table code, in capitals with hyphens between words."""
    code = re.sub(r"[\s_-]+", "-", fold(clean(typed))).strip("-").upper()
    if not 0 < len(code) <= MAX_CODE:
        raise BadInput(tr("A table code has 1 to {most} characters.", most=MAX_CODE))
    return code


def code_key(code: str) -> str:
    """The form in which two of `table_code`'s spellings are compared, so that it does not matter where the gaps are."""
    return code.replace("-", "")


def service_prefix(server_id: str) -> str:
    """The start of the name under which a server announces itself on the network."""
    return f"war-{server_id[:8]}-"


class Address(NamedTuple):
    """Where a server listens."""

    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(typed: str) -> Address:
    """Read `host`, `host:port`, `host port`, `[::1]:7727` or `::1`."""
    text = re.sub(r"^\w+://|/$", "", typed.strip())
    found = re.fullmatch(r"(?:\[\s*([\w:.%-]+)\s*\]|([\w.-]+))(?:\s*[:\s]\s*(\w+))?", text)
    quoted = repr(clean(typed, 60))
    example = f"192.168.1.20:{DEFAULT_PORT}"
    if not found:
        if text.count(":") >= 2 and re.fullmatch(r"[0-9a-fA-F:.]+(%\w+)?", text):
            return Address(text)
        raise BadInput(tr("{typed} is not an address. Write it like {example}.", typed=quoted, example=example))
    host = found[1] or found[2]
    port = found[3] or str(DEFAULT_PORT)
    if host.isdecimal():
        raise BadInput(tr("{typed} is only a number. Put the host first, like {example}.", typed=host, example=example))
    if not (port.isdecimal() and len(port) < 6 and 0 < int(port) < 65536):
        raise BadInput(tr("The port in {typed} must be a number from 1 to 65535.", typed=quoted))
    return Address(host.lower(), int(port))
