"""The `war-client` command."""

import argparse
import getpass
import os
import sys
from contextlib import AbstractAsyncContextManager, suppress
from pathlib import Path
from typing import Protocol

from war_client.ascii_only import to_ascii
from war_client.commands.table_options import chosen_table
from war_client.presenter import sentences, verdict
from war_client.presenter.context import Context, Flow
from war_client.presenter.flows.replays import watch_replay
from war_client.presenter.flows.start import Start
from war_client.presenter.presenter import Presenter
from war_client.presenter.settings import Settings
from war_client.runner.local import LocalServices
from war_client.runner.runner import Runner
from war_client.session import replays
from war_client.session.destination import Destination
from war_client.session.profile_store import ProfileStore
from war_game.errors import BadInput
from war_protocol.encryption import parse_fingerprint
from war_protocol.text import MAX_NAME, clean, parse_address
from war_shell import Failure
from war_shell.event_loop import run_loop
from war_shell.game_options import game_parser

EXAMPLES = """examples:
  war-client --solo                             play the house, right now
  war-client                                    find a game nearby, or host one
  war-client 192.168.1.20                       go to that server's lobby
  war-client 192.168.1.20 --table den --variant quick --players 3
  war-client 192.168.1.20 --watch               look on, without taking a seat
  war-client --replay FILE
"""


class FrontEnd(Protocol):
    settings: Settings

    async def run(self, runner: Runner) -> None: ...


def main() -> None:
    cli = game_parser("war-client", "Play War in the terminal.", EXAMPLES)
    add = cli.add_argument
    add("address", metavar="HOST[:PORT]", nargs="?", help="the server; without it, a menu finds those nearby")
    add("--name", default="", help="what the others see; it is remembered")
    add("--solo", action="store_true", help="play against house bots, with no server to start")
    add("--table", metavar="CODE", help="join this private table, or open it")
    add("--watch", action="store_true", help="only watch: take no seat, and open no table")
    add("--trust", metavar="FINGERPRINT", help="connect only if the server has this, as the host's screen shows it")
    add("--plain", action="store_true", help="lines of text instead of a full screen, for screen readers and pipes")
    add("--ascii", action="store_true", help="write only ASCII")
    add("--no-bell", action="store_true", help="stay silent when others are waiting for you")
    add("--replay", metavar="FILE", type=Path, help="watch a finished match")
    add("--verify", metavar="FILE", type=Path, help="check a finished match, offline")
    add("--data-dir", metavar="DIR", type=Path, help="where names, seats and replays are kept")
    cli.run(play)


def play(args: argparse.Namespace) -> None:
    ways = {"an address": args.address, "--solo": args.solo, "--replay": args.replay, "--verify": args.verify}
    if len(given := [way for way, value in ways.items() if value]) > 1:
        raise BadInput(f"Give {given[0]} or {given[1]}, not both.")
    join = chosen_table(args, args.name)
    straight = join.rules is not None or bool(join.players) or join.code is not None
    if args.watch and not args.address:
        raise BadInput("--watch needs a server's address.")
    if args.watch and (join.rules is not None or join.players):
        raise BadInput("--watch cannot choose the game. Give only an address, and --table for a private table.")
    if (straight and not (args.address or args.solo)) or (join.code and args.solo):
        raise BadInput(
            "--table needs a server's address." if join.code else "To choose a game, add --solo or an address."
        )
    address = None if args.address is None else parse_address(args.address)
    if args.trust is not None and not address:
        raise BadInput("--trust needs a server's address.")
    fingerprint = "" if args.trust is None else parse_fingerprint(args.trust)
    if args.verify:
        verify(args.verify, args.data_dir, args.ascii)
        return

    def flow(context: Context) -> Flow[None]:
        if args.replay:
            return watch_replay(context, str(args.replay))
        start = Start(context, join, login_name())
        if args.solo:
            return start.alone(join)
        return start.guest(address, straight, fingerprint, args.watch) if address else start.main_menu()

    front_end = open_front_end(args)
    runner = Runner(Presenter(front_end.settings, flow), LocalServices(ProfileStore(args.data_dir), serve_browsers))
    try:
        run_loop(front_end.run(runner), reads_terminal=True)
    except Failure as error:
        if address and address.host == "solo":
            raise Failure(f"{error} To play alone, run: war-client --solo") from None
        raise


def serve_browsers(server: Destination, folder: Path) -> AbstractAsyncContextManager[int]:
    from war_client.web.embedded import serving_browsers  # aiohttp is slow to import

    return serving_browsers(server, folder)


def login_name() -> str:
    with suppress(OSError, KeyError):
        return clean(getpass.getuser(), MAX_NAME).capitalize()
    return "Player"


def verify(path: Path, data_dir: Path | None, ascii_only: bool) -> None:
    replay, _ = replays.check(path)
    own_copies = []
    with suppress(Failure):  # an account with no home folder has none
        own_copies = ProfileStore(data_dir).replay_files()
    if conflicts := replays.conflicts(replay, own_copies):
        raise Failure(clean(f"{path} is NOT verified. {conflicts[0]}", limit=2000))
    record = replay.record
    assert record.result
    outcome = f"{sentences.headline(record.result, record.names, None)} {sentences.summary(record.result)}"
    line = f"Match {replay.match} is verified: {record.rules}, with {sentences.listed(record.names)}. {outcome}"
    if replay.simulated:
        line += " It was played in the simulator, on cards that its maker chose."
    text = "\n".join([line, *verdict.forfeits(record), verdict.record_code(record)])
    print(to_ascii(text) if ascii_only else text)


def open_front_end(args: argparse.Namespace) -> FrontEnd:
    ascii_only = args.ascii or not sys.stdout.encoding.lower().startswith("utf")
    if args.plain or not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        from war_client.plain.app import Plain

        return Plain(ascii_only, bell=not args.no_bell)
    from war_client.terminal.app import FullScreen

    return FullScreen(ascii_only, bell=not args.no_bell)
