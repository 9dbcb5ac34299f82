"""This computer's addresses, which come and go while a program runs."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Interface, IPv6Interface, ip_interface
from typing import TypeVar

T = TypeVar("T")
LOOK_EVERY = 1


def own_addresses(version: int) -> list[IPv4Interface | IPv6Interface]:
    """The IPv4 or IPv6 addresses of the interfaces that are up, loopback included. IPv4's come with their networks."""
    import psutil  # not needed on loopback, so a solo game starts without it

    found = []
    with suppress(OSError):  # an interface went while it was being read
        down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
        for name, entries in psutil.net_if_addrs().items():
            if name.partition(":")[0] in down:  # Linux may list a second address of eth0 under eth0:1
                continue
            for entry in entries:
                if version == 4 and entry.family == socket.AF_INET:
                    found.append(ip_interface(f"{entry.address}/{entry.netmask or 32}"))
                elif version == 6 and entry.family == socket.AF_INET6:
                    found.append(ip_interface(entry.address))
    return found


async def next_change(read: Callable[[], T], known: T) -> T:
    """Wait until `read` returns something other than `known`. It polls, since systems report changes differently."""
    while True:
        await asyncio.sleep(LOOK_EVERY)
        if (latest := await asyncio.to_thread(read)) != known:
            return latest
