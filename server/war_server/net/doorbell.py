"""A call that waits its turn among the sockets."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress


class Doorbell(asyncio.Protocol):
    """While 1,024 sockets have input, libuv reads on for up to 48 passes, with no timer or `call_soon` between them."""

    def __init__(self, answer: Callable[[], None]) -> None:
        self._answer = answer
        self._button, self._bell = socket.socketpair()
        self._button.setblocking(False)

    async def open(self) -> None:
        self._transport, _ = await asyncio.get_running_loop().create_connection(lambda: self, sock=self._bell)

    def ring(self) -> None:
        """From any thread."""
        with suppress(OSError):  # it is ringing already, or closed
            self._button.send(b".")

    def data_received(self, data: bytes) -> None:
        self._answer()

    def close(self) -> None:
        self._transport.abort()
        self._button.close()
