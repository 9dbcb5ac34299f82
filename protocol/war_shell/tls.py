"""Switching a TCP connection to TLS, at either end."""

import asyncio
import logging
import ssl

import aiofastnet

BUFFER = 16 * 1024 + 64
"""The size of a TLS buffer: one record. Each connection has two, and the default is sixteen times as large."""

logging.getLogger("aiofastnet").setLevel(logging.ERROR)  # it warns of writes to a connection that has just closed


async def start_tls(tcp: asyncio.Transport, protocol: asyncio.Protocol, context: ssl.SSLContext) -> asyncio.Transport:
    """Start TLS, and return the transport to write to, or raise OSError.

    To end the connection, just close `tcp`. Messages carry their length, so TLS's closing handshake adds nothing.
    """
    if not tcp.is_closing():
        loop = asyncio.get_running_loop()
        if type(tcp).__module__.startswith("uvloop."):
            loop.call_soon(_wrap_protocol, tcp)  # once TLS has put in its protocol, and before anything is read
        tls = await aiofastnet.start_tls(
            loop, tcp, protocol, context, server_side=context.protocol == ssl.PROTOCOL_TLS_SERVER,
            ssl_incoming_bio_size=BUFFER, ssl_outgoing_bio_size=BUFFER,
        )  # fmt: skip
        if not tcp.is_closing():  # a connection that is closed in mid-handshake also ends the wait
            return tls
    raise ConnectionResetError


def _wrap_protocol(tcp: asyncio.Transport) -> None:
    """Work round a uvloop fault, by wrapping the protocol that aiofastnet has put on the transport.

    On a Python that has OpenSSL built in, as uv's has, uvloop mistakes that protocol for a buffered one.
    """
    if (protocol := tcp.get_protocol()) and not isinstance(protocol, asyncio.BufferedProtocol):
        tcp.set_protocol(_Unbuffered(protocol))


class _Unbuffered(asyncio.Protocol):
    """Passes every call on to another protocol. Its own class is plainly not a buffered one."""

    def __init__(self, protocol: asyncio.BaseProtocol) -> None:
        for name in ("data_received", "eof_received", "connection_lost", "pause_writing", "resume_writing"):
            setattr(self, name, getattr(protocol, name))
