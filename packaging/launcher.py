"""The download's one program, `War`. It runs any of the usual commands, and hosts for phones when it is given none."""

import os
import runpy
import sys
from contextlib import suppress
from importlib import import_module

from war_game import __version__
from war_game.errors import BadInput, pick

COMMANDS = {
    "client": "war_client.commands.client",
    "server": "war_server.cli",
    "web": "war_client.commands.web",
    "host": "war_client.commands.host",
    "bot": "war_client.commands.bot",
    "sim": "war_sim.command",
}
HELP = """\
usage: War [COMMAND] [OPTIONS]

With no command, War hosts a game for phones and opens the host's page. It then takes the options of War web.

commands, each of which has a --help:
  client     play in this terminal
  server     run a server for terminals and bots
  web        let people play in a browser
  host       command a server that is running on this computer
  bot        seat a bot at a table
  sim        play many matches, to measure a strategy or a rule

The manual is in the folder Manual. Wherever it or War says war-client,
type War client, and likewise for the others."""


def main() -> None:
    match sys.argv[1:]:
        case []:
            host_from_a_double_click()
        case ["-P", "-m", module, *arguments]:
            run_module(module, arguments)
        case ["-P", "-B", "-m", module, *arguments]:
            sys.dont_write_bytecode = True
            run_module(module, arguments)
        case ["-h" | "--help" | "help"]:
            print(HELP)
        case ["--version"]:
            print(f"War {__version__}")
        case [option, *_] if option.startswith("-"):
            run_command("web", ["--open", *sys.argv[1:]])
        case [command, *arguments]:
            run_command(command, arguments)


def host_from_a_double_click() -> None:
    """Host for phones. If that fails, keep the window open, since it would close before the reason could be read."""
    try:
        run_command("web", ["--open"])
    except SystemExit as ending:
        if ending.code and sys.stdin and sys.stdin.isatty():
            with suppress(EOFError, KeyboardInterrupt):
                input("Press Enter to close this window.")
        raise


def run_command(typed: str, arguments: list[str]) -> None:
    try:
        name = pick("command", typed.lower().removeprefix("war-"), COMMANDS)
    except BadInput as error:
        print(f"War: {error} See --help.", file=sys.stderr)
        sys.exit(2)
    sys.argv = [f"war-{name}", *arguments]
    import_module(COMMANDS[name]).main()


def run_module(module: str, arguments: list[str]) -> None:
    """Act as Python, which War starts to run a server, a worker or a browser. Here, this program is Python."""
    if module == "webbrowser" and sys.platform == "linux":  # the browser needs the system's libraries, and not ours
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    sys.argv = [module, *arguments]
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main()
