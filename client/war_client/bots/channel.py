"""What passes between a strategy's process and whoever started it: frames over pipes, and a few shared numbers."""

import mmap
import sys
from typing import IO, Annotated, TypeVar

from msgspec import Meta, Struct

from war_client.bots.brain import MatchUpdate
from war_game.events import Choice, Count
from war_protocol.wire import encode, unpack

T = TypeVar("T")
MAX_FRAME = 64 * 2**20
Line = Annotated[str, Meta(max_length=2000)]
CALLS, BUSY, PID = range(3)
"""Indexes of the shared numbers: calls of the strategy so far, whether it is in one now, and the process's id."""
PROGRESS_SIZE = 24


class Load(Struct):
    """The first message to a strategy's process: which file to run, and how."""

    path: bytes
    seed: bytes
    """The seed for the `random` module and NumPy. If it is empty, they are not seeded."""
    most_printed: int
    """How many characters the strategy may print, or 0 for no limit."""
    give_up_after: float
    """Seconds without progress after which the process ends itself, in case nobody is left to do it."""


class Found(Struct):
    """A strategy class in the file. `sees` is whether it wants every reveal, and `near_misses` hint at typos."""

    name: Line
    sees: bool
    near_misses: list[Line]
    does_maths: bool = False


class Loaded(Struct):
    """The answer to `Load`: the file's strategies, or why it cannot be used."""

    strategies: list[Found] = []
    error: Line = ""


class ThinkRequest(Struct, array_like=True):
    """A batch of updates for the strategy class with this name."""

    name: str
    updates: list[MatchUpdate]
    list_imports: bool = False


class ThinkReply(Struct, array_like=True):
    """The answer to a `ThinkRequest`: a choice for each update, and what has gone wrong since the last reply."""

    choices: list[Choice]
    errors: Count
    faults: list[Line]
    imports: list[bytes]
    failures: list[tuple[int, Line]] = []  # the matches in which an error cost a move


def send(pipe: IO[bytes], message: Struct) -> None:
    pipe.write(encode(message))
    pipe.flush()


def receive(pipe: IO[bytes], kind: type[T]) -> T:
    """Read one message. Raises EOFError if the other end has gone, and ValueError if it has sent something else."""
    if len(header := pipe.read(4)) < 4:
        raise EOFError
    if (size := int.from_bytes(header)) > MAX_FRAME:
        raise ValueError("too long a frame")
    return unpack(pipe.read(size), kind)


def open_progress(handle: str) -> memoryview:
    """Map the shared numbers into memory. The handle is a name on Windows, and an inherited file's number elsewhere."""
    if sys.platform == "win32":
        return memoryview(mmap.mmap(-1, PROGRESS_SIZE, tagname=handle)).cast("Q")
    return memoryview(mmap.mmap(int(handle), PROGRESS_SIZE)).cast("Q")
