"""Draws the whole screen from a view: each of its pages in turn, and the bar of keys."""

from war_client.presenter.view import TableView, View
from war_client.terminal import keys
from war_client.terminal.canvas import Box, Canvas
from war_client.terminal.menus import draw_logo
from war_client.terminal.page_kind import Hint, Scene
from war_client.terminal.pages import KINDS
from war_client.terminal.player import draw_player
from war_words import tr

LEAST, MOST = (60, 18), (132, 42)
"""The smallest window that will do, and the most of a large one that is used, in columns and lines."""


def draw(view: View, width: int, height: int, ascii_only: bool = False, typed: str = "", scrolled: int = 0) -> Canvas:
    """Draw a view. `typed` and `scrolled` are as in `Scene`."""
    canvas = Canvas(width, height, ascii_only)
    if width < LEAST[0] or height < LEAST[1]:
        plea = tr("Please make the window bigger: {columns} by {lines}.", columns=LEAST[0], lines=LEAST[1])
        for y, line in enumerate(canvas.wrap(plea, max(1, width))):
            canvas.put(0, y, line)
        return canvas
    box = canvas.box.centred(*MOST)
    area = Box(box.x, box.y, box.width, box.height - 1)
    canvas.fill(area, "felt")
    if not view.pages:
        draw_logo(canvas, area.centred(area.width, 9))
        canvas.centre(area, area.bottom - 2, view.notice, "felt")
    for depth, page in enumerate(view.pages):
        canvas.buttons.clear()  # only the page on top can be clicked
        player = view.player if page is view.top else None
        KINDS[type(page)].draw(
            canvas, area, page, Scene(view.id, view.notice, depth > 0, typed, scrolled, player, view.notice_is_good)
        )
    bar = Box(box.x, area.bottom, box.width, 1)
    canvas.fill(bar, "bar")
    if not isinstance(view.top, TableView):  # a table needs this bar for its keys, and has the player in its title
        bar = draw_player(canvas, bar, view.id, view.player)
    _draw_hints(canvas, bar, keys.hints(view))
    return canvas


def _draw_hints(canvas: Canvas, box: Box, hints: list[Hint]) -> None:
    for index in reversed(range(len(hints))):  # in a narrow window the last keys, which ? explains, lose their labels
        spare = box.width - 1 - sum(canvas.width_of(f"{name} {label}".strip()) for name, label, _ in hints)
        if spare < len(hints) - 1:
            hints[index] = hints[index]._replace(label="")
    gap = max(1, min(3, spare // len(hints)))
    x = box.x + 1
    for name, label, key in hints:
        end = canvas.put(canvas.put(x, box.y, name, "key"), box.y, label and f" {label}", "bar")
        canvas.buttons.append((Box(x, box.y, end - x, 1), key))
        x = end + gap
