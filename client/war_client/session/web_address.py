"""Where a gateway listens. It leaves this in its data folder, so that `war-host` can put its link on sign-in cards."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import DecodeError, Struct, json

from war_protocol.text import Address
from war_shell.disk import write_whole
from war_shell.listening import from_this_computer, reachable_at

_FILE = "web-address.json"


class WebAddress(Struct, frozen=True):
    scheme: str
    bound: Address
    name: str
    """The host name that the gateway was told to listen on, if any."""

    def urls(self) -> list[str]:
        """Return the URLs at which a phone can reach the gateway just now, best first."""
        return self.urls_at(reachable_at(self.bound.host))

    def urls_at(self, hosts: list[str]) -> list[str]:
        """Return the URL at each of these hosts. With none, return the one that works on this computer."""
        hosts = hosts or [from_this_computer(self.bound.host)]
        if self.scheme == "https" and self.name:  # the certificate is for that name
            hosts = [self.name]
        return [f"{self.scheme}://{Address(host, self.bound.port)}/" for host in hosts]

    @contextmanager
    def left_in(self, folder: Path) -> Iterator[None]:
        """Keep this in the folder for the length of the block."""
        write_whole(folder / _FILE, json.encode(self))
        try:
            yield
        finally:
            with suppress(OSError):
                (folder / _FILE).unlink()


def find_web_address(folder: Path) -> WebAddress | None:
    try:
        return json.decode((folder / _FILE).read_bytes(), type=WebAddress)
    except (OSError, DecodeError):
        return None
