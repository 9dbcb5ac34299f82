"""The host's console, in words for a person or in frames for the client that started this server."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from war_protocol import host_commands
from war_protocol.text import clean, fold
from war_protocol.wire import MAX_REQUEST, Reader, encode
from war_shell.stdin import read_stdin

HELP = "Type 'who' to list the players, or 'remove NAME' to take one off its table."
Obey = Callable[[host_commands.Command], host_commands.Answer]


def answer(obey: Obey, line: str) -> str:
    """Carry out a line, and return what to say."""
    verb, _, rest = clean(line).partition(" ")
    if fold(verb) == "who":
        lines = [f"{player.name} @{player.table}  {player.address or 'away'}" for player in _players(obey)]
        return "\n".join(lines) or "Nobody is seated."
    if fold(verb) == "remove" and rest:
        return _remove(obey, rest)
    return HELP


def _players(obey: Obey) -> list[host_commands.Player]:
    listed = obey(host_commands.Who())
    assert isinstance(listed, host_commands.Players)
    return listed.players


def _remove(obey: Obey, typed: str) -> str:
    players = _players(obey)
    found = [player for player in players if fold(typed) == fold(f"{player.name} @{player.table}")]
    found = found or [player for player in players if fold(typed) == fold(player.name)]
    if not found:
        return f"Nobody seated is called {typed}."
    if len(found) > 1:
        choices = " or ".join(f"'remove {player.name} @{player.table}'" for player in found)
        return f"Several are called that. Type {choices}."
    done = obey(host_commands.Remove(found[0].name, found[0].table))
    assert isinstance(done, host_commands.Done)
    return done.message


def serve_words(obey: Obey, on_end: Callable[[], object]) -> None:
    """Each answer ends with a blank line, so that a script can tell where."""
    loop = asyncio.get_running_loop()

    def take(line: str | None) -> None:
        if line is None:
            on_end()
        else:
            print(answer(obey, line), end="\n\n", flush=True)

    print(HELP, end="\n\n", flush=True)
    read_stdin(lambda line: loop.call_soon_threadsafe(take, line))


def tell_parent(message: host_commands.Answer) -> None:
    sys.stdout.buffer.write(encode(message))
    sys.stdout.buffer.flush()


def serve_frames(obey: Obey, on_end: Callable[[], object]) -> None:
    loop, reader = asyncio.get_running_loop(), Reader(host_commands.COMMANDS, MAX_REQUEST)

    def take(data: bytes) -> None:
        for command in filter(None, map(reader.decode, reader.frames(data))):
            tell_parent(obey(command))

    def read() -> None:
        with suppress(RuntimeError):  # the event loop has closed
            while data := os.read(0, MAX_REQUEST):
                loop.call_soon_threadsafe(take, data)
            loop.call_soon_threadsafe(on_end)

    threading.Thread(target=read, daemon=True).start()
