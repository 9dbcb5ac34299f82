"""Switching a TCP connection to TLS, at either end."""

import asyncio
import logging
import ssl

import aiofastnet

BUFFER = 16 * 1024 + 64
"""One TLS record. Each connection has two such buffers, and the default is sixteen times as large."""

logging.getLogger("aiofastnet").setLevel(logging.ERROR)  # it warns of writes to a connection that has just closed


async def start_tls(tcp: asyncio.Transport, protocol: asyncio.Protocol, context: ssl.SSLContext) -> asyncio.Transport:
    """Return the transport to write to, or raise OSError. Close `tcp` to end it: frames need no goodbye from TLS."""
    if not tcp.is_closing():
        tls = await aiofastnet.start_tls(
            asyncio.get_running_loop(), tcp, protocol, context, server_side=context.protocol == ssl.PROTOCOL_TLS_SERVER,
            ssl_incoming_bio_size=BUFFER, ssl_outgoing_bio_size=BUFFER,
        )  # fmt: skip
        if not tcp.is_closing():  # a connection that is closed in mid-handshake also ends the wait
            return tls
    raise ConnectionResetError
