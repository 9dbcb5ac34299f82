"""Letting the LAN know where the server is."""

import logging
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from ipaddress import ip_address

from war_protocol.text import SERVICE, Address, service_prefix
from war_shell.interfaces import next_change
from war_shell.listening import reachable_at

log = logging.getLogger("war")


class Announcer:
    """Announces the server by multicast DNS, and does so again whenever this computer's addresses change."""

    def __init__(self, bound: Address, server_id: str, shown_as: str = "") -> None:
        """`bound` is where the server listens. Give 0.0.0.0 for a listener that takes both IPv4 and IPv6."""
        self.host, self.port = ip_address(bound.host), bound.port
        self.name = f"{service_prefix(server_id)}{bound.port}"
        self.shown_as = shown_as or socket.gethostname()[:60]
        self.addresses = self._reachable()

    async def run(self, moved: Callable[[list[Address]], None]) -> None:
        """Announce the addresses of the moment until cancelled, and tell `moved` of each change."""
        if self.host.is_loopback:
            return
        logging.getLogger("zeroconf").setLevel(logging.ERROR)  # or a goodbye from a dead address logs a traceback
        while True:
            if self.addresses:
                async with self._announced():
                    self.addresses = await next_change(self._reachable, self.addresses)
            else:
                log.warning("Others cannot reach this server until its network is up.")
                self.addresses = await next_change(self._reachable, self.addresses)
            moved(self.addresses)

    def _reachable(self) -> list[Address]:
        return [Address(host, self.port) for host in reachable_at(str(self.host))]

    @asynccontextmanager
    async def _announced(self) -> AsyncIterator[None]:
        """Answer multicast DNS queries while this is open. A server works without it, so failure is only logged."""
        from zeroconf import Error, ServiceInfo
        from zeroconf.asyncio import AsyncZeroconf

        hosts = [address.host for address in self.addresses]
        info = ServiceInfo(
            SERVICE,
            f"{self.name}.{SERVICE}",
            self.port,
            properties={"name": self.shown_as},
            server=f"{self.name}.local.",
            parsed_addresses=hosts,
        )
        zeroconf = None
        try:
            try:
                zeroconf = AsyncZeroconf(interfaces=hosts)
                # A router that repeats announcements may still hold this name for the address that we have left.
                await zeroconf.async_register_service(info, allow_name_change=True)
            except (OSError, RuntimeError, Error) as error:
                log.warning("Cannot announce this server on the LAN (%r). Players must type its address.", error)
            yield
        finally:
            if zeroconf:
                await zeroconf.async_close()
