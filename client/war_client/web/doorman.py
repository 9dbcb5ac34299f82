"""Counts and times connections from their accept, which aiohttp does not."""

import asyncio
from collections import Counter
from collections.abc import Callable
from typing import cast

from war_client.web import limits
from war_words import tr

_UNAVAILABLE = (
    b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n"
)


class Doorman:
    """A protocol factory that puts itself in front of another."""

    def __init__(self, inner: Callable[[], asyncio.Protocol]) -> None:
        self.inner = inner
        self.addresses: Counter[str] = Counter()
        self.deadlines: dict[asyncio.BaseTransport | None, asyncio.TimerHandle] = {}

    def __call__(self) -> asyncio.Protocol:
        return _Counted(self)

    def let_stay(self, transport: asyncio.BaseTransport | None) -> None:
        if deadline := self.deadlines.pop(transport, None):
            deadline.cancel()


def address_of(transport: asyncio.BaseTransport | None) -> str:
    peer = transport.get_extra_info("peername") if transport else None
    return str(peer[0]).removeprefix("::ffff:") if peer else "unknown"


class _Counted(asyncio.Protocol):
    inner = asyncio.Protocol()  # which ignores everything, for a connection that is turned away

    def __init__(self, doorman: Doorman) -> None:
        self.doorman = doorman

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport, self.address = cast(asyncio.Transport, transport), address_of(transport)
        doorman, loop = self.doorman, asyncio.get_running_loop()
        doorman.addresses[self.address] += 1
        too_many = doorman.addresses[self.address] > limits.CONNECTIONS_PER_ADDRESS
        if too_many or doorman.addresses.total() > limits.CONNECTIONS:
            self.transport.write(_UNAVAILABLE + tr("Too many connections. Try again soon.").encode() + b"\n")
            self.transport.close()
            return
        doorman.deadlines[transport] = loop.call_later(limits.REQUEST_TIME, self.transport.abort)
        self.inner = doorman.inner()
        self.inner.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self.inner.data_received(data)

    def pause_writing(self) -> None:
        self.inner.pause_writing()

    def resume_writing(self) -> None:
        self.inner.resume_writing()

    def eof_received(self) -> None:
        self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.doorman.let_stay(self.transport)
        self.doorman.addresses -= Counter([self.address])
        self.inner.connection_lost(exc)
