"""A connection's first frame, which decides whether it goes on in TLS, in plain TCP, or not at all."""

import asyncio
import ssl
from contextlib import suppress
from typing import NamedTuple

from war_protocol import messages as m
from war_protocol.encryption import StartTls
from war_protocol.errors import Refusal
from war_protocol.reasons import Reason
from war_protocol.wire import MAX_REQUEST, Reader, encode
from war_server.net.connection import Connection
from war_server.origin import is_loopback
from war_shell.tls import start_tls


class Encryption(NamedTuple):
    """The server's TLS context, and whether other computers may connect without TLS."""

    context: ssl.SSLContext
    allow_plain: bool = False


class Opening(asyncio.Protocol):
    """Reads a new connection's first frame, starts TLS if it asks for that, and then hands over to `Connection`.

    The hub knows of the peer from the accept, so its limits and timeouts apply meanwhile.
    """

    def __init__(self, connection: Connection, encryption: Encryption) -> None:
        self.connection, self.encryption = connection, encryption
        self.reader = Reader({"starttls": StartTls}, MAX_REQUEST)
        self.received = bytearray()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.connection.connection_made(transport)

    def eof_received(self) -> None:
        self.connection.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self.connection.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self.received += data
        if self.connection.in_handshake or self.connection.peer.closed:
            return  # TLS may pass on its first bytes a moment before it says that the handshake is over
        try:
            if (frame := next(self.reader.frames(data), None)) is None:
                return
            asks_for_tls = self.reader.decode(frame) is not None
        except Refusal:
            asks_for_tls = False
        if asks_for_tls:
            self._switch()
        else:
            self._stay_plain()

    def _switch(self) -> None:
        """Agree to `starttls`, and begin the handshake."""
        connection = self.connection
        self.received.clear()  # these bytes came unencrypted, so they must not be read as part of the TLS stream
        connection.transport.pause_reading()
        connection.write(encode(StartTls()))
        connection.begin_handshake()
        self.handshake = asyncio.create_task(self._shake_hands())

    async def _shake_hands(self) -> None:
        with suppress(OSError):  # the socket has been closed, which `connection_lost` hears of
            tls = await start_tls(self.connection.transport, self, self.encryption.context)
            self.connection.take_over(tls, bytes(self.received))

    def _stay_plain(self) -> None:
        """Go on without TLS if that is allowed, or else tell the client to upgrade and hang up."""
        connection = self.connection
        if self.encryption.allow_plain or is_loopback(connection.peer.address):
            connection.take_over(connection.transport, bytes(self.received))
        else:
            connection.write(encode(m.Error.of(Refusal(Reason.unencrypted))))
            connection.hang_up()
            connection.hub.disconnect(connection.peer)
