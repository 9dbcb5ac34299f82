"""The `war-web` command."""

import argparse
import asyncio
import logging
import os
import socket
import ssl
import sys
from contextlib import AbstractContextManager, AsyncExitStack, suppress
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from war_client.commands.console import serve_words
from war_client.commands.host_news import announce_news
from war_client.commands.table_options import chosen_table
from war_client.qr import qr_rows
from war_client.session.connection import stay_connected
from war_client.session.destination import Destination
from war_client.session.host_line import HostLine
from war_client.session.hosting import Child, hosting
from war_client.session.pins import Contact
from war_client.session.profile_store import ProfileStore
from war_client.session.session import Session
from war_client.web import limits
from war_client.web.gateway import DEFAULT_WEB_PORT, Gateway
from war_game.errors import BadInput
from war_protocol.encryption import fingerprint, parse_fingerprint
from war_protocol.host_words import OpenPage
from war_protocol.text import Address, parse_address
from war_shell import Failure, host_access
from war_shell.arguments import number
from war_shell.event_loop import run_loop, stop_signal
from war_shell.file_limit import raise_file_limit
from war_shell.folders import expanded, usual_folder
from war_shell.game_options import game_parser
from war_shell.interfaces import next_change
from war_shell.listening import listen_or_fail

log = logging.getLogger("war")
EXAMPLES = """examples:
  war-web                                       host a game for phones, tablets and terminals
  war-web --variant peace --players 4           the same, dealing as soon as four are seated
  war-web --open                                host, and open the host's page, to run a tournament
  war-web 192.168.1.20                          open a running war-server to browsers
"""


def main() -> None:
    cli = game_parser("war-web", "Let people play War in a browser, with nothing to install.", EXAMPLES)
    add = cli.add_argument
    add("address", metavar="SERVER", nargs="?", help="a running server, as HOST[:PORT]; without it, one is started")
    add("--host", metavar="H", type=lambda typed: typed.strip(" []"),
        help="the address to listen on (default: every interface)")  # fmt: skip
    add("--port", type=number(int, 0, 65535), default=DEFAULT_WEB_PORT,
        help="0 picks a free one (default: %(default)s)")  # fmt: skip
    add("--data-dir", metavar="DIR", type=Path, help="where names, seats, replays and matches are kept")
    add("--server-data-dir", metavar="DIR", type=Path,
        help="SERVER's --data-dir, if it runs on this computer: for the host's page and console")  # fmt: skip
    add("--open", action="store_true", help="open the host's page in this computer's browser")
    add("--trust", metavar="FINGERPRINT", help="connect only if the server has this, as its host's screen shows it")
    add("--cert", metavar="FILE", type=Path, help="serve HTTPS with this certificate chain, in PEM")
    add("--key", metavar="FILE", type=Path, help="the certificate's private key")
    cli.set_defaults(table=None)
    cli.run(open_and_serve)


def open_and_serve(args: argparse.Namespace) -> None:
    """Check the arguments, open the port and lock the data folder, then serve until stopped."""
    if args.trust is not None and args.address is None:
        raise BadInput("--trust needs a server's address.")
    if args.server_data_dir and args.address is None:
        raise BadInput("--server-data-dir needs a server's address.")
    chosen_table(args, "")  # to refuse a wrong game before anything is started
    server = None if args.address is None else parse_address(args.address)
    tls, folder = _certificate(args), expanded(args.data_dir) if args.data_dir else usual_folder() / "web"
    raise_file_limit(limits.OPEN_FILES)
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    log.setLevel(logging.INFO)
    with listen_or_fail(args.host, args.port) as listener, _lock(folder), suppress(KeyboardInterrupt):
        run_loop(serve(args, server, folder, listener, tls))


def _certificate(args: argparse.Namespace) -> ssl.SSLContext | None:
    if bool(args.cert) != bool(args.key):
        raise BadInput("--cert and --key go together.")
    if not args.cert:
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(expanded(args.cert), expanded(args.key))
    except OSError as error:
        cause = "they are not a PEM certificate and its key" if isinstance(error, ssl.SSLError) else error.strerror
        raise Failure(f"Cannot use {args.cert} and {args.key}: {cause}.") from None
    return context


def _lock(folder: Path) -> AbstractContextManager[object]:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(folder / "web.lock", mode=0o600).acquire(timeout=2)
    except Timeout:
        raise Failure(f"Another war-web is using {folder}. Stop it, or choose another --data-dir.") from None
    except OSError as error:
        raise Failure(f"Cannot write to {folder}: {error.strerror}. Choose another --data-dir.") from None


async def serve(
    args: argparse.Namespace, server: Address | None, folder: Path, listener: socket.socket, tls: ssl.SSLContext | None
) -> None:
    stopped, (host, port) = stop_signal(), listener.getsockname()[:2]
    bound = Address(host if args.host else "0.0.0.0", port)
    async with AsyncExitStack() as stack:
        hosted = None
        if server is None:
            hosted = await stack.enter_async_context(hosting(folder / "server", args.host, any_port=not args.port))
            server = hosted.address
        destination = Destination(server)
        await _trust(destination, args.trust, None if hosted else ProfileStore(folder))
        line = hosted.line if hosted else _line_to(destination, args, folder)
        gateway = Gateway(destination, folder, chosen_table(args, ""), bound, args.host or "", line)
        await stack.enter_async_context(gateway.serving(listener, tls))
        print(f"Listening on {bound}", flush=True)
        stack.callback(asyncio.create_task(_invite(gateway, hosted, line)).cancel)
        has_console = bool(sys.stdin and sys.stdin.isatty())
        if line:
            follower = Session(os.urandom)
            announcing = announce_news(follower, line, has_console, partial(print, flush=True))
            stack.callback(asyncio.create_task(announcing).cancel)
            stack.callback(asyncio.create_task(stay_connected(follower, destination)).cancel)
        if line and has_console:
            stack.callback(asyncio.create_task(serve_words(line)).cancel)
        if line and args.open:
            await line.ask(OpenPage())
        await stopped.wait()


def _line_to(destination: Destination, args: argparse.Namespace, folder: Path) -> HostLine | None:
    """Return the host's access to a server that we did not start, or None if its data folder cannot be read.

    That is a Failure only if the arguments ask for the host's page.
    """
    try:
        its_folder = expanded(args.server_data_dir) if args.server_data_dir else usual_folder() / "server"
        if host_access.read(its_folder)[0].fingerprint != fingerprint(destination.key):
            raise Failure(f"{its_folder} is not the data folder of the server at {destination.address}.")
    except Failure as error:
        if args.server_data_dir or args.open:
            raise Failure(f"There can be no host's page without the server's --server-data-dir. {error}") from None
        return None
    return HostLine(its_folder, folder)


async def _trust(destination: Destination, typed: str | None, pins: ProfileStore | None) -> None:
    """Check the server's key against `--trust` and the pinned keys, or raise Failure.

    A browser cannot be asked about a key, so the gateway checks it once for all of them.
    """
    session, welcomed = Session(os.urandom), asyncio.Event()
    session.listener = lambda event: welcomed.set()
    tasks = asyncio.create_task(stay_connected(session, destination)), asyncio.create_task(welcomed.wait())
    try:
        await next(asyncio.as_completed(tasks))
    finally:
        for task in tasks:
            task.cancel()
    if not session.welcome:
        raise Failure(f"The server at {destination.address} turned us away. Try again.")
    shown = fingerprint(destination.key)
    contact = Contact(session.welcome.server, destination.key, str(destination.address))
    if typed is not None and parse_fingerprint(typed) != shown:
        raise Failure(f"The server's fingerprint is {shown}, not {parse_fingerprint(typed)}. Ask its host.")
    if pins and pins.pin(contact, replace=typed is not None):
        raise Failure(
            f"The server at {destination.address} has another key than last time. "
            f"If its host's screen shows the fingerprint {shown}, run this again with --trust {shown}"
        )


async def _invite(gateway: Gateway, hosted: Child | None, line: HostLine | None) -> None:
    """Print the QR code and the addresses to join at, and again whenever this computer's address changes."""
    urls = gateway.urls()
    while True:
        dark_on_light, plain = ("\x1b[30;107m", "\x1b[0m") if sys.stdout.isatty() else ("", "")
        lines = ["", *(f"{dark_on_light}{row}{plain}" for row in qr_rows(urls[0])), ""]
        lines.append(f"Point a camera at the code, or open {' or '.join(urls)}")
        lines.append(f"For a television: {urls[0]}screen")
        if hosted:
            lines.append(f"From a terminal: war-client {' or '.join(hosted.lan) or hosted.address}")
            lines.append(f"Fingerprint: {hosted.fingerprint}")
        if line:
            lines.append(f"For the host alone, open this file in a browser: {line.page_file}")
        print("\n".join(lines), flush=True)
        urls = await next_change(gateway.urls, urls)
