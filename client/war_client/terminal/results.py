"""The end of a match: places, highlights, wins at this table, and a chart of how it went."""

from collections.abc import Sequence
from itertools import pairwise

from war_client.presenter.results_view import Chart, Placing, ResultsView
from war_client.terminal.canvas import Box, Canvas
from war_client.terminal.player import with_picture

MARKS = "•◆▲■"
"""A mark for each seat, so that the chart does not rely on colour."""
MARK_EVERY = 12
LEAST_PRINT = 2
"""Lines kept for the verdict and the match's code, however many players there are."""
LEAST_CHART = 5
"""The fewest lines in which a chart can be read."""
OTHER_COLUMNS = 25
"""The width of a player's line, apart from their name and their count."""
STEP = 2
"""Columns between the points of a line. Any closer, and its corners run together."""


def draw_results(canvas: Canvas, box: Box, results: ResultsView) -> None:
    """Draw the ending. When lines are short the chart goes first, then the facts, and then the highlights."""
    gap = 1 if box.height > 16 else 0
    box = box.inset(2).centred(100, 28)
    y = box.y + gap
    canvas.centre(box, y, f"  ★  {with_picture(canvas, results.picture, results.headline)}  ★  ", "badge")
    y += 1 + gap
    practice = _practice_lines(canvas, results, box.width)
    has_room = y + 2 * len(results.placings) + len(practice) + LEAST_PRINT <= box.bottom
    y = _draw_placings(canvas, box, y, results.placings, with_highlights=has_room)
    for part in practice:
        canvas.centre(box, y, part, "gold")
        y += 1
    texts = [(fact, "felt") for fact in results.facts]
    texts += [(results.tally, "gold"), (results.verdict, "faint" if results.verified else "alarm")]
    texts.append((results.code, "faint"))
    lines = [(line, style) for text, style in texts if text for line in canvas.wrap(text, box.width)[:3]]
    lines = lines[max(0, len(lines) - (box.bottom - y)) :]  # the verdict and the code are always shown
    bottom = box.bottom - len(lines)
    for row, (line, style) in enumerate(lines, bottom):
        canvas.centre(box, row, line, style)
    if bottom - y - gap >= LEAST_CHART and results.chart:
        _draw_chart(canvas, Box(box.x, y + gap, box.width, bottom - y - gap), results.chart)


def _draw_placings(canvas: Canvas, box: Box, y: int, placings: Sequence[Placing], with_highlights: bool) -> int:
    """Draw each player's line, with their highlight under it. Return the row after the last."""
    names = [with_picture(canvas, placing.animal, placing.name) for placing in placings]
    count_width = max(canvas.width_of(placing.count_text) for placing in placings)
    name_width = min(20, max(map(canvas.width_of, names)), box.width - count_width - OTHER_COLUMNS)
    left = box.x + max(0, (box.width - name_width - count_width - OTHER_COLUMNS) // 2)
    for placing, name in zip(placings, names, strict=True):
        indent = canvas.put(left, y, f"{placing.place}  ", "name")
        canvas.put(indent, y, f"{MARKS[placing.seat]} {canvas.fit(name, name_width)}", f"seat{placing.seat}")
        x = canvas.put(indent + name_width + 4, y, placing.count_text.rjust(count_width), "felt")
        wins = placing.wins_text if placing.has_left else placing.stars
        canvas.put(x + 2, y, f"{wins:5} {placing.rematch_text}", "gold")
        y += 1
        if placing.highlight and with_highlights:
            highlight = with_picture(canvas, placing.highlight_picture, placing.highlight)
            canvas.put(indent + 2, y, canvas.fit(highlight, box.right - indent - 2), "felt")
            y += 1
    return y


def _practice_lines(canvas: Canvas, results: ResultsView, width: int) -> list[str]:
    """Wrap how the sums went, and the facts to practise after it, keeping each fact whole."""
    lines = [line for text in results.practice for line in canvas.wrap(text, width)]
    for index, fact in enumerate(results.to_practise):
        separator = ", " if index else " "
        if canvas.width_of(joined := lines[-1] + separator + fact) <= width:
            lines[-1] = joined
        else:
            lines.append(fact)
    return lines


def _draw_chart(canvas: Canvas, box: Box, chart: Chart) -> None:
    columns, rows = box.width - 6, box.height - 1
    steps = (columns - 1) // STEP
    points = [chart.samples[(len(chart.samples) - 1) * (column // STEP) // steps] for column in range(columns)]
    bottom = min(map(min, points))
    top = max(bottom + 1, *map(max, points))
    for row in range(rows):
        label = top if row == 0 else bottom if row == rows - 1 else ""
        canvas.put(box.x, box.y + row, f"{label:>4} │"[-6:], "faint")
    axis = f"╰ {chart.title} ".ljust(columns - len(chart.axis), "─") + f" {chart.axis}"
    canvas.put(box.x + 5, box.y + rows, axis, "faint")
    lines = {}
    for seat, counts in enumerate(zip(*points, strict=True)):
        shown = list(counts)
        while chart.zero_is_out and shown[-2:] == [0, 0]:
            shown.pop()
        lines[seat] = [box.y + rows - 1 - round((count - bottom) / (top - bottom) * (rows - 1)) for count in shown]
    for seat, ys in reversed(lines.items()):
        _draw_line(canvas, box.x + 6, ys, f"seat{seat}")
    for seat, ys in lines.items():
        for column in (*range(3 * seat, len(ys) - 3, MARK_EVERY), len(ys) - 1):
            canvas.put(box.x + 6 + column, ys[column], MARKS[seat], f"seat{seat}")


def _draw_line(canvas: Canvas, left: int, ys: list[int], style: str) -> None:
    for x, (before, y) in enumerate(pairwise([ys[0], *ys]), left):
        for between in range(min(before, y) + 1, max(before, y)):
            canvas.put(x, between, "│", style)
        if y == before:
            canvas.put(x, y, "─", style)
        else:
            canvas.put(x, before, "╯" if y < before else "╮", style)
            canvas.put(x, y, "╭" if y < before else "╰", style)
