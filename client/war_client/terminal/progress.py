"""A player's progress, as one long page that scrolls."""

from war_client.presenter.intents import Back, Intent
from war_client.presenter.progress_view import Cell, FactGrid, ProgressView
from war_client.terminal.boards import boards_height, draw_boards
from war_client.terminal.canvas import Box, Canvas
from war_client.terminal.page_kind import Hint, Scene
from war_client.terminal.player import with_picture
from war_words import tr, tr_as

CELL = 3
"""Columns for each cell of a grid."""
GAP = 2
STYLES: dict[Cell, str] = {"known": "good", "shaky": "badge", "missed": "back", "new": "faint", "none": "felt"}

Piece = tuple[str, str]
"""Some text, and its style."""
Line = list[Piece]


def draw_progress(canvas: Canvas, area: Box, page: ProgressView, scene: Scene) -> None:
    """Draw the title, and below it as much of the page as fits."""
    canvas.fill(area, "felt")
    canvas.centre(area, area.y, with_picture(canvas, page.picture, page.title), "gold")
    whole = _whole_page(canvas, area.width, page)
    room = area.height - 2
    canvas.overflow = max(0, whole.box.height - room)
    first = min(scene.scrolled, canvas.overflow)
    for y, row in enumerate(range(whole.box.height)[first : first + room], area.y + 1):
        canvas.text[y][area.x : area.right] = whole.text[row]
        canvas.style[y][area.x : area.right] = whole.style[row]
    if first < canvas.overflow:
        canvas.centre(area, area.bottom - 1, tr("↓ more"), "gold")


def _whole_page(screen: Canvas, width: int, page: ProgressView) -> Canvas:
    """Draw all that scrolls on a canvas of its own, which is as tall as that needs."""
    lines: list[Line] = [[(line, "felt")] for text in page.text for line in screen.wrap(text, width)]
    if page.practise_heading:
        lines += [[], [(page.practise_heading.text, "gold")]]
        lines += _flowed(screen, width, [[(fact, "name")] for fact in page.to_practise])
    key = [[(f" {symbol.sign} ", STYLES[symbol.cell]), (f" {symbol.meaning}", "felt")] for symbol in page.key]
    lines += [[], *_flowed(screen, width, key)]
    signs = {symbol.cell: symbol.sign for symbol in page.key}
    lines += _abreast(screen, width, [_grid_lines(screen, grid, signs) for grid in page.grids])
    boards = [page.days] if page.days else []
    below = Box(0, len(lines) + 1, width, boards_height(screen, boards, width))
    whole = Canvas(width, below.bottom, screen.ascii_only)
    whole.fill(whole.box, "felt")
    for y, line in enumerate(lines):
        x = (width - _width_of(screen, line)) // 2
        for text, style in line:
            x = whole.put(x, y, text, style)
    draw_boards(whole, below, boards, 0, "felt", "faint")
    return whole


def _grid_lines(screen: Canvas, grid: FactGrid, signs: dict[Cell, str]) -> list[Line]:
    numbers = [f"{number:>2} " for number in range(1, len(grid.rows) + 1)]
    lines = [[(screen.fit(grid.caption, CELL * (len(numbers) + 1)), "gold")], [(grid.tally, "faint")]]
    lines.append([(f" {grid.sign} ", "gold"), ("".join(numbers), "name")])
    for number, row in zip(numbers, grid.rows, strict=True):
        lines.append([(number, "name"), *((f" {signs.get(cell, ' ')} ", STYLES[cell]) for cell in row)])
    return lines


def _abreast(screen: Canvas, width: int, blocks: list[list[Line]]) -> list[Line]:
    """Set blocks of lines side by side, as many as fit, with an empty line above each row of them."""
    each = max((_width_of(screen, line) for block in blocks for line in block), default=0)
    across = max(1, (width + GAP) // (each + GAP))
    lines: list[Line] = []
    for first in range(0, len(blocks), across):
        row = blocks[first : first + across]
        lines.append([])
        for index in range(max(map(len, row))):
            parts = [block[index] if index < len(block) else [] for block in row]
            padded = [[*part, (" " * (each - _width_of(screen, part)), "felt")] for part in parts]
            lines += _flowed(screen, width, padded)
    return lines


def _flowed(screen: Canvas, width: int, parts: list[Line]) -> list[Line]:
    """Put parts on lines with a gap between them, and never break a line inside one."""
    lines: list[Line] = []
    for part in parts:
        if lines and _width_of(screen, lines[-1] + part) + GAP <= width:
            lines[-1] += [(" " * GAP, "felt"), *part]
        else:
            lines.append(list(part))
    return lines


def _width_of(screen: Canvas, line: Line) -> int:
    return sum(screen.width_of(text) for text, _ in line)


def progress_hints(_: ProgressView) -> list[Hint]:
    return [
        Hint("↑↓", tr_as("what a key does", "scroll"), "down"),
        Hint(tr_as("key", "Esc"), tr_as("what a key does", "back"), "escape"),
    ]


def progress_intent(view: int, _page: ProgressView, key: str, _typed: str) -> Intent | None:
    return Back(view) if key in ("escape", "enter", "q", "Q") else None
