"""Finds the servers on the LAN, by multicast DNS.

An announcement can outlive its server by over an hour. So a server is listed only while it accepts a connection at an
address that it announced.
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

MOST_SERVERS = 30
MOST_ADDRESSES = 3  # of one server
SEARCH_TIME = 3  # seconds for which the player is told that we are still searching
PROBE_EVERY = 2
PROBE_TIME = 2
ASK_AGAIN_AFTER = 20
"""Seconds until browsing starts afresh. zeroconf soon stops asking, and would never find a server that it missed."""

Interfaces = list[IPv4Interface | IPv6Interface]


class Announcement(NamedTuple):
    """What a server says of itself: its host's name, and where it may be reached."""

    name: str
    addresses: list[Address]


class Discovery:
    """A live list of the servers on the LAN."""

    def __init__(self, changed: Callable[[], None], prefix: str = "") -> None:
        """`changed` is called when the list changes. Only services whose names begin with `prefix` are listed."""
        self.changed, self.prefix = changed, prefix
        self.servers: dict[str, tuple[str, Address]] = {}  # by service: its host's name and its address
        self.searching = True
        self._announced: dict[str, Announcement] = {}
        self._probes: dict[str, asyncio.Task[None]] = {}

    async def run(self) -> None:
        """Keep `servers` up to date until cancelled. Where multicast fails, it just stays empty."""
        timer = asyncio.get_running_loop().call_later(SEARCH_TIME, self._end_first_search)
        try:
            for service in self.servers:  # check again those that an earlier run found
                self._watch(service, self._announced[service])
            await asyncio.sleep(0.05)  # the import is slow, so let the first screen be drawn before it
            await asyncio.to_thread(import_module, "zeroconf.asyncio")
            while True:
                await self._browse_a_while()
                for service in self._announced.keys() - self.servers.keys():
                    self._forget(service)
        finally:
            timer.cancel()
            for task in self._probes.values():
                task.cancel()

    def _end_first_search(self) -> None:
        self.searching = False
        self.changed()

    # What is announced

    async def _browse_a_while(self) -> None:
        """Listen for announcements until it is time to ask again, or this computer's addresses change."""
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
        """Start probing a server whose announcement is new or has changed."""
        has_room = service in self._announced or len(self._announced) < MOST_SERVERS
        if has_room and (announcement != self._announced.get(service) or self._probes[service].done()):
            self._watch(service, announcement)

    def _forget(self, service: str) -> None:
        if self._announced.pop(service, None):
            self._probes.pop(service).cancel()
            self._unlist(service)

    # What answers

    def _watch(self, service: str, announcement: Announcement) -> None:
        if service in self._probes:
            self._probes[service].cancel()
        self._announced[service] = announcement
        self._probes[service] = asyncio.create_task(self._keep_probing(service, announcement))

    async def _keep_probing(self, service: str, announcement: Announcement) -> None:
        """Connect to a server every few seconds, and list it for as long as it answers."""
        while True:
            address = await _first_to_answer(announcement.addresses)
            if address is None:
                self._unlist(service)
            elif self.servers.get(service) != (announcement.name, address):
                self.servers[service] = announcement.name, address
                self.changed()
            await asyncio.sleep(PROBE_EVERY)

    def _unlist(self, service: str) -> None:
        if self.servers.pop(service, None):
            self.changed()


def _likeliest(hosts: list[str], ours: Interfaces) -> list[str]:
    """Pick the announced addresses that are likeliest to work, with those on a network of ours first.

    A host may also announce its VPN and container addresses, which we cannot reach.
    """

    def distance(host: str) -> tuple[bool, bool]:
        ip = ip_address(host)
        return not any(ip in own.network for own in ours), any(ip == own.ip for own in ours)

    return sorted((host for host in hosts if not ip_address(host).is_loopback), key=distance)[:MOST_ADDRESSES]


async def _first_to_answer(addresses: list[Address]) -> Address | None:
    for address in addresses:
        with suppress(OSError):  # of which TimeoutError is one
            async with asyncio.timeout(PROBE_TIME):
                transport, _ = await asyncio.get_running_loop().create_connection(asyncio.Protocol, *address)
            transport.close()
            return address
    return None
