"""The end of a match: places, the running score, and a chart of how it went."""

from collections.abc import Sequence

from war_client.terminal.canvas import Box, Canvas
from war_client.ui import words
from war_client.ui.scene import Ending, Scene
from war_game.events import Reveal

MARKS = "•◆▲■"
"""One for each seat, so that the chart does not rely on colour."""


def draw_results(canvas: Canvas, box: Box, scene: Scene, ending: Ending) -> None:
    result, wins, roomy = ending.result, scene.wins(), box.height > 14
    box = box.inset(2).centred(100, 28)
    y = box.y + roomy
    canvas.centre(box, y, f"  ★  {words.headline(result, scene.names, scene.you)}  ★  ", "badge")
    facts = [(words.summary(result), "felt"), (words.biggest_war(ending.history, scene.names), "felt")]
    facts.append((ending.verdict, "alarm" if ending.problems else "faint"))
    lines = [(line, style) for text, style in facts if text for line in canvas.wrap(text, box.width)[:3]]
    y += 1 + roomy
    agreed = {seat.name for seat in scene.table.seats if seat.ready} if scene.table else set()
    width = min(20, max(len(canvas.cells(name)) for name in scene.names))
    for seat in sorted(range(len(scene.names)), key=result.places.__getitem__):
        name = scene.names[seat]
        x = canvas.put(box.x + max(0, (box.width - width - 38) // 2), y, f"{words.place(result, seat)}  ", "name")
        canvas.put(x, y, f"{MARKS[seat]} {canvas.fit(name, width)}", f"seat{seat}")
        held = words.counted(result.counts[seat], words.unit(scene.rules))
        score = words.counted(wins[name], "win") if name in wins else "left" * bool(scene.table)
        x = canvas.put(x + width + 2, y, f"{held:>11}  {score:7}", "felt")
        canvas.put(x, y, " rematch?" * (name in agreed), "gold")
        y += 1
    bottom = max(y, box.bottom - len(lines))
    for row, (line, style) in enumerate(lines[: box.bottom - bottom], bottom):
        canvas.centre(box, row, line, style)
    if bottom - y >= 3 and len(ending.history) > 1:
        _draw_chart(canvas, Box(box.x, y + roomy, box.width, bottom - y - roomy), ending.history)


def _draw_chart(canvas: Canvas, box: Box, history: Sequence[Reveal]) -> None:
    columns, rows = box.width - 6, box.height - 1
    samples = [history[(len(history) - 1) * column // (columns - 1)] for column in range(columns)]
    points = [
        list(reveal.scores or [0] * len(reveal.counts)) if history[-1].scores else reveal.counts for reveal in samples
    ]
    top = max(1, *map(max, points))
    for row in range(rows):
        label = top if row == 0 else 0 if row == rows - 1 else ""
        canvas.put(box.x, box.y + row, f"{label:>4} │"[-6:], "faint")
    axis = f" round {history[-1].round:,}"
    canvas.put(box.x + 5, box.y + rows, "╰" + "─" * (columns - len(axis)) + axis, "faint")
    for column, counts in enumerate(points):
        for seat, count in reversed(list(enumerate(counts))):
            if count or not column or points[column - 1][seat] or history[-1].scores:
                y = box.y + rows - 1 - round(count / top * (rows - 1))
                canvas.put(box.x + 6 + column, y, MARKS[seat], f"seat{seat}")
