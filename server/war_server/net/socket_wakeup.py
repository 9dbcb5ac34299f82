"""Waking the event loop through a socket, so that a call is not held up by busy connections."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress


class SocketWakeup(asyncio.Protocol):
    """Runs a callback on the event loop when `wake` is called, by sending a byte through a pair of sockets.

    `call_soon` would be late on a busy server: while 1,024 sockets have input, libuv reads on for up to 48 passes,
    and runs no timer or callback between them. Our socket is read in those passes like any other.
    """

    def __init__(self, callback: Callable[[], None]) -> None:
        self._callback = callback
        self._sender, self._receiver = socket.socketpair()
        self._sender.setblocking(False)

    async def open(self) -> None:
        self._transport, _ = await asyncio.get_running_loop().create_connection(lambda: self, sock=self._receiver)

    def wake(self) -> None:
        """Have the callback run soon. Any thread may call this."""
        with suppress(OSError):  # the socket is full of earlier wake-ups, or closed
            self._sender.send(b".")

    def data_received(self, data: bytes) -> None:
        self._callback()

    def close(self) -> None:
        self._transport.abort()
        self._sender.close()
