"""The `war-client` command."""

import argparse
import getpass
import os
import sys
from contextlib import AbstractAsyncContextManager, suppress
from pathlib import Path
from typing import Protocol

from msgspec import structs

from war_client.ascii_only import to_ascii
from war_client.commands.table_options import chosen_table
from war_client.presenter import endings, verdict
from war_client.presenter.context import Context, Flow
from war_client.presenter.flows.replays import watch_replay
from war_client.presenter.flows.start import Launcher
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
from war_shell import Failure, languages
from war_shell.event_loop import run_loop
from war_shell.game_options import game_parser
from war_words import listed, speaking, tr

EXAMPLES = """examples:
  war-client --solo                             play the house, right now
  war-client                                    find a game nearby, or host one
  war-client 192.168.1.20                       go to that server's lobby
  war-client 192.168.1.20 --table den --variant quick --players 3
  war-client 192.168.1.20 --watch               look on, without taking a seat
  war-client --replay FILE
"""


class FrontEnd(Protocol):
    """What shows the views and reads the keys: the full screen, or plain lines."""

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
    add("--language", metavar="CODE", help=f"one of {', '.join(languages.names())}; by default, the system's")
    add("--ascii", action="store_true", help="write only ASCII")
    add("--no-bell", action="store_true", help="stay silent when others are waiting for you")
    add("--replay", metavar="FILE", type=Path, help="watch a finished match")
    add("--verify", metavar="FILE", type=Path, help="check a finished match, offline")
    add("--data-dir", metavar="DIR", type=Path, help="where names, seats and replays are kept")
    cli.run(play_in_own_language)


def play_in_own_language(args: argparse.Namespace) -> None:
    with speaking(languages.load(chosen_language(args))):
        play(args)


def chosen_language(args: argparse.Namespace) -> str:
    """The code of the language to start in. Without a terminal it is English, so that scripts can read the output."""
    if args.language is not None:
        if code := languages.match(args.language):
            return code
        offered = ", ".join(f"{code} ({name})" for code, name in languages.names().items())
        raise BadInput(f"There is no language {args.language[:40]!r}. Choose from: {offered}.")
    if not is_at_a_terminal():
        return languages.ENGLISH_CODE
    remembered = ""
    with suppress(Failure):  # an account with no home folder remembers nothing
        remembered = ProfileStore(args.data_dir).language()
    return languages.first_known([remembered, *languages.system_tags()])


def is_at_a_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def play(args: argparse.Namespace) -> None:
    _check_one_way_to_start(args)
    join = chosen_table(args, args.name)
    chooses_game = join.rules is not None or bool(join.players)
    straight = chooses_game or join.code is not None  # whether to go to a table without stopping in the lobby
    if args.watch and not args.address:
        raise BadInput(tr("--watch needs a server's address."))
    if args.watch and chooses_game:
        raise BadInput(tr("--watch cannot choose the game. Give only an address, and --table for a private table."))
    if join.code and not args.address:
        raise BadInput(tr("--table needs a server's address."))
    if straight and not (args.address or args.solo):
        raise BadInput(tr("To choose a game, add --solo or an address."))
    address = None if args.address is None else parse_address(args.address)
    if args.trust is not None and not address:
        raise BadInput(tr("--trust needs a server's address."))
    fingerprint = "" if args.trust is None else parse_fingerprint(args.trust)
    if args.verify:
        verify(args.verify, args.data_dir, args.ascii)
        return

    def flow(context: Context) -> Flow[None]:
        if args.replay:
            return watch_replay(context, str(args.replay))
        launcher = Launcher(context, join, login_name())
        if args.solo:
            return launcher.alone(join)
        return launcher.guest(address, straight, fingerprint, args.watch) if address else launcher.main_menu()

    front_end = open_front_end(args)
    settings = structs.replace(front_end.settings, languages=languages.names() if is_at_a_terminal() else {})
    runner = Runner(Presenter(settings, flow), LocalServices(ProfileStore(args.data_dir), serve_browsers))
    try:
        run_loop(front_end.run(runner), reads_terminal=True)
    except Failure as error:
        if address and address.host == "solo":
            raise Failure(f"{error} " + tr("To play alone, run: war-client --solo")) from None
        raise


def _check_one_way_to_start(args: argparse.Namespace) -> None:
    """Raise BadInput if the command line has more than one of an address, --solo, --replay and --verify."""
    options = {"--solo": args.solo, "--replay": args.replay, "--verify": args.verify}
    given = [option for option, value in options.items() if value]
    if args.address and given:
        raise BadInput(tr("Give an address or {option}, not both.", option=given[0]))
    if len(given) > 1:
        raise BadInput(tr("Give {option} or {other}, not both.", option=given[0], other=given[1]))


def serve_browsers(server: Destination, folder: Path) -> AbstractAsyncContextManager[int]:
    from war_client.web.embedded import serving_browsers  # aiohttp is slow to import

    return serving_browsers(server, folder)


def login_name() -> str:
    """The name for a player who has given none."""
    with suppress(OSError, KeyError):
        return clean(getpass.getuser(), MAX_NAME).capitalize()
    return tr("Player")


def verify(path: Path, data_dir: Path | None, ascii_only: bool) -> None:
    """Check a replay file, and print its outcome. Raises Failure if it does not pass."""
    replay, _ = replays.check(path)
    own_copies = []
    with suppress(Failure):  # an account with no home folder has none
        own_copies = ProfileStore(data_dir).replay_files()
    if conflicts := replays.conflicts(replay, own_copies):
        raise Failure(clean(tr("{path} is NOT verified.", path=path) + f" {conflicts[0]}", limit=2000))
    record = replay.record
    assert record.result
    verified = tr(
        "Match {match} is verified: {rules}, with {names}.",
        match=replay.match,
        rules=record.rules,
        names=listed(record.names),
    )
    summary = [verified, endings.headline(record.result, record.names, None), endings.summary(record.result)]
    if replay.simulated:
        summary.append(tr("It was played in the simulator, on cards that its maker chose."))
    text = "\n".join([" ".join(summary), *verdict.forfeits(record), verdict.record_code(record)])
    print(to_ascii(text) if ascii_only else text)


def open_front_end(args: argparse.Namespace) -> FrontEnd:
    """Use the full screen where the terminal can show one, and plain lines otherwise."""
    ascii_only = args.ascii or not sys.stdout.encoding.lower().startswith("utf")
    if args.plain or not is_at_a_terminal() or os.environ.get("TERM") == "dumb":
        from war_client.plain.app import Plain

        return Plain(ascii_only, bell=not args.no_bell)
    from war_client.terminal.app import FullScreen

    return FullScreen(ascii_only, bell=not args.no_bell)
