"""The `war-web` command."""

import argparse
import asyncio
import logging
import os
import socket
import ssl
import sys
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path

from war_client.commands.console import serve_words
from war_client.commands.host_news import announce_news
from war_client.commands.table_options import chosen_table
from war_client.commands.web_folder import AlreadyServing, lock_folder
from war_client.commands.web_invitation import keep_inviting
from war_client.session.connection import stay_connected
from war_client.session.destination import Destination
from war_client.session.host_line import HostLine, open_host_page
from war_client.session.hosting import hosting
from war_client.session.pins import Contact
from war_client.session.profile_store import ProfileStore
from war_client.session.session import Session
from war_client.web import limits
from war_client.web.gateway import DEFAULT_WEB_PORT, Gateway
from war_game.errors import BadInput
from war_protocol.encryption import fingerprint, parse_fingerprint
from war_protocol.text import Address, parse_address
from war_shell import Failure, host_access
from war_shell.arguments import number
from war_shell.event_loop import collect_garbage_seldom, run_loop, stop_signal
from war_shell.file_limit import raise_file_limit
from war_shell.folders import expanded, usual_folder
from war_shell.game_options import game_parser
from war_shell.listening import listen_or_fail, listen_preferably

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
    add("--port", type=number(int, 0, 65535),
        help=f"0 picks a free one (default: {DEFAULT_WEB_PORT}, or with --open any if that is taken)")  # fmt: skip
    add("--data-dir", metavar="DIR", type=Path, help="where names, seats, replays and matches are kept")
    add("--server-data-dir", metavar="DIR", type=Path,
        help="SERVER's --data-dir, if it runs on this computer: for the host's page and console")  # fmt: skip
    add("--open", action="store_true",
        help="open the host's page in this computer's browser; if War is running, do only that")  # fmt: skip
    add("--trust", metavar="FINGERPRINT", help="connect only if the server has this, as its host's screen shows it")
    add("--cert", metavar="FILE", type=Path, help="serve HTTPS with this certificate chain, in PEM")
    add("--key", metavar="FILE", type=Path, help="the certificate's private key")
    cli.set_defaults(table=None)
    cli.run(open_and_serve)


def open_and_serve(args: argparse.Namespace) -> None:
    """Check the arguments, lock the data folder and open the port, then serve until stopped."""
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
    try:
        lock = lock_folder(folder)
    except AlreadyServing:
        if not args.open:
            raise
        print("War is already running, and carries on as it is.", open_host_page(folder).text, sep="\n")
        return
    with lock, _listen(args) as listener, suppress(KeyboardInterrupt):
        run_loop(serve(args, server, folder, listener, tls))


def _listen(args: argparse.Namespace) -> socket.socket:
    if args.port is None and args.open:  # the host's page shows where to join, so any port will do
        return listen_preferably(args.host, DEFAULT_WEB_PORT)
    return listen_or_fail(args.host, DEFAULT_WEB_PORT if args.port is None else args.port)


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


async def serve(
    args: argparse.Namespace, server: Address | None, folder: Path, listener: socket.socket, tls: ssl.SSLContext | None
) -> None:
    stopped, (host, port) = stop_signal(), listener.getsockname()[:2]
    bound = Address(host if args.host else "0.0.0.0", port)
    async with AsyncExitStack() as stack:
        hosted = None
        if server is None:
            hosted = await stack.enter_async_context(hosting(folder / "server", args.host, any_port=args.port == 0))
            server = hosted.address
        destination = Destination(server)
        await _trust(destination, args.trust, None if hosted else ProfileStore(folder))
        line = hosted.line if hosted else _line_to(destination, args, folder)
        gateway = Gateway(destination, folder, chosen_table(args, ""), bound, args.host or "", line, stopped.set)
        await stack.enter_async_context(gateway.serving(listener, tls))
        collect_garbage_seldom()
        print(f"Listening on {bound}", flush=True)
        stack.callback(asyncio.create_task(keep_inviting(gateway, hosted, line)).cancel)
        has_console = bool(sys.stdin and sys.stdin.isatty())
        if line:
            follower = Session(os.urandom)
            announcing = announce_news(follower, line, has_console, partial(print, flush=True))
            stack.callback(asyncio.create_task(announcing).cancel)
            stack.callback(asyncio.create_task(stay_connected(follower, destination)).cancel)
        if line and has_console:
            stack.callback(asyncio.create_task(serve_words(line)).cancel)
        if args.open:
            print(open_host_page(folder).text, flush=True)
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
