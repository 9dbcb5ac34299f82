"""The host's console, in words for a person or in frames for the client that started this server."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from war_game.errors import BadInput
from war_protocol import host_commands, host_words
from war_protocol.text import Address
from war_protocol.wire import MAX_REQUEST, Reader, encode
from war_shell import Failure, spreadsheet
from war_shell.stdin import read_stdin

Obey = Callable[[host_commands.Command, Callable[[host_commands.Answer], object]], None]


def take_line(obey: Obey, line: str, say: Callable[[str], object]) -> None:
    """Carry out a line. Whatever it is, its answer comes after those of the lines before."""
    try:
        command = host_words.parse(line)
    except BadInput as error:
        advice = str(error)
        obey(host_commands.Who(), lambda _: say(advice))
        return

    def answered(answer: host_commands.Answer) -> None:
        try:
            if isinstance(answer, host_commands.Sheet):
                spreadsheet.save(host_words.file_named(line), answer.csv)
            say(host_words.spell(command, answer))
        except (Failure, BadInput) as error:
            say(str(error))

    obey(command, answered)


def invitations(addresses: list[Address]) -> list[str]:
    return [f"Others join with: war-client {address}" for address in addresses]


def invite(addresses: list[Address]) -> None:
    with suppress(OSError):  # a script may have read the first line, and closed the pipe
        for line in invitations(addresses):
            print(line, flush=True)


def serve_words(obey: Obey, on_end: Callable[[], object]) -> None:
    """Each answer ends with a blank line, so that a script can tell where."""
    loop = asyncio.get_running_loop()

    def take(line: str | None) -> None:
        if line is None:
            on_end()
        else:
            take_line(obey, line, say)

    def say(text: str) -> None:
        with suppress(OSError):
            print(text, end="\n\n", flush=True)

    say(host_words.HINT)
    read_stdin(lambda line: loop.call_soon_threadsafe(take, line))


def tell_parent(message: host_commands.ToParent) -> None:
    with suppress(OSError):  # it has gone, and we are about to hear of that
        sys.stdout.buffer.write(encode(message))
        sys.stdout.buffer.flush()


def move_parent(addresses: list[Address]) -> None:
    tell_parent(host_commands.Moved([str(address) for address in addresses]))


def serve_frames(obey: Obey, on_end: Callable[[], object]) -> None:
    loop, reader = asyncio.get_running_loop(), Reader(host_commands.COMMANDS, MAX_REQUEST)

    def take(data: bytes) -> None:
        for command in filter(None, map(reader.decode, reader.frames(data))):
            obey(command, tell_parent)

    def read() -> None:
        with suppress(RuntimeError):  # the event loop has closed
            while data := os.read(0, MAX_REQUEST):
                loop.call_soon_threadsafe(take, data)
            loop.call_soon_threadsafe(on_end)

    threading.Thread(target=read, daemon=True).start()
