"""Letting the LAN know where the server is."""

import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from ipaddress import ip_address

import ifaddr

from war_protocol.text import SERVICE

log = logging.getLogger("war")


def lan_addresses(bound: str) -> list[str]:
    """The addresses at which others can reach a socket bound to `bound`: none, if that is loopback."""
    if ip_address(bound).is_unspecified:
        found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    else:
        found = [bound]
    found = [ip for ip in found if not ip_address(ip).is_loopback]
    # Windows gives a link-local address to each unplugged adapter, so those are for when there is nothing else.
    return [ip for ip in found if not ip_address(ip).is_link_local] or found


@asynccontextmanager
async def announced(addresses: list[str], port: int, server_id: str) -> AsyncIterator[None]:
    """Answer multicast DNS queries while this is open. A server works without it, so failure is only logged."""
    from zeroconf import Error, ServiceInfo
    from zeroconf.asyncio import AsyncZeroconf

    name = f"war-{server_id[:8]}-{port}"
    properties = {"name": socket.gethostname()[:60]}
    info = ServiceInfo(
        SERVICE, f"{name}.{SERVICE}", port, properties=properties, server=f"{name}.local.", parsed_addresses=addresses
    )
    zeroconf = None
    try:
        try:
            zeroconf = AsyncZeroconf(interfaces=addresses)
            await zeroconf.async_register_service(info)
        except (OSError, Error) as error:
            log.warning("Cannot announce this server on the LAN (%r). Players must type its address.", error)
        yield
    finally:
        if zeroconf:
            await zeroconf.async_close()
