"""The host's console, in words, and what this server tells the client that started it."""

import asyncio
import logging
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from war_game.errors import BadInput
from war_host import errands
from war_protocol import host_commands, host_words
from war_protocol.text import Address
from war_protocol.wire import encode
from war_shell import Failure
from war_shell.stdin import read_stdin

log = logging.getLogger("war")

Obey = Callable[[host_commands.Command, Callable[[host_commands.Answer], object]], None]


Background = Callable[[Callable[[], object], Callable[[object], None]], None]
"""Runs slow work, and then calls back with its result, or with the exception that it raised."""


class Console:
    """Carries out typed lines. `address` says where players join, for sign-in cards."""

    def __init__(self, obey: Obey, background: Background, address: Callable[[], str]) -> None:
        self._obey = obey
        self._background = background
        self._address = address

    def take_line(self, line: str, say: Callable[[str], object]) -> None:
        """Carry out one typed line, and `say` what came of it."""
        try:
            errand = host_words.parse(line)
        except BadInput as error:
            say(str(error))
            return
        steps = errands.steps_of(errand, self._address)

        def go_on(result: object) -> None:
            try:
                step = steps.throw(result) if isinstance(result, Exception) else steps.send(result)
            except StopIteration as end:
                say(host_words.spell(errand, end.value))
            except (Failure, BadInput) as error:
                say(str(error))
            except Exception:  # the lines after this one are waiting for its answer
                log.exception("A command met a bug. Please report this.")
                say("That could not be done. The log says why.")
            else:
                if callable(step):
                    self._background(step, go_on)
                else:
                    self._obey(step, go_on)

        go_on(None)


def _in_a_thread(work: Callable[[], object], then: Callable[[object], None]) -> None:
    running = asyncio.get_running_loop().run_in_executor(None, work)
    running.add_done_callback(lambda done: then(done.exception() or done.result()))


def invitations(addresses: list[Address]) -> list[str]:
    return [f"Others join with: war-client {address}" for address in addresses]


def invite(addresses: list[Address]) -> None:
    with suppress(OSError):  # a script may have read the first line, and closed the pipe
        for line in invitations(addresses):
            print(line, flush=True)


def serve_words(obey: Obey, address: Callable[[], str], on_end: Callable[[], object]) -> None:
    """Carry out the lines of standard input. Each answer ends with a blank line, so that a script can tell where.

    A line waits for the answer to the one before, or an export would show what a later `reset` has left.
    """
    loop, lines = asyncio.get_running_loop(), deque[str | None]()

    def obey_in_turn(command: host_commands.Command, reply: Callable[[host_commands.Answer], object]) -> None:
        """Let the loop serve matches between the many commands of one line."""
        loop.call_soon(obey, command, reply)

    console = Console(obey_in_turn, _in_a_thread, address)

    def arrived(line: str | None) -> None:
        lines.append(line)
        if len(lines) == 1:
            take_next()

    def take_next() -> None:
        if (line := lines[0]) is None:
            on_end()
        else:
            console.take_line(line, answered)

    def answered(text: str) -> None:
        say(text)
        lines.popleft()
        if lines:
            loop.call_soon(take_next)

    def say(text: str) -> None:
        with suppress(OSError):
            print(text, end="\n\n", flush=True)

    say(host_words.HINT)
    read_stdin(lambda line: loop.call_soon_threadsafe(arrived, line))


def tell_parent(message: host_commands.ToParent) -> None:
    with suppress(OSError):  # it has gone, and we are about to hear of that
        sys.stdout.buffer.write(encode(message))
        sys.stdout.buffer.flush()


def move_parent(addresses: list[Address]) -> None:
    tell_parent(host_commands.Moved([str(address) for address in addresses]))


def watch_parent(on_end: Callable[[], object]) -> None:
    """Call `on_end` when the parent has gone. It writes nothing, so any news from standard input means that."""
    loop = asyncio.get_running_loop()
    read_stdin(lambda _: loop.call_soon_threadsafe(on_end))
