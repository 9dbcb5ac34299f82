"""The event loop of every command that uses the network."""

import asyncio
import gc
import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")
NETWORK_NAME_DELETED = 64
"""Windows' error number for a connection that was reset."""


def run_loop(main: Coroutine[Any, Any, T], reads_terminal: bool = False) -> T:
    """Run a coroutine, on uvloop where that is installed, which is everywhere but Windows.

    A command that `reads_terminal` gets asyncio's own loop. uvloop would leave the terminal non-blocking, even for the
    shell's next command.
    """
    factory: Callable[[], asyncio.AbstractEventLoop] | None = None
    if sys.platform != "win32" and not reads_terminal:
        with suppress(ImportError):
            from uvloop import new_event_loop as factory
    with asyncio.Runner(loop_factory=factory) as runner:
        on_loop_error(runner.get_loop(), runner.get_loop().default_exception_handler)
        return runner.run(main)


def on_loop_error(loop: asyncio.AbstractEventLoop, handle: Callable[[dict[str, Any]], object]) -> None:
    """Pass the loop's unhandled errors to `handle`, except those that only mean that a peer has disconnected."""

    def sift(_: object, context: dict[str, Any]) -> None:
        error = context.get("exception")
        if isinstance(error, OSError) and "._call_connection_lost(" in context["message"]:
            return  # Windows, on closing a socket that its peer has reset
        if _is_reset_while_accepting(context):
            return  # Windows again. `Acceptor` opens the port anew
        if error is ConnectionResetError:
            return  # aiofastnet, which reports the class itself when a peer leaves in mid-handshake
        handle(context)

    loop.set_exception_handler(sift)


def _is_reset_while_accepting(context: dict[str, Any]) -> bool:
    """Whether this is either of the two reports that asyncio makes when a caller resets as it is being accepted."""
    error = context.get("exception")
    is_reset = isinstance(error, ConnectionError) or getattr(error, "winerror", None) == NETWORK_NAME_DELETED
    return is_reset and (
        context["message"] == "Accept failed on a socket" or "accept_coro" in str(context.get("future"))
    )


def stop_signal() -> asyncio.Event:
    """Return an event that is set by Ctrl-C, or by any other signal that asks a server to stop."""
    loop, stopped = asyncio.get_running_loop(), asyncio.Event()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):  # not `loop.add_signal_handler`, which Windows lacks
        if hasattr(signal, name) and (name, signal.getsignal(getattr(signal, name))) != ("SIGHUP", signal.SIG_IGN):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stopped.set))
    return stopped


def collect_garbage_seldom() -> None:
    """Tune the collector for a program that has finished starting, and will now serve many connections."""
    gc.freeze()  # what is loaded by now lives for ever, so the collector need not visit it again
    gc.set_threshold(20_000, 1, 1)  # seldom, but then thoroughly, or closed connections would pile up
