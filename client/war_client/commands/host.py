"""The `war-host` command."""

import argparse
from contextlib import suppress
from pathlib import Path

from war_client.commands import console
from war_client.session.host_line import HostLine, NotRunning
from war_game.errors import BadInput
from war_protocol import host_commands, host_words
from war_shell import Failure, host_access
from war_shell.arguments import Parser
from war_shell.event_loop import run_loop
from war_shell.folders import expanded, usual_folder

EXAMPLES = """examples:
  war-host                                      the server's console
  war-host tournament league 5 products
  war-host --data-dir /var/lib/war export class.xlsx
  war-host import names.csv
"""


def main() -> None:
    words = "".join(f"  {line}\n" for line in console.HELP.splitlines())
    cli = Parser("war-host", "Command a server that is running on this computer.", f"words:\n{words}\n{EXAMPLES}")
    cli.add_argument("words", metavar="WORDS", nargs="*", help="one command; without it, each line of input is one")
    cli.add_argument("--data-dir", metavar="DIR", type=Path, help="as given to war-server or war-web")
    cli.run(lambda args: run_loop(command(args), reads_terminal=True))


async def command(args: argparse.Namespace) -> None:
    if not args.words:
        await console.serve_words(await find_server(args.data_dir))
    elif args.words == ["help"]:
        print(console.HELP)
    else:
        await _do_once(" ".join(args.words), args.data_dir)


async def _do_once(typed: str, data_dir: Path | None) -> None:
    try:
        errand = console.parse(typed)
    except host_words.NotACommand:
        raise BadInput(f"{typed[:40]!r} is not a whole command") from None
    answer = await (await find_server(data_dir)).ask(errand)
    if host_words.is_refusal(answer):
        raise Failure(host_words.spell(errand, answer))
    print(host_words.spell(errand, answer))


async def find_server(data_dir: Path | None) -> HostLine:
    """Find the one running server: either `war-server`, or the one that `war-web` has started."""
    if data_dir:
        own = web = expanded(data_dir)
    else:
        own, web = usual_folder() / "server", usual_folder() / "web"
    running = []
    for line in (HostLine(own, None if data_dir else web), HostLine(web / "server")):
        with suppress(NotRunning, host_access.NeverRan):
            await line.send(host_commands.Who())
            running.append(line)
    if not running:
        where = own if data_dir else f"{own} or {web}"
        raise Failure(f"No server answers for {where}. Start one, or give its --data-dir.")
    if len(running) > 1:
        raise Failure(f"Servers are running from {own} and from {web / 'server'}. Choose one with --data-dir.")
    return running[0]
