"""The host's console, in words for a person or in frames for the client that started this server."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from war_protocol import host_commands
from war_protocol.names import alike
from war_protocol.text import Address, clean, fold
from war_protocol.wire import MAX_REQUEST, Reader, encode
from war_shell.stdin import read_stdin

HELP = "Type 'who' to list the players, or 'remove NAME' to take one off its table."
Obey = Callable[[host_commands.Command], host_commands.Answer]


def answer(obey: Obey, line: str) -> str:
    """Carry out a line, and return what to say."""
    first_word, _, rest = clean(line).partition(" ")
    verb, _, table = first_word.partition("@")
    if fold(verb) == "who":
        lines = [f"{player.name} @{player.table}  {player.address or 'away'}" for player in _players(obey)]
        return "\n".join(lines) or "Nobody is seated."
    if fold(verb) == "remove" and rest:
        return _remove(obey, rest, table)
    return HELP


def _players(obey: Obey) -> list[host_commands.Player]:
    listed = obey(host_commands.Who())
    assert isinstance(listed, host_commands.Players)
    return listed.players


def _meant(players: list[host_commands.Player], typed: str, table: str) -> list[host_commands.Player]:
    """Everyone whom the host could mean. A name can imitate `NAME @TABLE`, but not a table that came before it."""
    if not table:
        return [one for one in players if alike(typed, one.name) or alike(typed, f"{one.name} @{one.table}")]
    there = [one for one in players if fold(table) == fold(one.table)]
    return [one for one in there if typed == one.name] or [one for one in there if alike(typed, one.name)]


def _remove(obey: Obey, typed: str, table: str) -> str:
    found = _meant(_players(obey), typed, table)
    if not found:
        return f"Nobody {f'at table {table}' if table else 'seated'} is called {typed}."
    if len(found) > 1:
        choices = [f"  remove@{player.table} {player.name}" for player in found]
        return "\n".join(["Several players fit that, so nobody was removed. Type one of these:", *choices])
    done = obey(host_commands.Remove(found[0].name, found[0].table))
    assert isinstance(done, host_commands.Done)
    return done.message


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
            print(answer(obey, line), end="\n\n", flush=True)

    print(HELP, end="\n\n", flush=True)
    read_stdin(lambda line: loop.call_soon_threadsafe(take, line))


def tell_parent(message: host_commands.Answer) -> None:
    sys.stdout.buffer.write(encode(message))
    sys.stdout.buffer.flush()


def move_parent(addresses: list[Address]) -> None:
    tell_parent(host_commands.Moved([str(address) for address in addresses]))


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
