"""Opens an encrypted connection to a server, and checks that the server shows the same key each time."""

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
"""The most handshakes under way to one server. If thousands of bots began together, all would time out."""

CLOSED = Phrase("{address} closed the connection. Is that a War server?")
NO_ANSWER = Phrase("{address} does not answer. Is that a War server?")
NOT_A_SERVER = Phrase(
    "What answers at {address} is not a War server. If that is the address for browsers, leave out its port."
)

_CONTEXT = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
_CONTEXT.minimum_version = ssl.TLSVersion.TLSv1_3
_CONTEXT.check_hostname = False
_CONTEXT.verify_mode = ssl.CERT_NONE  # a server signs its own certificate, so we check its key instead


class Unreachable(Exception):
    """The server could not be reached this time. Another try may work."""


class TurnedAway(Unreachable):
    """A server answered, but refused the connection, as when it is full."""


class KeyChanged(Failure):
    """The server shows another key than the one that we first reached. Nothing has been sent to it."""


class Transports(NamedTuple):
    """The two layers of an open connection."""

    tcp: asyncio.Transport  # to close
    tls: asyncio.Transport  # to write to


class Destination:
    """A server: where to dial, and the key that first answered, which every later connection must show too.

    Any number of sessions may share one. `address` may be changed at any time, to follow a server that has moved.
    """

    def __init__(self, address: Address) -> None:
        self.address = self.first_address = address
        self.key = b""
        self.on_loopback = False  # whether the last connection went to this computer
        self.searching = asyncio.Lock()  # held by the session that is looking for its new address
        self._dial_slots = asyncio.Semaphore(DIALS_AT_ONCE)

    async def reach(self, protocol: asyncio.Protocol) -> Transports:
        """Open a connection, and hand it to `protocol`, which receives nothing until this has returned.

        Raises Unreachable if another try may work, and Failure if it would not.
        """
        async with self._dial_slots:
            address, greeting = self.address, _StartTlsReader()
            tcp = await _connect(address, greeting)
            try:
                peer = tcp.get_extra_info("peername")
                tls = await _encrypt(address, tcp, greeting)
                self._check_key(address, key_of(tls.get_extra_info("ssl_object").getpeercert(True)))
            except BaseException:
                tcp.abort()
                raise
        self.on_loopback = bool(peer) and ip_address(peer[0].removeprefix("::ffff:")).is_loopback
        tls.set_protocol(protocol)
        return Transports(tcp, tls)

    def _check_key(self, address: Address, key: bytes) -> None:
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


class _StartTlsReader(asyncio.Protocol):
    """Reads the server's answer to `starttls`. Later plain text is ignored, since anyone could have forged it."""

    def __init__(self) -> None:
        self.reader = Reader[StartTls | m.Error]({"starttls": StartTls, "error": m.Error}, MAX_REQUEST)
        self.answer: StartTls | m.Error | None = None
        self.is_nonsense = False
        self.done = asyncio.Event()

    def data_received(self, data: bytes) -> None:
        if self.done.is_set():
            return
        with suppress(Refusal):
            if (frame := next(self.reader.frames(data), None)) is None:
                return
            self.answer = self.reader.decode(frame)
        self.is_nonsense = self.answer is None
        self.done.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self.done.set()


async def _connect(address: Address, greeting: _StartTlsReader) -> asyncio.Transport:
    try:
        async with asyncio.timeout(CONNECT_TIME):
            return await dial(greeting, address)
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


async def _encrypt(address: Address, tcp: asyncio.Transport, greeting: _StartTlsReader) -> asyncio.Transport:
    """Switch a connection to TLS. It never falls back to plain TCP, since an eavesdropper could force that."""
    try:
        async with asyncio.timeout(CONNECT_TIME):
            if not tcp.is_closing():
                tcp.write(encode(StartTls()))
            await greeting.done.wait()
            if isinstance(greeting.answer, StartTls):
                return await start_tls(tcp, greeting, _CONTEXT)
    except TimeoutError:
        raise Unreachable(NO_ANSWER(address=address)) from None
    except OSError:
        raise Unreachable(
            tr("Cannot set up encryption with {address}. Is that a War server?", address=address)
        ) from None
    match greeting.answer:
        case m.Error(code="hello_first"):
            raise Failure(
                tr("The server at {address} is too old to encrypt. Ask the host to upgrade War.", address=address)
            )
        case m.Error() as refusal:
            raise TurnedAway(refusal.text)
        case None if greeting.is_nonsense:
            raise Failure(NOT_A_SERVER(address=address))
    raise Unreachable(CLOSED(address=address))
