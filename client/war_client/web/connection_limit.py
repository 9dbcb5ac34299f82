"""Limits how many connections browsers may open, and for how long. aiohttp has no such limits of its own."""

import asyncio
from collections import Counter
from collections.abc import Callable
from typing import cast

from war_client.web import limits
from war_client.web.tab import ReportLimit
from war_protocol.limits import Limit
from war_words import Phrase

TOO_MANY = Phrase("Too many connections. This page will try again soon.")
_UNAVAILABLE = (
    b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nRefresh: 5\r\n"
    b"Content-Type: text/plain; charset=utf-8\r\n\r\n"
)


class ConnectionLimit:
    """A protocol factory that wraps aiohttp's. It refuses connections over the limit, and closes slow ones."""

    def __init__(self, inner: Callable[[], asyncio.Protocol], report: ReportLimit) -> None:
        self.inner = inner
        self.report = report
        self.addresses: Counter[str] = Counter()
        self.deadlines: dict[asyncio.BaseTransport | None, asyncio.TimerHandle] = {}

    def __call__(self) -> asyncio.Protocol:
        return _CountedConnection(self)

    def is_passed(self, address: str, spare: int = 0) -> bool:
        """Whether there are too many connections from this address or in all, if so many are to be kept spare."""
        too_many_there = self.addresses[address] + spare > limits.CONNECTIONS_PER_ADDRESS
        return too_many_there or self.addresses.total() + spare > limits.CONNECTIONS

    def cancel_deadline(self, transport: asyncio.BaseTransport | None) -> None:
        """Let a connection stay open for as long as it likes, as a WebSocket must."""
        if deadline := self.deadlines.pop(transport, None):
            deadline.cancel()

    def restart_deadline(self, transport: asyncio.BaseTransport | None) -> None:
        """Give a connection the time that a new one has."""
        self.cancel_deadline(transport)
        if transport:
            abort = cast(asyncio.Transport, transport).abort
            self.deadlines[transport] = asyncio.get_running_loop().call_later(limits.REQUEST_TIME, abort)


def address_of(transport: asyncio.BaseTransport | None) -> str:
    """Return the IP address at the other end of a connection."""
    peer = transport.get_extra_info("peername") if transport else None
    return str(peer[0]).removeprefix("::ffff:") if peer else "unknown"


class _CountedConnection(asyncio.Protocol):
    """One connection, which is counted while it is open. Its events are passed on to aiohttp's protocol."""

    inner = asyncio.Protocol()  # a refused connection keeps this one, which ignores everything

    def __init__(self, limit: ConnectionLimit) -> None:
        self.limit = limit
        self._unread: asyncio.TimerHandle | None = None  # runs while the browser takes nothing that we send

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport, self.address = cast(asyncio.Transport, transport), address_of(transport)
        limit = self.limit
        limit.addresses[self.address] += 1
        if limit.is_passed(self.address):
            limit.report(Limit.browser_connections, self.address)
            self.transport.write(_UNAVAILABLE + TOO_MANY().encode() + b"\n")
            self.transport.close()
            return
        limit.restart_deadline(transport)
        self.inner = limit.inner()
        self.inner.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self.inner.data_received(data)

    def pause_writing(self) -> None:
        self._unread = asyncio.get_running_loop().call_later(limits.SILENT_AFTER, self.transport.abort)
        self.inner.pause_writing()

    def resume_writing(self) -> None:
        if self._unread:
            self._unread.cancel()
        self.inner.resume_writing()

    def eof_received(self) -> None:
        self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.limit.cancel_deadline(self.transport)
        self.limit.addresses -= Counter([self.address])
        self.inner.connection_lost(exc)
