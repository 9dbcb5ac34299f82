"""The server's listening socket, which turns callers away quietly when the process can open no more files."""

import errno
import logging
import math
import socket
import time
from contextlib import suppress
from typing import Any

OUT_OF_ROOM = errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM
WARN_EVERY = 60
"""The least number of seconds between two warnings."""


class Listener(socket.socket):
    """Takes over a listening socket, and hangs up on any caller for whom there is no file descriptor.

    aiofastnet would leave the caller waiting, and try again without pause, with two tracebacks each time.
    """

    def __init__(self, listening: socket.socket) -> None:
        super().__init__(listening.family, listening.type, listening.proto, listening.detach())
        self._spare = socket.socket()  # holds a descriptor, since hanging up on a caller takes one
        self._warned_at = -math.inf

    def accept(self) -> tuple[socket.socket, Any]:
        try:
            return super().accept()
        except OSError as error:
            if error.errno not in OUT_OF_ROOM:
                raise
            self._warn(error)
            self._turn_one_away()
            raise BlockingIOError from None  # as if nobody had called

    def _warn(self, error: OSError) -> None:
        if time.monotonic() - self._warned_at >= WARN_EVERY:
            self._warned_at = time.monotonic()
            logging.getLogger("war").warning(f"Turning new connections away: {error.strerror}. Matches go on.")

    def _turn_one_away(self) -> None:
        self._spare.close()
        with suppress(OSError):
            super().accept()[0].close()
        with suppress(OSError):
            self._spare = socket.socket()

    def close(self) -> None:
        self._spare.close()
        super().close()
