"""Accepting connections on a listening socket, and opening that socket again if asyncio closes it."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress

CHECK_EVERY = 0.5

Serve = Callable[[socket.socket], Awaitable[asyncio.AbstractServer]]


class Acceptor:
    """Keeps one port open. On Windows, asyncio closes a listener for good if a client resets while it is accepted."""

    def __init__(self, listener: socket.socket, serve: Serve) -> None:
        """`serve` starts accepting on a socket."""
        self.listener = listener
        self._serve = serve
        self._address = listener.getsockname()
        self._family = listener.family
        self._takes_both = self._family == socket.AF_INET6 and not listener.getsockopt(
            socket.IPPROTO_IPV6, socket.IPV6_V6ONLY
        )

    async def start(self) -> None:
        self.server = await self._serve(self.listener)
        self._checking = asyncio.create_task(self._reopen_when_closed())

    def close(self) -> None:
        self._checking.cancel()
        self.server.close()

    async def _reopen_when_closed(self) -> None:
        while True:
            await asyncio.sleep(CHECK_EVERY)
            if self.listener.fileno() == -1:
                with suppress(OSError):
                    self.listener = socket.create_server(
                        self._address, family=self._family, dualstack_ipv6=self._takes_both
                    )
                    self.server = await self._serve(self.listener)
