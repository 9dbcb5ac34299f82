"""Lines of standard input, read beside an event loop."""

import asyncio
import signal
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import suppress


def read_stdin(on_line: Callable[[str | None], object]) -> None:
    """Call `on_line` with each line of standard input, then with None. It uses a thread, as Windows requires."""
    if sys.platform != "win32":
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # in the background, a read then fails instead of stopping us

    encoding = sys.stdin.encoding if sys.stdin else None

    def read() -> None:
        # A stream of our own, since a thread blocked inside `sys.stdin` would hold its lock at exit.
        with suppress(RuntimeError):  # the event loop has closed
            with suppress(OSError), open(0, encoding=encoding, errors="replace", closefd=False) as stdin:
                while line := stdin.readline(4096):
                    on_line(line)
            on_line(None)

    threading.Thread(target=read, daemon=True).start()


async def typed_lines() -> AsyncIterator[str | None]:
    """Yield each line of standard input, and then None. An endless pipe is read no faster than it is used."""
    loop = asyncio.get_running_loop()
    typed = asyncio.Queue[str | None]()
    wanted = threading.Semaphore(0)

    def offer(line: str | None) -> None:
        wanted.acquire()
        loop.call_soon_threadsafe(typed.put_nowait, line)

    read_stdin(offer)
    line: str | None = ""
    while line is not None:
        wanted.release()
        yield (line := await typed.get())
