"""The asyncio shell: sockets, the clock and the real randomness, plugged into a hub."""

import asyncio
import os
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import MethodType
from typing import cast

from war_server.hub.hub import Hub
from war_server.settings import MAX_QUEUED, TICKS_PER_SECOND, Settings
from war_server.storage.store import Store

LINGER = 1.0
"""Seconds for a last error to reach a peer. Closing at once, with input unread, could wipe it out on the way."""
MAX_LINGERING = 32


class Connection(asyncio.Protocol):
    """Both asyncio's protocol and the hub's `Link`."""

    write: Callable[[bytes], None]

    def __init__(self, server: "Server") -> None:
        self.server = server
        self.peer = server.hub.new_peer(self)
        if sys.platform != "win32":  # bytes then reach the hub with no call of ours in between
            self.data_received = MethodType(server.receive, self.peer)  # type: ignore[method-assign]

    def data_received(self, data: bytes) -> None:
        self.server.receive(self.peer, bytes(data))  # on Windows, Python 3.11 passes a bytearray

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.write = self.transport.write
        self.make_room(0)
        with suppress(OSError):  # macOS refuses if the peer has already gone
            self.transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address = (transport.get_extra_info("peername") or ["unknown"])[0]
        self.server.hub.connect(self.peer, address.removeprefix("::ffff:"))

    def make_room(self, size: int) -> None:
        self.transport.set_write_buffer_limits(high=MAX_QUEUED + size)

    def pause_writing(self) -> None:
        """A reader this slow would hold the server's memory. If it is honest, it will resume and get a snapshot."""
        self.server.loop.call_soon(self.transport.abort)

    def hang_up(self) -> None:
        lingering = self.server.lingering
        if len(lingering) >= MAX_LINGERING:
            next(iter(lingering)).close()
        if not self.transport.is_closing():
            self.transport.pause_reading()
            lingering[self] = self.server.loop.call_later(LINGER, self.close)
            self.server.loop.call_soon(self._write_eof)

    def _write_eof(self) -> None:
        try:
            if not self.transport.is_closing():
                self.transport.write_eof()
        except OSError:
            self.close()

    def close(self) -> None:
        self._stop_lingering()
        self.server.loop.call_soon(self.transport.abort)

    def _stop_lingering(self) -> None:
        if timer := self.server.lingering.pop(self, None):
            timer.cancel()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_lingering()
        self.server.hub.disconnect(self.peer)


class Server:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.loop = asyncio.get_running_loop()
        epoch = time.time() - time.monotonic()  # the date, for expiry, on a clock that never jumps
        self.hub = Hub(settings, store, lambda: epoch + time.monotonic(), os.urandom, self._nudge)
        self.receive = self.hub.receive
        self.lingering: dict[Connection, asyncio.TimerHandle] = {}
        self.nudged = False

    async def start(self, listener: socket.socket, host: str | None) -> None:
        await self._accept_from(listener)
        self.doorman = asyncio.create_task(self._keep_listening(host, listener.getsockname()[1]))
        self._tick()

    async def _accept_from(self, listener: socket.socket) -> None:
        self.listener = listener
        self.listening = await self.loop.create_server(partial(Connection, self), sock=listener, backlog=4096)

    async def _keep_listening(self, host: str | None, port: int) -> None:
        """On Windows, asyncio closes the listener for good if one client resets while it is being accepted."""
        while True:
            await asyncio.sleep(0.5)
            if self.listener.fileno() == -1:
                with suppress(OSError):
                    await self._accept_from(listen(host, port))

    async def stop(self) -> None:
        self.doorman.cancel()
        self.listening.close()
        self.ticker.cancel()
        self.hub.shut_down()
        await asyncio.sleep(0.05)  # for the goodbyes to leave
        for connection in list(self.lingering):
            connection.close()
        await asyncio.sleep(0)

    def _tick(self) -> None:
        self.ticker = self.loop.call_later(1 / TICKS_PER_SECOND, self._tick)
        self.hub.tick()

    def _nudge(self) -> None:
        if not self.nudged:
            self.nudged = True
            self.loop.call_soon(self._catch_up)

    def _catch_up(self) -> None:
        self.nudged = False
        self.hub.catch_up()


def listen(host: str | None, port: int) -> socket.socket:
    """One socket, so one port: for every interface, that is IPv6 and IPv4 together where the system allows it."""
    if host is None:
        both = socket.has_dualstack_ipv6()
        return socket.create_server(("", port), family=socket.AF_INET6 if both else socket.AF_INET, dualstack_ipv6=both)
    family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    return socket.create_server(address, family=family)
