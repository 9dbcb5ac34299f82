"""Menus, on a page of their own or in a box over the table."""

from typing import NamedTuple

from war_client.presenter.intents import Pick
from war_client.presenter.view import MenuView, QrCode
from war_client.terminal.boards import boards_height, draw_boards
from war_client.terminal.canvas import Box, Canvas
from war_client.terminal.cards import draw_card, largest
from war_client.terminal.page_kind import Scene
from war_client.terminal.player import offer_line, with_picture
from war_game.cards import parse_card
from war_words import language_code, tr, tr_as

LOGO = (
    "██     ██   █████   ██████ ",
    "██     ██  ██   ██  ██   ██",
    "██  █  ██  ███████  ██████ ",
    "██ ███ ██  ██   ██  ██   ██",
    " ███ ███   ██   ██  ██   ██",
)
LOGOS = {"en": LOGO}
"""The game's name in large letters, by language. In the others it is written in spaced capitals."""
WIDTH = 76
LEAST_BOARD = 5
"""The fewest lines that boards are given, even if a long list of items then has to scroll."""


def draw_logo(canvas: Canvas, box: Box) -> None:
    size, at = largest(11, box.height), box.centred(len(LOGO[0]), len(LOGO))
    name = tr_as("the name of the game", "War")
    for y, row in enumerate(LOGOS.get(language_code()) or ("", "", " ".join(name.upper())), at.y):
        canvas.centre(at, y, row, "gold")
    y = box.centred(*size).y
    draw_card(canvas, at.x - size.width - 4, y, size, parse_card("AS"))
    draw_card(canvas, at.right + 4, y, size, parse_card("AH"))


class Inks(NamedTuple):
    """The styles of a menu's text, which depend on its background."""

    base: str
    bright: str
    quiet: str


ON_FELT = Inks("felt", "gold", "faint")


def draw_menu(canvas: Canvas, area: Box, menu: MenuView, scene: Scene) -> None:
    if menu.qr_code and not canvas.ascii_only:
        _draw_qr_menu(canvas, area, scene.view_id, menu, menu.qr_code)
    else:
        _draw_text_menu(canvas, area, menu, scene)


def _draw_text_menu(canvas: Canvas, area: Box, menu: MenuView, scene: Scene) -> None:
    boxed = scene.is_overlay
    inks = Inks("story", "key", "old") if boxed else ON_FELT
    border = 1 if boxed else 0
    width = min(WIDTH, area.width - 4 * border)
    text = [(line, scene.notice_style) for line in canvas.wrap(scene.notice, width) if scene.notice]
    text += [(line, inks.base) for each in menu.text for line in canvas.wrap(each, width)]
    if (offer := offer_line(scene.player)) and not (boxed or menu.typed):
        text.append((offer, inks.bright))
    footnotes = _footnotes(canvas, menu, width)
    footnote_height = max(map(len, footnotes), default=0)
    wanted = 1 if menu.typed else len(menu.items) + footnote_height
    least = min(wanted, 3 + footnote_height)
    free = area.height - 2 * border - 1 - len(text) - wanted
    figures = min(boards_height(canvas, menu.boards, width), max(free - 1, LEAST_BOARD))
    if figures:
        figures += 1  # for a gap below
    gap = 1 if free - figures > 1 else 0
    gap_below_text = gap if text else 0
    height = 1 + gap + len(text) + gap_below_text + figures + wanted
    spare = area.height - height
    logo = 0 if boxed or spare < 7 else min(11, spare - 1)
    box = area.inset(0, border).centred(width, height + logo)
    if boxed:
        canvas.frame(box.inset(-2, -1), "bar")
    elif logo:
        draw_logo(canvas, Box(box.x, box.y, width, logo - 1))
    y = box.y + logo
    canvas.centre(box, y, with_picture(canvas, menu.picture, menu.title), inks.bright)
    y += 1 + gap if menu.title else 1
    room = max(0, box.bottom - y - least)
    canvas.overflow = max(0, len(text) - room)
    shown = text[min(scene.scrolled, canvas.overflow) :][:room]
    if shown and scene.scrolled < canvas.overflow:
        shown[-1] = tr("↓ more"), inks.bright
    for line, style in shown:
        if boxed and len(text) > 2:
            canvas.put(box.x, y, line, style)
        else:
            canvas.centre(box, y, line, style)
        y += 1
    y += gap_below_text
    if figures := max(0, min(figures, box.bottom - y - least)):
        draw_boards(canvas, Box(box.x, y, width, figures - 1), menu.boards, scene.scrolled, inks.base, inks.quiet)
        y += figures
    rest = Box(box.x, y, width, max(1, box.bottom - y))
    if menu.typed:
        _draw_field(canvas, rest, scene.typed, menu.default)
    else:
        _draw_items(canvas, rest._replace(height=max(1, rest.height - footnote_height)), scene.view_id, menu, inks)
        for y, line in enumerate(footnotes[menu.cursor] if footnotes else (), rest.bottom - footnote_height):
            canvas.centre(box, y, line, inks.quiet)


def _draw_qr_menu(canvas: Canvas, area: Box, view: int, menu: MenuView, code: QrCode) -> None:
    """Draw a QR code with the menu beside it, since the smallest window has no lines to spare below it."""
    from war_client.qr import qr_rows  # few ever need it, and it is slow to import

    rows = qr_rows(code.link)
    canvas.fill(area, "felt")
    box = area.centred(WIDTH, len(rows))
    for y, row in enumerate(rows, box.y):
        for x, block in enumerate(row, box.x):
            # Some fonts leave a gap round a full block, but a cell's background has none.
            canvas.put(x, y, *((" ", "solid") if block == "█" else (block, "black")))
    taken = len(rows[0]) + 2
    words = Box(box.x + taken, box.y, box.width - taken, box.height - len(menu.items) - 1)
    lines = [(menu.title, "gold"), ("", "")]
    for text in (code.caption, "", *menu.text):
        lines += [(line, "gold" if text == code.link else "felt") for line in canvas.wrap(text, words.width)]
    for y, (line, style) in enumerate(lines[: words.height], words.y):
        canvas.put(words.x, y, line, style)
    _draw_items(canvas, words._replace(y=words.bottom + 1, height=len(menu.items)), view, menu, ON_FELT)


def _draw_field(canvas: Canvas, box: Box, typed: str, default: str) -> None:
    field = box._replace(height=1).centred(40, 1)
    canvas.fill(field, "black")
    end = canvas.put(field.x + 1, box.y, "".join(canvas.cells(typed)[-36:]) + "_", "black")
    if not typed:
        canvas.put(end, box.y, canvas.fit(default, 36), "edge")


def _column_widths(canvas: Canvas, menu: MenuView, width: int) -> tuple[int, int]:
    """Share a width between the items' labels and their details. The labels come first."""
    labels = max((canvas.width_of(with_picture(canvas, item.picture, item.label)) for item in menu.items), default=0)
    details = max((canvas.width_of(item.detail) for item in menu.items), default=0)
    labels = min(labels, width - 8)
    return labels, min(details, width - 8 - labels)


def _footnotes(canvas: Canvas, menu: MenuView, width: int) -> list[list[str]]:
    """For each item, the lines to show below the list while it is marked: whatever its own row cuts short."""
    label_width, detail_width = _column_widths(canvas, menu, width)
    footnotes = []
    for item in menu.items:
        columns = (with_picture(canvas, item.picture, item.label), label_width), (item.detail, detail_width)
        cut = [text for text, room in columns if canvas.width_of(text) > room]
        footnotes.append([line for text in cut for line in canvas.wrap(text, width)])
    return footnotes


def _draw_items(canvas: Canvas, box: Box, view: int, menu: MenuView, inks: Inks) -> None:
    items, rows = menu.items, box.height
    first = max(0, min(menu.cursor - rows // 2, len(items) - rows))
    labels = [with_picture(canvas, item.picture, item.label) for item in items]
    label_width, detail_width = _column_widths(canvas, menu, box.width)
    x = box.x + (box.width - label_width - detail_width - 8) // 2
    for index, item in enumerate(items[first : first + rows], first):
        y, chosen = box.y + index - first, index == menu.cursor
        row = Box(x, y, label_width + detail_width + 8, 1)
        base, bright, quiet = Inks("badge", "badge", "badge") if chosen else inks
        canvas.fill(row, base)
        more = " "
        if index == first and first > 0:
            more = "↑"
        elif index == first + rows - 1 and index < len(items) - 1:
            more = "↓"
        canvas.put(x, y, f"{'▶' if chosen else more} {index + 1 if index < 9 else ' '}", bright)
        canvas.put(x + 4, y, canvas.fit(labels[index], label_width), base)
        canvas.put(x + 7 + label_width, y, canvas.fit(item.detail, detail_width) if detail_width else "", quiet)
        canvas.buttons.append((row, Pick(view, item.id)))
