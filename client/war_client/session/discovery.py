"""Finding the servers on the LAN, by multicast DNS.

An announcement outlives a server that was killed or cut off by over an hour. So it only says where to look, and a
server is listed for as long as it takes a connection.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from ipaddress import IPv4Interface, IPv6Interface, ip_address
from typing import NamedTuple

from war_protocol.text import SERVICE, Address, clean
from war_shell.interfaces import next_change, own_addresses

MOST = 30
MOST_ADDRESSES = 3  # of one server
PATIENCE = 3
KNOCK_EVERY = 2
KNOCK_TIME = 2
ASK_AGAIN_AFTER = 20
"""zeroconf soon stops asking, and would never learn of a server whose announcement it missed."""

Interfaces = list[IPv4Interface | IPv6Interface]


class Announcement(NamedTuple):
    name: str
    addresses: list[Address]


class Discovery:
    def __init__(self, changed: Callable[[], None], prefix: str = "") -> None:
        """It heeds the services whose names begin with `prefix`."""
        self.changed, self.prefix = changed, prefix
        self.servers: dict[str, tuple[str, Address]] = {}  # by service: its host's name and its address
        self.searching = True
        self._heard: dict[str, Announcement] = {}
        self._watching: dict[str, asyncio.Task[None]] = {}

    async def run(self) -> None:
        """Keep `servers` up to date until cancelled. Where multicast fails, it just stays empty."""
        timer = asyncio.get_running_loop().call_later(PATIENCE, self._stop_expecting)
        try:
            for service in self.servers:  # from the last run
                self._watch(service, self._heard[service])
            await asyncio.sleep(0.05)  # the import is slow, so let the first screen be drawn before it
            await asyncio.to_thread(import_module, "zeroconf.asyncio")
            while True:
                await self._browse_a_while()
                for service in self._heard.keys() - self.servers.keys():
                    self._forget(service)
        finally:
            timer.cancel()
            for task in self._watching.values():
                task.cancel()

    def _stop_expecting(self) -> None:
        self.searching = False
        self.changed()

    # What is announced

    async def _browse_a_while(self) -> None:
        """Until it is time to ask again, or our own addresses change."""
        read = partial(own_addresses, 4)
        ours = await asyncio.to_thread(read)
        browsing = asyncio.create_task(self._browse(ours))
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(ASK_AGAIN_AFTER):
                    await next_change(read, ours)
        finally:
            browsing.cancel()
            await asyncio.wait([browsing])

    async def _browse(self, ours: Interfaces) -> None:
        from zeroconf import Error, IPVersion, ServiceStateChange
        from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

        news: asyncio.Queue[tuple[str, bool]] = asyncio.Queue()

        def hear(name: str, state_change: ServiceStateChange, **_: object) -> None:
            if name.startswith(self.prefix):
                news.put_nowait((name, state_change is ServiceStateChange.Removed))

        with suppress(OSError, RuntimeError):
            zeroconf = AsyncZeroconf(interfaces=[str(own.ip) for own in ours])
            async with zeroconf, AsyncServiceBrowser(zeroconf.zeroconf, SERVICE, [hear]):
                while True:
                    service, removed = await news.get()
                    if removed:
                        self._forget(service)
                        continue
                    with suppress(Error):
                        info = await zeroconf.async_get_service_info(SERVICE, service, 1500)
                        if info and info.port and (hosts := info.parsed_addresses(IPVersion.V4Only)):
                            name = clean(info.decoded_properties.get("name") or hosts[0], 30)
                            addresses = [Address(host, info.port) for host in _likeliest(hosts, ours)]
                            self._note(service, Announcement(name, addresses))

    def _note(self, service: str, announcement: Announcement) -> None:
        has_room = service in self._heard or len(self._heard) < MOST
        if has_room and (announcement != self._heard.get(service) or self._watching[service].done()):
            self._watch(service, announcement)

    def _forget(self, service: str) -> None:
        if self._heard.pop(service, None):
            self._watching.pop(service).cancel()
            self._unlist(service)

    # What answers

    def _watch(self, service: str, announcement: Announcement) -> None:
        if service in self._watching:
            self._watching[service].cancel()
        self._heard[service] = announcement
        self._watching[service] = asyncio.create_task(self._keep_knocking(service, announcement))

    async def _keep_knocking(self, service: str, announcement: Announcement) -> None:
        while True:
            address = await _first_to_answer(announcement.addresses)
            if address is None:
                self._unlist(service)
            elif self.servers.get(service) != (announcement.name, address):
                self.servers[service] = announcement.name, address
                self.changed()
            await asyncio.sleep(KNOCK_EVERY)

    def _unlist(self, service: str) -> None:
        if self.servers.pop(service, None):
            self.changed()


def _likeliest(hosts: list[str], ours: Interfaces) -> list[str]:
    """A host may announce its VPN and container addresses too. One on a network of ours is the likeliest to work."""

    def distance(host: str) -> tuple[bool, bool]:
        ip = ip_address(host)
        return not any(ip in own.network for own in ours), any(ip == own.ip for own in ours)

    return sorted((host for host in hosts if not ip_address(host).is_loopback), key=distance)[:MOST_ADDRESSES]


async def _first_to_answer(addresses: list[Address]) -> Address | None:
    for address in addresses:
        with suppress(OSError):  # of which TimeoutError is one
            async with asyncio.timeout(KNOCK_TIME):
                transport, _ = await asyncio.get_running_loop().create_connection(asyncio.Protocol, *address)
            transport.close()
            return address
    return None
