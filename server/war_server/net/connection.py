"""One connection, between its socket and the hub."""

import asyncio
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from types import MethodType
from typing import cast

from war_server.hub.hub import Hub
from war_server.settings import MAX_QUEUED

LINGER = 1.0
"""Seconds for a last error to reach a peer. Closing at once, with input unread, could wipe it out on the way."""
MAX_LINGERING = 32
"""The most connections that may be waiting out `LINGER` at once. Beyond that, the oldest is closed early."""

Lingering = dict["Connection", asyncio.TimerHandle]
"""The connections that we have hung up on, oldest first, each with the timer that will close it."""


class Connection(asyncio.Protocol):
    """Passes a socket's bytes to the hub, and is the `Link` through which the hub writes and hangs up.

    `transport` is always the TCP one, even when `write` goes through TLS.
    """

    write: Callable[[bytes], None]

    def __init__(self, hub: Hub, lingering: Lingering) -> None:
        self.hub, self.lingering = hub, lingering
        self.loop = asyncio.get_running_loop()
        self.peer = hub.new_peer(self)
        self.in_handshake = False
        if sys.platform != "win32":  # bytes then reach the hub with no call of ours in between
            self.data_received = MethodType(hub.receive, self.peer)  # type: ignore[method-assign]

    def data_received(self, data: bytes) -> None:
        self.hub.receive(self.peer, bytes(data))  # on Windows, Python 3.11 passes a bytearray

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.write = self.transport.write
        self.make_room(0)
        with suppress(OSError):  # macOS refuses if the peer has already gone
            self.transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address = (transport.get_extra_info("peername") or ["unknown"])[0]
        own_address = (transport.get_extra_info("sockname") or [""])[0]
        self.hub.connect(self.peer, address.removeprefix("::ffff:"), is_from_own_address=address == own_address)

    def begin_handshake(self) -> None:
        """Discard all writes until `take_over`, since nothing can be said in the middle of a TLS handshake."""
        self.in_handshake, self.write = True, lambda data: None

    def take_over(self, transport: asyncio.Transport, received: bytes) -> None:
        """From now on, read and write through this transport."""
        self.in_handshake, self.write = False, transport.write
        transport.set_protocol(self)
        self.data_received(received)

    def make_room(self, size: int) -> None:
        """Let `size` more bytes than usual wait to be sent, before the peer is cut off as too slow."""
        self.transport.set_write_buffer_limits(high=MAX_QUEUED + size)

    def pause_writing(self) -> None:
        """Cut off a peer that reads too slowly, since it would hold the server's memory. It can resume afterwards."""
        self.loop.call_soon(self.hub.note_slow_reader, self.peer)
        self.loop.call_soon(self.transport.abort)

    def eof_received(self) -> None:
        """Close at once when the peer stops sending.

        asyncio would keep the socket until all is written, which a peer can put off for ever.
        """
        self.transport.abort()

    def hang_up(self) -> None:
        """Stop reading, and close after `LINGER` seconds, so that what was last written can arrive."""
        if self.in_handshake:
            self.close()
        elif not self.transport.is_closing():
            if len(self.lingering) >= MAX_LINGERING:
                next(iter(self.lingering)).close()
            self.transport.pause_reading()
            self.lingering[self] = self.loop.call_later(LINGER, self.close)
            self.loop.call_soon(self._write_eof)

    def _write_eof(self) -> None:
        try:
            if not self.transport.is_closing():
                self.transport.write_eof()
        except OSError:
            self.close()

    def close(self) -> None:
        """Close without waiting for anything to be sent."""
        self._stop_lingering()
        self.loop.call_soon(self.transport.abort)

    def _stop_lingering(self) -> None:
        if timer := self.lingering.pop(self, None):
            timer.cancel()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_lingering()
        self.hub.disconnect(self.peer)
