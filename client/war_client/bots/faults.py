"""Saying where a user's strategy went wrong, once for each place."""

import traceback
from collections.abc import Callable
from pathlib import Path

from war_game.errors import IllegalMove
from war_protocol.text import clean


def describe(error: BaseException) -> str:
    what = str(error) if isinstance(error, IllegalMove) else f"{type(error).__name__}: {getattr(error, 'msg', error)}"
    return clean(what, limit=1000)


def place_of(fault: str) -> str:
    """The file and line with which the description of a fault begins."""
    return fault.partition(": ")[0]


def explain(error: BaseException, file: str, line: int | None = None) -> str:
    """Describe an error in one line, with the last place in `file`, or in a file beside it, that it passed through."""
    folder = Path(file).parent
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if Path(frame.filename).parent == folder]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        file, line = error.filename, error.lineno
    elif frames:
        file, line = frames[-1].filename, frames[-1].lineno
    what = describe(error)
    return clean(f"{file}, line {line}: {what}" if line else f"{file}: {what}", limit=1000)


class Faults:
    """A `Report` that counts every fault, and tells `warn` of the first at each place."""

    def __init__(self, warn: Callable[[str], object]) -> None:
        self.warn = warn
        self.count = 0
        self.file = ""  # the user's, once it is known. A method may be inherited from another
        self._places: set[str] = set()

    def __call__(self, error: BaseException, method: Callable[..., object]) -> None:
        self.count += 1
        code = getattr(method, "__code__", None)
        if code and Path(code.co_filename).parent == Path(self.file or code.co_filename).parent:
            fault = explain(error, code.co_filename, code.co_firstlineno)
        else:
            fault = explain(error, self.file or "a strategy")
        self.add(f"{fault.rstrip('.')}. The default move is made instead.")

    def add(self, fault: str) -> None:
        """Warn of a fault, unless one has been reported at the same file and line."""
        place = place_of(fault)
        if place not in self._places:
            self._places.add(place)
            self.warn(fault)
