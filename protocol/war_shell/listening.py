"""Opening a port, and knowing where others can reach it."""

import errno
import socket
from contextlib import suppress
from ipaddress import ip_address

from war_shell import Failure
from war_shell.interfaces import own_addresses


def listen(host: str | None, port: int) -> socket.socket:
    """Open a listening socket. With no host, it takes every interface, with IPv6 too where the system allows."""
    if host is None:
        both = socket.has_dualstack_ipv6()
        return socket.create_server(("", port), family=socket.AF_INET6 if both else socket.AF_INET, dualstack_ipv6=both)
    family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    return socket.create_server(address, family=family)


def listen_or_fail(host: str | None, port: int) -> socket.socket:
    """Open a listening socket, or raise a Failure that says which option to change."""
    try:
        return listen(host, port)
    except (OSError, UnicodeError) as error:
        in_use = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
        cause = "it is in use, perhaps by another server" if in_use else getattr(error, "strerror", None) or error
        where, fix = f" of {host}" if host else "", "--port" if in_use else "--host or --port"
        raise Failure(f"Cannot listen on port {port}{where}: {cause}. Try another {fix}.") from None


def listen_preferably(host: str | None, port: int) -> socket.socket:
    """Open a listening socket on this port or, if it is taken, on another. Raises Failure if none can be had.

    The next few are tried first, so that the same one is found after a restart, and open pages come back to it.
    """
    for each in range(port, port + 10):
        with suppress(OSError, OverflowError, UnicodeError):
            return listen(host, each)
    return listen_or_fail(host, 0)


def reachable_at(bound: str) -> list[str]:
    """Return the addresses at which other computers can now reach a socket that is bound to `bound`, best first.

    For a socket that takes both IPv4 and IPv6, pass 0.0.0.0.
    """
    host = ip_address(bound)
    if host.is_loopback:
        return []
    found = [own.ip for own in own_addresses(host.version) if not own.ip.is_loopback]
    if not host.is_unspecified:
        found = [ip for ip in found if ip == host]
    # A link-local address is for when there is nothing else. IPv6's are no use without the guest's own interface.
    best = [ip for ip in found if not ip.is_link_local] or [ip for ip in found if ip.version == 4]
    return list(map(str, best))


def from_this_computer(bound_host: str) -> str:
    """Return the address at which a program on this computer reaches a socket that is bound to this host."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound_host, bound_host)
