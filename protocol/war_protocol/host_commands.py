"""What a host can ask of a server, and its answers. The console's words and a hosting client both come down to these.

A client that starts `war-server --typed-console` exchanges them with it as frames, over standard input and output.
"""

from typing import get_args

from msgspec import Struct

from war_protocol.messages import Message


class Who(Message): ...


class Remove(Message):
    name: str
    table: str


class Started(Message):
    """The server's first word."""

    port: int
    lan: list[str]
    """The addresses that others should type."""
    fingerprint: str
    warning: str = ""


class Moved(Message):
    """Comes unasked, whenever those addresses change."""

    lan: list[str]


class Failed(Message):
    """Comes in place of `Started`."""

    message: str


class Player(Struct, frozen=True):
    name: str
    table: str
    address: str | None
    """None while the player is away."""


class Players(Message):
    players: list[Player]


class Done(Message):
    message: str


Command = Who | Remove
Answer = Started | Moved | Failed | Players | Done
COMMANDS: dict[str, type[Command]] = {kind.__struct_config__.tag: kind for kind in get_args(Command)}
ANSWERS: dict[str, type[Answer]] = {kind.__struct_config__.tag: kind for kind in get_args(Answer)}
