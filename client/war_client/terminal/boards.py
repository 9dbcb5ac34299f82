"""Boards of figures: side by side if they fit, and cut to the rows that there is room for."""

from collections.abc import Sequence

from war_client.presenter.view import Board
from war_client.terminal.canvas import Box, Canvas
from war_words import tr

GAP = 3
"""Columns between two boards."""
HEAD = 2
"""Lines that a board's caption and headings take."""
LEAST_NAME = 7
"""The narrowest that a column is squeezed to."""


def boards_height(canvas: Canvas, boards: Sequence[Board], width: int) -> int:
    """Count the lines needed to show every row of the boards."""
    heights = [HEAD + len(board.rows) for board in boards]
    return max(heights, default=0) if _fit_abreast(canvas, boards, width) else sum(heights)


def draw_boards(canvas: Canvas, box: Box, boards: Sequence[Board], scrolled: int, base: str, quiet: str) -> None:
    for board, place in zip(boards, _places(canvas, box, boards), strict=True):
        room, widths = place.height - HEAD, _column_widths(canvas, board, place.width)
        if room < 1:
            continue
        hidden = max(0, len(board.rows) - room)
        canvas.overflow = max(canvas.overflow, hidden)
        first = min(scrolled, hidden)
        canvas.centre(place, place.y, board.caption + "  " + tr("↓ more") if first < hidden else board.caption, base)
        lines = [(board.headings, quiet)]
        lines += [(board.rows[at], "badge" if at == board.yours else base) for at in board.in_sight(room, first)]
        left = place.centred(_total(widths), 1).x
        for y, (row, style) in enumerate(lines, place.y + 1):
            cells = [_pad(canvas, row[at], width, bool(board.figure_names[at])) for at, width in enumerate(widths)]
            canvas.put(left, y, " ".join(cells), style)


def _places(canvas: Canvas, box: Box, boards: Sequence[Board]) -> list[Box]:
    count = len(boards)
    if count and _fit_abreast(canvas, boards, box.width):
        width = _share(box.width, count)
        return [box._replace(x=box.x + index * (width + GAP), width=width) for index in range(count)]
    places, y = [], box.y
    for index, board in enumerate(boards):
        later = sum(HEAD + len(each.rows) for each in boards[index + 1 :])
        height = min(HEAD + len(board.rows), max((box.bottom - y) // (count - index), box.bottom - y - later))
        places.append(box._replace(y=y, height=height))
        y += height
    return places


def _share(width: int, count: int) -> int:
    return (width + GAP) // count - GAP


def _fit_abreast(canvas: Canvas, boards: Sequence[Board], width: int) -> bool:
    return all(_total(_column_widths(canvas, board, 0)) <= _share(width, len(boards)) for board in boards)


def _total(widths: list[int]) -> int:
    return sum(widths) + len(widths) - 1


def _column_widths(canvas: Canvas, board: Board, room: int) -> list[int]:
    """Measure the columns, then narrow the widest until they fit in `room` or are down to `LEAST_NAME`."""
    columns = zip(board.headings, *board.rows, strict=True)
    widths = [max(canvas.width_of(text) for text in column) for column in columns]
    while _total(widths) > room and max(widths) > LEAST_NAME:
        widths[widths.index(max(widths))] -= 1
    return widths


def _pad(canvas: Canvas, text: str, width: int, to_the_right: bool) -> str:
    text = canvas.fit(text, width)
    padding = " " * (width - canvas.width_of(text))
    return padding + text if to_the_right else text + padding
