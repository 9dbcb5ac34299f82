"""Trust on first use: the key that each server showed, and the key that answered at each address."""

from msgspec import Struct


class Contact(Struct, frozen=True):
    """A server that has just welcomed us."""

    server: str
    key: bytes
    address: str | None
    """None for one that this client started, whose port means nothing."""


class Change(Struct, frozen=True):
    same_server: bool
    """Whether it claims the id of a server that we know. If not, it only has the address of one."""


class Pins(Struct):
    """Lists of pairs, since a stored map is limited in size."""

    servers: list[tuple[str, bytes]] = []
    addresses: list[tuple[str, bytes]] = []
    own: list[bytes] = []
    """The keys of the servers that this account has started. They are welcome at any address."""

    def change(self, contact: Contact) -> Change | None:
        """What the player must agree to before this contact is trusted."""
        if dict(self.servers).get(contact.server, contact.key) != contact.key:
            return Change(same_server=True)
        key = dict(self.addresses).get(contact.address or "", contact.key)
        return None if key == contact.key or contact.key in self.own else Change(same_server=False)

    def including(self, contact: Contact) -> "Pins":
        servers, addresses, own = dict(self.servers), dict(self.addresses), self.own
        servers[contact.server] = contact.key
        if contact.address:
            addresses[contact.address] = contact.key
        elif contact.key not in own:
            own = [*own, contact.key]
        return Pins(list(servers.items()), list(addresses.items()), own)
