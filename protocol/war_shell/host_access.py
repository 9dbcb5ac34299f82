"""What lets a host command a running server: two files in its data folder, which only the host can read."""

import secrets
from ipaddress import ip_address
from pathlib import Path

from msgspec import DecodeError, Struct, json

from war_shell import Failure
from war_shell.disk import write_whole
from war_shell.listening import reachable_at
from war_words import tr

SECRET_FILE, ADDRESS_FILE = "host.secret", "address.json"


class NeverRan(Failure):
    """No server has ever used this data folder."""


class Whereabouts(Struct):
    """Where a server is listening, and how to recognise it."""

    address: str
    fingerprint: str
    """The fingerprint of the server's key. It is checked before the secret is sent."""
    bound: str = "127.0.0.1"
    """The address that the server listens on."""

    def __post_init__(self) -> None:
        ip_address(self.bound)  # raises ValueError, so that a damaged file is not read

    def invitation(self) -> str:
        """What a player types in a terminal to join, from another computer if that is possible."""
        hosts = [f"[{host}]" if ":" in host else host for host in reachable_at(self.bound)]
        return f"war-client {hosts[0]}:{self.address.rpartition(':')[2]}" if hosts else f"war-client {self.address}"


def offer(folder: Path, whereabouts: Whereabouts) -> str:
    """Write the files, as a server starts. Return the host's secret, which is made on the first start."""
    try:
        (folder / ADDRESS_FILE).write_bytes(json.encode(whereabouts))
        if not (folder / SECRET_FILE).exists():
            write_whole(folder / SECRET_FILE, f"{secrets.token_hex(32)}\n".encode())
    except OSError as error:
        raise Failure(f"Cannot write to {folder}: {error.strerror}. Check its free space and permissions.") from None
    return read(folder)[1]


def read(folder: Path) -> tuple[Whereabouts, str]:
    """Return where the folder's server is, and the host's secret. Raises Failure if they cannot be read."""
    try:
        whereabouts = json.decode((folder / ADDRESS_FILE).read_bytes(), type=Whereabouts)
        secret = (folder / SECRET_FILE).read_text("utf-8-sig", "replace").strip()
    except (FileNotFoundError, NotADirectoryError):
        raise NeverRan(tr("No server has run from {folder}.", folder=folder)) from None
    except OSError as error:
        raise Failure(
            tr("Cannot read {path}: {cause}. Only the server's owner can.", path=error.filename, cause=error.strerror)
        ) from None
    except (DecodeError, UnicodeDecodeError):
        raise Failure(tr("{path} is damaged. Start the server again.", path=folder / ADDRESS_FILE)) from None
    if len(secret) < 32:
        raise Failure(
            tr("{path} is too short to be a secret. Delete it, and start the server again.", path=folder / SECRET_FILE)
        )
    return whereabouts, secret
