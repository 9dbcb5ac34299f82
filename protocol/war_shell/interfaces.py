"""This computer's addresses, which come and go while a program runs."""

import asyncio
import re
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Interface, IPv6Interface, ip_interface, ip_network
from typing import TypeVar

T = TypeVar("T")
OwnAddress = IPv4Interface | IPv6Interface
LOOK_EVERY = 1
_VIRTUAL_NAME = re.compile(
    r"virtual|vethernet|vmware|vmnet|vbox|virbr|docker|^br-|^bridge|^veth|^lxc|^lxd"  # for virtual machines
    r"|vpn|^u?tun|^tap|^wg|wireguard|tailscale|zerotier|^zt|hamachi|^ppp",  # for private networks
    re.IGNORECASE,
)
_VIRTUAL_MAKERS = ("0a:00:27", "00:15:5d", "00:50:56", "00:1c:42")
"""How the hardware addresses of VirtualBox's, Hyper-V's, VMware's and Parallels' adapters begin."""
_SHARED_SPACE = ip_network("100.64.0.0/10")
"""The addresses that Tailscale and its like hand out."""


def own_addresses(version: int) -> list[OwnAddress]:
    """The IPv4 or IPv6 addresses of the interfaces that are up, loopback included. IPv4's come with their networks.

    Those that a phone in the same room is likeliest to reach come first.
    """
    import psutil  # not needed on loopback, so a solo game starts without it

    doubts: dict[OwnAddress, int] = {}
    with suppress(OSError):  # an interface went while it was being read
        down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
        for name, entries in psutil.net_if_addrs().items():
            adapter = name.partition(":")[0]  # Linux may list a second address of eth0 under eth0:1
            if adapter in down:
                continue
            hardware = next((entry.address for entry in entries if entry.family == psutil.AF_LINK), "")
            for entry in entries:
                if version == 4 and entry.family == socket.AF_INET:
                    address = ip_interface(f"{entry.address}/{entry.netmask or 32}")
                elif version == 6 and entry.family == socket.AF_INET6:
                    address = ip_interface(entry.address)
                else:
                    continue
                doubts[address] = _count_doubts(address, adapter, hardware)
    return sorted(doubts, key=lambda address: doubts[address])


def _count_doubts(address: OwnAddress, adapter: str, hardware: str) -> int:
    """Count the signs that an address is for a virtual machine or a VPN. No single sign is proof, or always there."""
    signs = [
        bool(_VIRTUAL_NAME.search(adapter)),
        hardware.lower().replace("-", ":").startswith(_VIRTUAL_MAKERS),
        not hardware,
        address.ip in _SHARED_SPACE,
        address.network.prefixlen == 32,  # it has no neighbours
        str(address.ip).endswith(".1"),  # this computer is that network's router
    ]
    return sum(signs)


async def next_change(read: Callable[[], T], known: T) -> T:
    """Wait until `read` returns something other than `known`. It polls, since systems report changes differently."""
    while True:
        await asyncio.sleep(LOOK_EVERY)
        if (latest := await asyncio.to_thread(read)) != known:
            return latest
