"""Opens a TCP connection to a host name or an IP address.

Names are looked up on a daemon thread, because the event loop's own look-up cannot be cancelled and would keep the
program from exiting.
"""

import asyncio
import socket
import threading
from concurrent.futures import Future
from contextlib import suppress
from ipaddress import ip_address

from war_protocol.text import Address
from war_words import tr

LOOK_UP_TIME = 4

_look_ups: dict[str, Future[list[str]]] = {}
"""The latest look-up of each host name. Callers share one that is under way, so many bots need only one thread."""


async def dial(protocol: asyncio.Protocol, address: Address) -> asyncio.Transport:
    """Connect to the first of the host's addresses that answers. Raises the last error, or that of the look-up."""
    loop = asyncio.get_running_loop()
    *others, last = await _addresses_of(address.host)
    for host in others:
        with suppress(OSError):
            return (await loop.create_connection(lambda: protocol, host, address.port))[0]
    return (await loop.create_connection(lambda: protocol, last, address.port))[0]


def why_not_found(host: str, error: Exception) -> str:
    """Explain a failed look-up to the player."""
    if isinstance(error, socket.gaierror) and error.errno == socket.EAI_AGAIN:
        return tr(
            "Cannot look up {host}: the network's name service is down. Use the address that the server printed.",
            host=host,
        )
    return tr("No machine is called {host}. Check the spelling, or use the address that the server printed.", host=host)


async def _addresses_of(host: str) -> list[str]:
    with suppress(ValueError):
        return [str(ip_address(host))]
    if host not in _look_ups or _look_ups[host].done():
        _look_ups[host] = found = Future[list[str]]()
        found.set_running_or_notify_cancel()  # so that a caller who times out cannot cancel it for the others
        threading.Thread(target=_look_up, args=[host, found], daemon=True).start()
    try:
        return await asyncio.wait_for(asyncio.wrap_future(_look_ups[host]), LOOK_UP_TIME)
    except TimeoutError:
        raise socket.gaierror(socket.EAI_AGAIN, "no answer") from None


def _look_up(host: str, found: Future[list[str]]) -> None:
    try:
        places = [place for *_, place in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
        # A link-local IPv6 address means nothing without its interface.
        found.set_result([f"{at[0]}%{at[3]}" if len(at) == 4 and at[3] else str(at[0]) for at in places])
    except Exception as error:
        found.set_exception(error)
