"""Reading a command's arguments, and ending it with the right exit status."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from war_game import __version__
from war_game.errors import BadInput
from war_shell import Failure

_READER_GONE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
"""The errors from writing to a pipe that its reader, such as `head`, has closed."""


class Parser(argparse.ArgumentParser):
    """An argument parser that also runs its command. Bad arguments exit 2, and a Failure exits 1."""

    def __init__(self, prog: str, description: str, epilog: str) -> None:
        super().__init__(prog, None, description, epilog, formatter_class=argparse.RawDescriptionHelpFormatter)
        self.add_argument("--version", action="version", version=f"{prog} {__version__}")
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")  # a name in any script must not crash a narrow encoding

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message.rstrip('.')}{'' if message.endswith('?') else '.'} See --help.\n")

    def fail(self, message: str) -> NoReturn:
        self.exit(1, f"{self.prog}: {message}\n")

    def run(self, command: Callable[[argparse.Namespace], object]) -> None:
        """Call the command with the parsed arguments, and turn its errors into a sentence and an exit status."""
        try:
            command(self.parse_args())
            sys.stdout.flush()
        except BadInput as error:
            self.error(str(error))
        except Failure as error:
            self.fail(str(error))
        except KeyboardInterrupt:
            self.exit(130)
        except OSError as error:
            if error.errno not in _READER_GONE or error.filename:
                raise
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            self.exit(1)


def number(kind: Callable[[str], float], least: float, most: float) -> Callable[[str], float]:
    """Make an argparse type for a number in a range. Whole numbers may have commas, as in 100,000."""

    def parse(typed: str) -> float:
        with suppress(ValueError):
            groups = typed.strip().split(",")
            grouped = kind is int and all(len(group) == 3 for group in groups[1:])
            if least <= (value := kind("".join(groups) if grouped else typed)) <= most:
                return value
        wanted = "a whole number" if kind is int else "a number"
        raise argparse.ArgumentTypeError(f"{typed[:40]!r} is not {wanted} from {least:,} to {most:,}")

    return parse
