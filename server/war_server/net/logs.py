"""The server's log, on standard error."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import QueueHandler, QueueListener
from queue import Full, Queue

MOST_WAITING = 10_000
"""The most log lines that may wait for a blocked terminal. Further lines are dropped."""


class _DroppingQueueHandler(QueueHandler):
    def enqueue(self, record: logging.LogRecord) -> None:
        with suppress(Full):
            super().enqueue(record)


@contextmanager
def kept() -> Iterator[None]:
    """Send the log to standard error, and on the way out wait for its last lines to be written.

    A terminal is written to from a thread, because Ctrl-S, or selecting text on Windows, blocks the writer.
    """
    handler: logging.Handler = logging.StreamHandler()
    lines: Queue[logging.LogRecord] = Queue(MOST_WAITING)
    if sys.stderr and sys.stderr.isatty():
        QueueListener(lines, handler).start()
        handler = _DroppingQueueHandler(lines)
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S", handlers=[handler])
    logging.getLogger("war").setLevel(logging.INFO)
    try:
        yield
    finally:
        lines.join()
