"""Opening one encrypted connection to a server, and knowing it by its key."""

import asyncio
import socket
import ssl
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple

from war_client.session.dial import dial, why_not_found
from war_protocol import messages as m
from war_protocol.encryption import StartTls, fingerprint, key_of
from war_protocol.errors import Refusal
from war_protocol.text import Address
from war_protocol.wire import MAX_REQUEST, Reader, encode
from war_shell import Failure
from war_shell.tls import start_tls
from war_words import Phrase, tr

CONNECT_TIME = 5
DIALS_AT_ONCE = 64
"""Thousands of handshakes begun together would all be too slow for the server."""

CLOSED = Phrase("{address} closed the connection. Is that a War server?")
NO_ANSWER = Phrase("{address} does not answer. Is that a War server?")
NOT_A_SERVER = Phrase("What answers at {address} is not a War server. Check the address and the port.")

_CONTEXT = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
_CONTEXT.minimum_version = ssl.TLSVersion.TLSv1_3
_CONTEXT.check_hostname = False
_CONTEXT.verify_mode = ssl.CERT_NONE  # no authority vouches for a server: it proves its key, and we pin that


class Unreachable(Exception):
    """Another try may work."""


class KeyChanged(Failure):
    """What answers is not the server that we first reached. It has been told nothing."""


class Line(NamedTuple):
    tcp: asyncio.Transport  # to close
    tls: asyncio.Transport  # to write to


class Destination:
    """A server: where to dial, and the key that first answered, which every later connection must show too.

    Any number of sessions may share one. `address` may be changed at any time, to follow a server that has moved.
    """

    def __init__(self, address: Address) -> None:
        self.address = self.first_address = address
        self.key = b""
        self.on_loopback = False  # as it last answered
        self.searching = asyncio.Lock()  # held by whoever is looking for its new address
        self._turn = asyncio.Semaphore(DIALS_AT_ONCE)

    async def reach(self, protocol: asyncio.Protocol) -> Line:
        """Raises Unreachable, or Failure for what must not be retried. Nothing reaches `protocol` before it returns."""
        async with self._turn:
            address, opening = self.address, _Opening()
            tcp = await _connect(address, opening)
            try:
                peer = tcp.get_extra_info("peername")
                tls = await _encrypt(address, tcp, opening)
                self._check(address, key_of(tls.get_extra_info("ssl_object").getpeercert(True)))
            except BaseException:
                tcp.abort()
                raise
        self.on_loopback = bool(peer) and ip_address(peer[0].removeprefix("::ffff:")).is_loopback
        tls.set_protocol(protocol)
        return Line(tcp, tls)

    def _check(self, address: Address, key: bytes) -> None:
        self.key = self.key or key
        if key != self.key:
            raise KeyChanged(
                tr(
                    "The server at {address} now has another key, so it was told nothing. "
                    "If the host's screen shows the fingerprint {fingerprint}, connect again.",
                    address=address,
                    fingerprint=fingerprint(key),
                )
            )


class _Opening(asyncio.Protocol):
    """Reads the answer to `starttls`. Whatever follows it is dropped, since anyone on the way could have sent it."""

    def __init__(self) -> None:
        self.reader = Reader[StartTls | m.Error]({"starttls": StartTls, "error": m.Error}, MAX_REQUEST)
        self.answer: StartTls | m.Error | None = None
        self.is_nonsense = False
        self.over = asyncio.Event()

    def data_received(self, data: bytes) -> None:
        if self.over.is_set():
            return
        with suppress(Refusal):
            if (frame := next(self.reader.frames(data), None)) is None:
                return
            self.answer = self.reader.decode(frame)
        self.is_nonsense = self.answer is None
        self.over.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self.over.set()


async def _connect(address: Address, opening: _Opening) -> asyncio.Transport:
    try:
        async with asyncio.timeout(CONNECT_TIME):
            return await dial(opening, address)
    except (socket.gaierror, UnicodeError) as error:
        reason = why_not_found(address.host, error)
    except TimeoutError:
        reason = tr(
            "{address} does not answer. Check the address, and that the host's firewall lets the port through.",
            address=address,
        )
    except OSError as error:
        if isinstance(error, ConnectionRefusedError) or not error.strerror:
            reason = tr(
                "Cannot reach {address}: nothing is listening there. Is war-server running there?", address=address
            )
        else:
            reason = tr(
                "Cannot reach {address}: {cause}. Is war-server running there?", address=address, cause=error.strerror
            )
    raise Unreachable(reason)


async def _encrypt(address: Address, tcp: asyncio.Transport, opening: _Opening) -> asyncio.Transport:
    """There is no falling back to plain TCP, or anyone on the way could bring that about."""
    try:
        async with asyncio.timeout(CONNECT_TIME):
            if not tcp.is_closing():
                tcp.write(encode(StartTls()))
            await opening.over.wait()
            if isinstance(opening.answer, StartTls):
                return await start_tls(tcp, opening, _CONTEXT)
    except TimeoutError:
        raise Unreachable(NO_ANSWER(address=address)) from None
    except OSError:
        raise Unreachable(
            tr("Cannot set up encryption with {address}. Is that a War server?", address=address)
        ) from None
    match opening.answer:
        case m.Error(code="hello_first"):
            raise Failure(
                tr("The server at {address} is too old to encrypt. Ask the host to upgrade War.", address=address)
            )
        case m.Error() as refusal:
            raise Unreachable(refusal.text)
        case None if opening.is_nonsense:
            raise Failure(NOT_A_SERVER(address=address))
    raise Unreachable(CLOSED(address=address))
