"""Finding the servers on the LAN, by multicast DNS."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

from war_protocol.text import SERVICE, Address, clean

MOST = 30
PATIENCE = 3


class Discovery:
    def __init__(self, changed: Callable[[], None]) -> None:
        self.changed = changed
        self.servers: dict[str, tuple[str, Address]] = {}  # by service: the machine's name and its address
        self.searching = True

    async def run(self) -> None:
        """Keep `servers` up to date until cancelled. Where multicast fails, it just stays empty."""
        timer = asyncio.get_running_loop().call_later(PATIENCE, self._stop_expecting)
        try:
            await asyncio.sleep(0.05)  # the import is slow, so let the first screen be drawn before it
            await asyncio.to_thread(import_module, "zeroconf.asyncio")
            with suppress(OSError, RuntimeError):
                await self._browse()
            await asyncio.Event().wait()
        finally:
            timer.cancel()

    def _stop_expecting(self) -> None:
        self.searching = False
        self.changed()

    async def _browse(self) -> None:
        from zeroconf import Error, IPVersion, ServiceStateChange
        from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

        news: asyncio.Queue[tuple[str, bool]] = asyncio.Queue()

        def hear(name: str, state_change: ServiceStateChange, **_: object) -> None:
            news.put_nowait((name, state_change is ServiceStateChange.Removed))

        async with AsyncZeroconf() as zeroconf, AsyncServiceBrowser(zeroconf.zeroconf, SERVICE, [hear]):
            while True:
                service, removed = await news.get()
                self.servers.pop(service, None)
                with suppress(Error):
                    info = None if removed else await zeroconf.async_get_service_info(SERVICE, service, 1500)
                    if info and info.port and len(self.servers) < MOST:
                        for host in _nearest_first(info.parsed_addresses(IPVersion.V4Only))[:1]:
                            name = clean(info.decoded_properties.get("name") or host, 30)
                            self.servers[service] = name, Address(host, info.port)
                self.changed()


def _nearest_first(hosts: list[str]) -> list[str]:
    """A host may announce its VPN and container addresses too. One on a network of ours is the likeliest to work."""
    from ipaddress import ip_address, ip_network

    import ifaddr

    ours = [ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    networks = [ip_network(f"{ip.ip}/{ip.network_prefix}", strict=False) for ip in ours]
    mine = {ip.ip for ip in ours}
    return sorted(hosts, key=lambda host: (not any(ip_address(host) in net for net in networks), host in mine))
