"""The log file of a server or a gateway that we started."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import IO

from war_shell import Failure
from war_words import tr

LOG_BYTES = 1_000_000


class ServerLog(RotatingFileHandler):
    """A file that each run adds to. At `LOG_BYTES` it is renamed with `.1`, in place of the one before."""

    def __init__(self, path: Path) -> None:
        try:
            super().__init__(path, maxBytes=LOG_BYTES, backupCount=1, encoding="utf-8")
        except OSError as error:
            raise Failure(tr("Cannot write to {path}: {cause}.", path=path, cause=error.strerror)) from None

    def copy_from(self, output: IO[bytes]) -> None:
        """Write each line of the server's output until it ends, and then close the file."""
        with output:
            for line in output:
                self.handle(logging.makeLogRecord({"msg": line.decode("utf-8", "replace").rstrip()}))
        with suppress(OSError):
            self.close()

    def handleError(self, record: logging.LogRecord) -> None:
        """Drop a line that cannot be written. Python would print the error on the terminal, over the game."""
