"""Menus, on a page of their own or in a box over the table."""

from collections.abc import Callable
from functools import partial
from typing import Any

from war_client.terminal.canvas import Box, Canvas
from war_client.terminal.cards import draw_card, largest
from war_client.ui.front import Menu
from war_game.cards import parse_card

LOGO = (
    "██     ██   █████   ██████ ",
    "██     ██  ██   ██  ██   ██",
    "██  █  ██  ███████  ██████ ",
    "██ ███ ██  ██   ██  ██   ██",
    " ███ ███   ██   ██  ██   ██",
)
WIDTH = 76


def draw_logo(canvas: Canvas, box: Box) -> None:
    size, at = largest(11, box.height), box.centred(len(LOGO[0]), len(LOGO))
    for y, row in enumerate(LOGO, at.y):
        canvas.put(at.x, y, row, "gold")
    y = box.centred(*size).y
    draw_card(canvas, at.x - size.width - 4, y, size, parse_card("AS"))
    draw_card(canvas, at.right + 4, y, size, parse_card("AH"))


def draw_menu(
    canvas: Canvas, area: Box, menu: Menu[Any], notice: str, boxed: bool, resolve: Callable[[object], None]
) -> None:
    items, width = menu.items(), min(WIDTH, area.width - 4 * boxed)
    text = [(line, "alarm") for line in canvas.wrap(notice, width) if notice]
    text += [(line, "story" if boxed else "felt") for each in menu.text() for line in canvas.wrap(each, width)]
    wanted = len(items) if menu.entry is None else 1
    gap = 2 + len(text) + wanted + 2 * boxed < area.height
    height = 1 + len(text) + wanted + gap * (1 + bool(text))
    spare = area.height - height
    logo = 0 if boxed or spare < 7 else min(11, spare - 1)
    box = area.centred(width, height + logo)
    base, bright, quiet = ("story", "key", "old") if boxed else ("felt", "gold", "faint")
    if boxed:
        box = area.inset(0, 1).centred(width, height)
        canvas.frame(box.inset(-2, -1), "bar")
    elif logo:
        draw_logo(canvas, Box(box.x, box.y, width, logo - 1))
    y = box.y + logo
    canvas.centre(box, y, menu.title, bright)
    y += 1 + gap * bool(menu.title)
    for line, style in text[: max(0, box.bottom - y - min(wanted, 3))]:
        canvas.put(box.x, y, line, style) if boxed and len(text) > 2 else canvas.centre(box, y, line, style)
        y += 1
    y += gap and bool(text)
    if menu.entry is not None:
        field = Box(box.x, y, width, 1).centred(40, 1)
        canvas.fill(field, "black")
        end = canvas.put(field.x + 1, y, "".join(canvas.cells(menu.entry)[-36:]) + "_", "black")
        canvas.put(end, y, canvas.fit(menu.default, 36) * (not menu.entry), "edge")
        return

    rows = max(1, box.bottom - y)
    first = max(0, min(menu.cursor - rows // 2, len(items) - rows))
    label_width = min(width // 2, max((len(canvas.cells(item.label)) for item in items), default=0))
    detail_width = min(width - label_width - 8, max((len(canvas.cells(item.detail)) for item in items), default=0))
    x = box.x + (width - label_width - detail_width - 8) // 2
    for index, item in enumerate(items[first : first + rows], first):
        row, chosen = Box(x, y, label_width + detail_width + 8, 1), index == menu.cursor
        canvas.fill(row, "badge" if chosen else base)
        more = "↑" if index == first > 0 else "↓" if index == first + rows - 1 < len(items) - 1 else " "
        canvas.put(x, y, f"{'▶' if chosen else more} {index + 1 if index < 9 else ' '}", "badge" if chosen else bright)
        canvas.put(x + 4, y, canvas.fit(item.label, label_width), "badge" if chosen else base)
        canvas.put(x + 7 + label_width, y, canvas.fit(item.detail, detail_width), "badge" if chosen else quiet)
        canvas.buttons.append((row, partial(resolve, item.value)))
        y += 1
