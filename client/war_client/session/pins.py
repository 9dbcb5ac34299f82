"""Remembers each server's key from the first visit, so that the player can be warned if it changes."""

from msgspec import Struct


class Contact(Struct, frozen=True):
    """A server that has just welcomed us."""

    server: str
    key: bytes
    address: str | None
    """None for a server that this client started, since its port may differ each time."""


class Change(Struct, frozen=True):
    """A server's key is not the one that we remember."""

    same_server: bool
    """Whether it claims the id of a server that we know. If not, it only has the address of one."""


class Pins(Struct):
    """The keys that we trust, by server id and by address. They are lists, since a stored map is limited in size."""

    servers: list[tuple[str, bytes]] = []
    addresses: list[tuple[str, bytes]] = []
    own: list[bytes] = []
    """The keys of the servers that this account has started. They are trusted at any address."""

    def change(self, contact: Contact) -> Change | None:
        """Return how this contact differs from what we remember, or None if it can be trusted without asking."""
        if dict(self.servers).get(contact.server, contact.key) != contact.key:
            return Change(same_server=True)
        key = dict(self.addresses).get(contact.address or "", contact.key)
        return None if key == contact.key or contact.key in self.own else Change(same_server=False)

    def including(self, contact: Contact) -> "Pins":
        """Return these pins with the contact's key trusted too."""
        servers, addresses, own = dict(self.servers), dict(self.addresses), self.own
        servers[contact.server] = contact.key
        if contact.address:
            addresses[contact.address] = contact.key
        elif contact.key not in own:
            own = [*own, contact.key]
        return Pins(list(servers.items()), list(addresses.items()), own)
