"""A grid of styled cells to draw on, which knows about wide characters and about where a click does something."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.utils import get_cwidth

from war_client.ascii_only import NO_ISOLATES, to_ascii
from war_client.presenter.intents import Intent


class Box(NamedTuple):
    """A rectangle of cells."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def centred(self, width: int, height: int) -> "Box":
        width, height = min(width, self.width), min(height, self.height)
        return Box(self.x + (self.width - width) // 2, self.y + (self.height - height) // 2, width, height)

    def inset(self, x: int, y: int = 0) -> "Box":
        return Box(self.x + x, self.y + y, self.width - 2 * x, self.height - 2 * y)


@lru_cache(maxsize=1024)  # every frame draws much the same cards and lines
def _split_into_cells(text: str) -> tuple[str, ...]:
    """Split text into cells. Isolates are dropped, since cutting or redrawing a line could part a pair of them."""
    cells: list[str] = []
    for char in text.translate(NO_ISOLATES):
        if width := get_cwidth(char):
            cells += [char, ""][:width]
        elif cells and char not in "\u200d\ufe0f":  # terminals disagree on how wide these make an emoji
            cells[-1 if cells[-1] else -2] += char
    return tuple(cells)


class Canvas:
    """The screen as a grid. A cell holds one character with any accents, or "" for the right half of a wide one."""

    def __init__(self, width: int, height: int, ascii_only: bool) -> None:
        self.box = Box(0, 0, width, height)
        self.ascii_only = ascii_only
        self.text = [[" "] * width for _ in range(height)]
        self.style = [[""] * width for _ in range(height)]
        self.buttons: list[tuple[Box, Intent | str]] = []  # a string is a key to press
        self.overflow = 0  # lines of a menu's text for which there was no room

    def cells(self, text: str) -> list[str]:
        text = to_ascii(text) if self.ascii_only and not text.isascii() else text
        return list(text if text.isascii() else _split_into_cells(text))

    def width_of(self, text: str) -> int:
        return len(self.cells(text))

    def fit(self, text: str, width: int) -> str:
        """Cut text to a width, ending it with an ellipsis if any was lost."""
        cells = self.cells(text)
        if len(cells) <= width:
            return text
        keep = max(0, width - 1)
        if cells[keep] == "":  # do not cut a wide character in half
            keep -= 1
        return "".join(cells[:keep]) + "…"

    def wrap(self, text: str, width: int) -> list[str]:
        lines = [""]
        for word in text.translate(NO_ISOLATES).split():
            if self.width_of(joined := f"{lines[-1]} {word}".lstrip()) <= width:
                lines[-1] = joined
                continue
            cells = self.cells(word)
            lines += ["".join(cells[at : at + width]) for at in range(0, len(cells), width)]
        return lines[1:] if len(lines) > 1 and not lines[0] else lines

    def put(self, x: int, y: int, text: str, style: str = "") -> int:
        """Write text, clipped to the canvas, and return the column after it."""
        cells = self.cells(text)
        end = x + len(cells)
        cells, x = cells[max(0, -x) : max(0, self.box.width - x)], max(0, x)
        if cells and 0 <= y < self.box.height:
            row, stop = self.text[y], x + len(cells)
            if row[x] == "":  # half of a wide character is about to be covered
                row[x - 1] = " "
            if row[stop : stop + 1] == [""]:
                row[stop] = " "
            row[x:stop], self.style[y][x:stop] = cells, [style] * len(cells)
        return end

    def centre(self, box: Box, y: int, text: str, style: str = "") -> None:
        text = self.fit(text, box.width)
        self.put(box.x + (box.width - self.width_of(text)) // 2, y, text, style)

    def fill(self, box: Box, style: str) -> None:
        for y in range(box.y, box.bottom):
            self.put(box.x, y, " " * box.width, style)

    def restyle(self, box: Box, changes: dict[str, str]) -> None:
        """Swap some styles for others in what has been drawn."""
        for row in self.style[box.y : box.bottom]:
            row[box.x : box.right] = [changes.get(style, style) for style in row[box.x : box.right]]

    def frame(self, box: Box, style: str, inside: str = " ") -> None:
        middle = box.width - 2
        self.put(box.x, box.y, f"╭{'─' * middle}╮", style)
        for y in range(box.y + 1, box.bottom - 1):
            self.put(box.x, y, f"│{inside * middle}│", style)
        self.put(box.x, box.bottom - 1, f"╰{'─' * middle}╯", style)

    def button_at(self, x: int, y: int) -> Intent | str | None:
        for box, meaning in reversed(self.buttons):
            if box.x <= x < box.right and box.y <= y < box.bottom:
                return meaning
        return None

    def line(self, y: int) -> StyleAndTextTuples:
        fragments: StyleAndTextTuples = []
        at, text = 0, self.text[y]
        for style, run in groupby(self.style[y]):
            end = at + len(list(run))
            fragments.append((style and f"class:{style}", "".join(text[at:end])))
            at = end
        return fragments
