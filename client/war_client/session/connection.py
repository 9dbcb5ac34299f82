"""Keeps a session connected. It sends heartbeats, reconnects after a drop, and follows a server that moves."""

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
    Transports,
    Unreachable,
)
from war_client.session.lost_server import ServerSearch
from war_client.session.session import Session
from war_game.errors import BadInput
from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.text import Address
from war_protocol.wire import MAX_REPLY, Reader, encode
from war_shell import Failure
from war_words import tr

LONGEST_BACKOFF = 3.0
FINAL_ERRORS = ("replaced", "removed", "version")
"""The error codes after which a client must not reconnect."""


class Removed(Failure):
    """The host has sent this client off the server."""


class _SessionProtocol(asyncio.Protocol):
    """Carries a session's messages over one connection.

    When the connection ends, `closed` gives the reason as a sentence. It raises instead if reconnecting would not help.
    """

    def __init__(self, session: Session, address: Address) -> None:
        self.session, self.address = session, address
        self.loop = asyncio.get_running_loop()
        self.reader = Reader(m.TO_CLIENT, MAX_REPLY)
        self.closed: asyncio.Future[str] = self.loop.create_future()
        self.reason = CLOSED(address=address)
        self.silent_seconds = 0
        self._unsent = b""

    def start(self, transports: Transports) -> None:
        self.transport, self.write = transports.tcp, transports.tls.write
        self.timer = self.loop.call_later(1, self._tick)
        self.session.connected(self._send)

    def _send(self, message: Struct) -> None:
        """Send it once the loop has done what is ready now. A program with many sessions is quicker that way."""
        if not self._unsent:
            self.loop.call_soon(self.flush)
        self._unsent += encode(message)

    def flush(self) -> None:
        if self._unsent and not self.transport.is_closing():
            self.write(self._unsent)
        self._unsent = b""

    def pause_writing(self) -> None:
        self.loop.call_soon(self.transport.abort)  # we send so little that the server must have stopped reading

    def _tick(self) -> None:
        """Once a second, ping a quiet server, or hang up on one that has been silent too long."""
        self.timer = self.loop.call_later(1, self._tick)
        self.silent_seconds += 1
        if self.silent_seconds > (m.SILENCE_LIMIT if self.session.online else CONNECT_TIME):
            self.reason = NO_ANSWER(address=self.address)
            self.transport.abort()
        elif self.silent_seconds % m.PING_AFTER == 0:
            self.session.send(m.Ping())

    def data_received(self, data: bytes) -> None:
        if self.session.online:  # the welcome must come within CONNECT_TIME, whatever else arrives
            self.silent_seconds = 0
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
            self.session.club.is_replaced = message.code == "replaced"
            if message.code == "removed":
                raise Removed(message.text)
            if message.code in FINAL_ERRORS:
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
    """Connect a session, and reconnect it after every drop, until cancelled.

    Raises Failure if the server is never reached, is lost for `patience` seconds, or shows another key (`KeyChanged`).
    """
    search = ServerSearch(session, destination)
    try:
        await _keep_connecting(session, destination, search, patience)
    finally:
        await search.stop()


async def _keep_connecting(session: Session, destination: Destination, search: ServerSearch, patience: float) -> None:
    loop = asyncio.get_running_loop()
    delay = 0.0
    last_good = loop.time()
    while True:
        started = loop.time()
        seen = session.ticket and session.ticket.seen
        try:
            reason = await _connect_once(session, destination, search)
            if session.online:
                last_good = loop.time()
                if last_good - started > 0.5 or seen != (session.ticket and session.ticket.seen):
                    delay = 0  # it lasted or made progress, so try again at once
        finally:
            session.dropped()
        if session.welcome is None:
            raise Failure(reason)
        if loop.time() - last_good > patience:
            raise Failure(f"Gave up after {patience:g} seconds without the server. {reason}")
        search.start(session.welcome.server)
        await asyncio.sleep(delay * random.uniform(0.7, 1))
        delay = min(LONGEST_BACKOFF, 2 * delay or 0.1)


async def _connect_once(session: Session, destination: Destination, search: ServerSearch) -> str:
    """Make one connection, and wait for it to end. Return the reason why it ended or could not be made."""
    protocol = _SessionProtocol(session, destination.address)
    try:
        transports = await destination.reach(protocol)
    except Unreachable as error:
        return str(error)
    except KeyChanged as error:
        if await search.leads_away_from(protocol.address):  # our server has moved, and another has its old address
            return str(error)
        raise
    try:
        session.server_key = destination.key
        protocol.start(transports)
        return await protocol.closed
    finally:
        protocol.flush()
        transports.tcp.close()
