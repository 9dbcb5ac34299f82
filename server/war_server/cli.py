"""The `war-server` command."""

import argparse
import asyncio
import logging
import socket
import sys
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from pathlib import Path

from war_game.errors import pick
from war_game.rules import VARIANTS
from war_protocol import host_commands
from war_protocol.text import DEFAULT_PORT, MAX_NAME, Address, clean
from war_server.net import console, device_key, logs
from war_server.net.announce import Announcer
from war_server.net.certificate import Certificate, open_certificate
from war_server.net.opening import Encryption
from war_server.net.sockets import Server
from war_server.settings import Settings
from war_server.storage.folder import open_store
from war_server.storage.store import Store, StoreError
from war_shell import Failure, host_access
from war_shell.arguments import Parser, number
from war_shell.event_loop import collect_garbage_seldom, run_loop, stop_signal
from war_shell.file_limit import raise_file_limit
from war_shell.folders import expanded, usual_folder
from war_shell.listening import from_this_computer, listen_or_fail

EXAMPLES = """examples:
  war-server                                  host for the whole LAN
  war-server --host 127.0.0.1 --port 0        this machine only, on any free port
  war-server --variant-off casino --grace 120 --turn-time 0
"""
SPARE_FILES = 128


def parser() -> Parser:
    defaults = Settings()
    seconds = number(float, 0, 86_400)
    cli = Parser("war-server", "Host games of War. Players join with war-client.", EXAMPLES)
    add = cli.add_argument
    add("--host", metavar="H", type=lambda typed: typed.strip(" []"),
        help="the address to listen on (default: every interface)")  # fmt: skip
    add("--port", type=number(int, 0, 65535), default=DEFAULT_PORT, help="0 picks a free one (default: %(default)s)")
    add("--name", default="", help="what players nearby see it as (default: this computer's name)")
    add("--data-dir", metavar="DIR", type=Path, help="where matches are kept (default: server, in War's folder)")
    add("--grace", metavar="S", type=seconds, default=defaults.grace,
        help="seconds that a dropped seat is held (default: %(default)s)")  # fmt: skip
    add("--turn-time", metavar="S", type=seconds, default=defaults.turn_time,
        help="seconds to move while others wait; 0 for no limit (default: %(default)s)")  # fmt: skip
    add("--maths-turn-time", metavar="S", type=seconds, default=defaults.maths_turn_time,
        help="the same for people in maths War (default: no limit)")  # fmt: skip
    add("--forfeit", action="store_true", help="after the grace a seat forfeits, instead of getting a stand-in")
    add("--free-chat", action="store_true", help="allow any text in chat, not only the preset phrases")
    add("--allow-plain", action="store_true", help="let other computers connect without encryption, as over a VPN")
    add("--variant-off", metavar="NAME", action="append", default=[], help="switch a variant off; may be repeated")
    add("--max-per-address", metavar="N", type=number(int, 0, 10**6),
        help="connections (default: a quarter of them all, and no limit for loopback)")  # fmt: skip
    for limit in ("connections", "tables", "watchers"):
        add(f"--max-{limit}", metavar="N", type=number(int, 0, 10**6),
            default=getattr(defaults, f"max_{limit}"), help="(default: %(default)s)")  # fmt: skip
    add("--exit-with-stdin", action="store_true", help="stop when standard input closes, as a child process should")
    add("--typed-console", action="store_true", help=argparse.SUPPRESS)  # for war-client; see `host_commands.ToParent`
    return cli


def main() -> None:
    parser().run(host_games)


def host_games(args: argparse.Namespace) -> None:
    try:
        open_and_serve(args)
    except Failure as error:
        if args.typed_console:
            console.tell_parent(host_commands.Failed(str(error)))
        raise


def open_and_serve(args: argparse.Namespace) -> None:
    off = frozenset(pick("variant", name, VARIANTS) for names in args.variant_off for name in names.split(","))
    folder = expanded(args.data_dir) if args.data_dir else usual_folder() / "server"
    files = raise_file_limit(args.max_connections + SPARE_FILES)
    settings = Settings(
        args.grace, args.turn_time, args.forfeit, args.free_chat, off,
        max(1, files - SPARE_FILES), args.max_per_address, args.max_tables, args.max_watchers, args.maths_turn_time,
    )  # fmt: skip
    listener = listen_or_fail(args.host, args.port)
    try:
        with listener, open_store(folder) as store, suppress(KeyboardInterrupt), logs.kept():
            device_key.note_if_missing(folder, store)
            certificate = open_certificate(folder)
            bound = listener.getsockname()[0] if args.host else "0.0.0.0"
            whereabouts = host_access.Whereabouts(str(own_address(listener)), certificate.fingerprint, bound)
            settings = replace(settings, host_secret=host_access.offer(folder, whereabouts))
            if warning := device_key.adopt(certificate.fingerprint, folder, store):
                logging.getLogger("war").warning(warning)
            run_loop(serve(args, settings, store, listener, certificate, whereabouts, warning))
    except StoreError as error:
        raise Failure(str(error)) from None


def own_address(listener: socket.socket) -> Address:
    """Where a program on this computer reaches us."""
    host, port = listener.getsockname()[:2]
    return Address(from_this_computer(host), port)


async def serve(
    args: argparse.Namespace,
    settings: Settings,
    store: Store,
    listener: socket.socket,
    certificate: Certificate,
    whereabouts: host_access.Whereabouts,
    warning: str,
) -> None:
    stopped = stop_signal()
    server = Server(settings, store)
    bound = Address(whereabouts.bound, listener.getsockname()[1])
    announcer = Announcer(bound, store.server_id, clean(args.name, MAX_NAME))
    await server.start(listener, Encryption(certificate.context, args.allow_plain))
    obey = server.hub.obey
    if args.typed_console:
        lan = [str(address) for address in announcer.addresses]
        console.tell_parent(host_commands.Started(bound.port, lan, certificate.fingerprint, warning))
        console.watch_parent(stopped.set)
    else:
        print_greeting(args, settings, bound, announcer.addresses, certificate.fingerprint)
        if args.exit_with_stdin:
            console.serve_words(obey, whereabouts.invitation, stopped.set)
        elif sys.stdin and sys.stdin.isatty():
            console.serve_words(obey, whereabouts.invitation, lambda: None)
    collect_garbage_seldom()
    async with AsyncExitStack() as stack:
        stack.push_async_callback(server.stop)
        announcing = asyncio.create_task(announcer.run(console.move_parent if args.typed_console else console.invite))
        stack.push_async_callback(asyncio.wait, [announcing])
        stack.callback(announcing.cancel)
        await stopped.wait()
    if cause := server.hub.committer.failure:
        raise Failure(f"Stopped, but could not save: {cause}. Matches will go on from what their players last saw.")
    logging.getLogger("war").info("Stopped. Unfinished matches are saved.")


def print_greeting(
    args: argparse.Namespace, settings: Settings, bound: Address, addresses: list[Address], fingerprint: str
) -> None:
    lines = [f"Listening on {bound}", *console.invitations(addresses), f"Fingerprint: {fingerprint}"]
    if settings.max_connections < args.max_connections:
        lines.append(f"The system's limit on open files allows only {settings.max_connections} connections.")
    print("\n".join(lines), flush=True)
