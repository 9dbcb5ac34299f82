"""Keeps a session connected: heartbeats, and reconnecting with backoff, to wherever the server has moved."""

import asyncio
import random
from math import inf

from msgspec import Struct

from war_client.session.destination import (
    CLOSED,
    CONNECT_TIME,
    NO_ANSWER,
    NOT_A_SERVER,
    Destination,
    KeyChanged,
    Line,
    Unreachable,
)
from war_client.session.lost_server import Search
from war_client.session.session import Session
from war_game.errors import BadInput
from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.text import Address
from war_protocol.wire import MAX_REPLY, Reader, encode
from war_shell import Failure
from war_words import tr

LONGEST_BACKOFF = 3.0
FINAL = ("replaced", "removed", "version")
"""Errors after which coming back would be wrong."""


class _Link(asyncio.Protocol):
    """One connection. `closed` gives the reason when it ends, or raises what must not be retried."""

    def __init__(self, session: Session, address: Address) -> None:
        self.session, self.address = session, address
        self.loop = asyncio.get_running_loop()
        self.reader = Reader(m.TO_CLIENT, MAX_REPLY)
        self.closed: asyncio.Future[str] = self.loop.create_future()
        self.reason = CLOSED(address=address)
        self.silent = 0

    def start(self, line: Line) -> None:
        self.transport, self.write = line.tcp, line.tls.write
        self.timer = self.loop.call_later(1, self._beat)
        self.session.connected(self._send)

    def _send(self, message: Struct) -> None:
        if not self.transport.is_closing():
            self.write(encode(message))

    def pause_writing(self) -> None:
        self.loop.call_soon(self.transport.abort)  # all we send is small, so the server has stopped reading

    def _beat(self) -> None:
        self.timer = self.loop.call_later(1, self._beat)
        self.silent += 1
        if self.silent > (m.SILENCE_LIMIT if self.session.online else CONNECT_TIME):
            self.reason = NO_ANSWER(address=self.address)
            self.transport.abort()
        elif self.silent % m.PING_AFTER == 0:
            self.session.send(m.Ping())

    def data_received(self, data: bytes) -> None:
        if self.session.online:  # until the welcome, no bytes buy more time
            self.silent = 0
        try:
            for frame in self.reader.frames(data):
                self._take(self.reader.decode(frame))
        except (Refusal, BadInput) as error:
            self._fail(Failure(self._why_nonsense(error)))
        except Exception as error:
            self._fail(error)

    def _take(self, message: m.Reply | None) -> None:
        if isinstance(message, m.Error):
            self.reason = message.text
            if message.code in FINAL:
                raise Failure(message.text)
        if message is not None and not self.closed.done():
            self.session.receive(message)

    def _why_nonsense(self, error: Exception) -> str:
        if self.session.welcome is None:
            return NOT_A_SERVER(address=self.address)
        return tr("The server at {address} makes no sense. {reason}", address=self.address, reason=error)

    def _fail(self, error: Exception) -> None:
        if not self.closed.done():
            self.closed.set_exception(error)
        self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.timer.cancel()
        if not self.closed.done():
            self.closed.set_result(self.reason)


async def stay_connected(session: Session, destination: Destination, patience: float = inf) -> None:
    """Run until cancelled. Raises Failure if the server is never reached, is lost for `patience` seconds, or is not
    the one that we first reached (`KeyChanged`).
    """
    search = Search(session, destination)
    try:
        await _keep_connecting(session, destination, search, patience)
    finally:
        await search.stop()


async def _keep_connecting(session: Session, destination: Destination, search: Search, patience: float) -> None:
    loop = asyncio.get_running_loop()
    delay, last_good = 0.0, loop.time()
    while True:
        started, seen = loop.time(), session.ticket and session.ticket.seen
        try:
            reason = await _connect_once(session, destination, search)
            if session.online:
                last_good = loop.time()
                if last_good - started > 0.5 or seen != (session.ticket and session.ticket.seen):
                    delay = 0  # but a server that only welcomes us and hangs up is not hammered
        finally:
            session.dropped()
        if session.welcome is None:
            raise Failure(reason)
        if loop.time() - last_good > patience:
            raise Failure(f"Gave up after {patience:g} seconds without the server. {reason}")
        search.start(session.welcome.server)
        await asyncio.sleep(delay * random.uniform(0.7, 1))
        delay = min(LONGEST_BACKOFF, 2 * delay or 0.1)


async def _connect_once(session: Session, destination: Destination, search: Search) -> str:
    link = _Link(session, destination.address)
    try:
        line = await destination.reach(link)
    except Unreachable as error:
        return str(error)
    except KeyChanged as error:
        if await search.leads_away_from(link.address):  # another host was given the address that ours has left
            return str(error)
        raise
    try:
        session.server_key = destination.key
        link.start(line)
        return await link.closed
    finally:
        line.tcp.close()
