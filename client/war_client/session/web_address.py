"""Where a gateway listens. It leaves this in its data folder, for the host's other commands to make links with."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from pathlib import Path

from msgspec import DecodeError, Struct, json

from war_client.session.host_pass import new_pass
from war_protocol.text import Address, Text
from war_shell.disk import write_whole
from war_shell.listening import from_this_computer, reachable_at

_FILE = "web-address.json"


class WebAddress(Struct, frozen=True):
    scheme: Text
    bound: Address
    name: Text
    """The host name that the gateway was told to listen on, if any."""
    host_key: str = ""
    """The key to the host's page, if there is one."""

    def __post_init__(self) -> None:
        ip_address(self.bound.host)  # raises ValueError, so that a damaged file is not read

    def urls(self) -> list[str]:
        """Return the URLs at which a phone can reach the gateway just now, best first."""
        return self.urls_at(reachable_at(self.bound.host))

    def urls_at(self, hosts: list[str]) -> list[str]:
        """Return the URL at each of these hosts. With none, return the one that works on this computer."""
        hosts = hosts or [from_this_computer(self.bound.host)]
        if self.scheme == "https" and self.name:  # the certificate is for that name
            hosts = [self.name]
        return [f"{self.scheme}://{Address(host, self.bound.port)}/" for host in hosts]

    def new_host_link(self) -> str:
        """Return a link that opens the host's page once, on this computer."""
        return f"{self.urls_at([])[0]}host?pass={new_pass(self.host_key)}"

    @contextmanager
    def left_in(self, folder: Path) -> Iterator[None]:
        """Keep this in the folder for the length of the block."""
        write_whole(folder / _FILE, json.encode(self))
        try:
            yield
        finally:
            forget_web_address(folder)


def find_web_address(folder: Path) -> WebAddress | None:
    try:
        return json.decode((folder / _FILE).read_bytes(), type=WebAddress)
    except (OSError, DecodeError, UnicodeDecodeError):
        return None


def forget_web_address(folder: Path) -> None:
    with suppress(OSError):
        (folder / _FILE).unlink()
