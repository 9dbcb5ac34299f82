"""What passes between a strategy's process and whoever started it: frames over pipes, and a few shared numbers."""

import mmap
import sys
from typing import IO, Annotated, TypeVar

from msgspec import Meta, Struct

from war_client.bots.brain import Turn
from war_game.events import Choice, Count
from war_protocol.wire import encode, unpack

T = TypeVar("T")
MAX_FRAME = 64 * 2**20
Line = Annotated[str, Meta(max_length=2000)]
CALLS, BUSY, PID = range(3)
"""The shared numbers: calls of the strategy so far; whether it is in one; and the process's own id."""
PROGRESS_SIZE = 24


class Load(Struct):
    path: bytes
    seed: bytes
    """For the `random` module and NumPy. With none, they are left alone."""
    most_printed: int
    """In characters, or 0 for no limit."""
    deadman: float
    """Seconds without progress after which the process ends itself, in case nobody is left to do it."""


class Found(Struct):
    name: Line
    sees: bool
    near_misses: list[Line]


class Loaded(Struct):
    strategies: list[Found] = []
    error: Line = ""


class Request(Struct, array_like=True):
    name: str
    turns: list[Turn]
    list_imports: bool = False


class Reply(Struct, array_like=True):
    choices: list[Choice]
    errors: Count
    faults: list[Line]
    imports: list[bytes]


def send(pipe: IO[bytes], message: Struct) -> None:
    pipe.write(encode(message))
    pipe.flush()


def receive(pipe: IO[bytes], kind: type[T]) -> T:
    """Raises EOFError if the other end has gone, and ValueError if it has sent something else."""
    if len(header := pipe.read(4)) < 4:
        raise EOFError
    if (size := int.from_bytes(header)) > MAX_FRAME:
        raise ValueError("too long a frame")
    return unpack(pipe.read(size), kind)


def open_progress(handle: str) -> memoryview:
    """Windows shares memory by a name, and the others by an inherited file."""
    if sys.platform == "win32":
        return memoryview(mmap.mmap(-1, PROGRESS_SIZE, tagname=handle)).cast("Q")
    return memoryview(mmap.mmap(int(handle), PROGRESS_SIZE)).cast("Q")
